import { execFileSync, spawn } from "node:child_process";
import { once } from "node:events";
import { existsSync, mkdirSync, readFileSync, rmSync, statSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { Client } from "@modelcontextprotocol/client";
import { StdioClientTransport } from "@modelcontextprotocol/client/stdio";
import { describe, expect, onTestFinished, test } from "vitest";
import { packagePath } from "../../src/base/package.js";
import * as setup from "../../src/cli/setup/command.js";
import { vaultgate } from "../support/command.js";
import { freePort } from "../support/facade.js";
import { runHere } from "../support/in-process.js";
import { vaultsIn, writeRegistry } from "../support/local.js";
import { KEY, NAME, serving, standInTailscale } from "../support/stand-ins.js";
import { temporaryFolder } from "../support/vault.js";

const PUBLIC_URL = `https://${NAME}`;

/** A computer with Tailscale and two vaults in Obsidian's list. */
async function computer() {
  const [home, tailscale, port] = [temporaryFolder(), standInTailscale(), await freePort()];
  const [notes = "", work = ""] = vaultsIn(home, "My Notes", "Work", "My Notes/Journal", "Work/Clients");
  writeRegistry(home, [notes, work]);
  const stateDir = join(home, "it's state");
  const file = join(stateDir, "settings.json");
  const env = { ...tailscale.env, HOME: home, VAULTGATE_STATE_DIR: stateDir, CHATGPT_FACADE_PORT: `${port}` };
  return {
    ...{ home, notes, work, stateDir, file, env, port, tailscale },
    setup: (args: string[], more = {}) => runHere(setup, args, { ...env, ...more }, home),
    saved: () => JSON.parse(readFileSync(file, "utf8")),
    save(text: string) {
      mkdirSync(stateDir, { recursive: true });
      writeFileSync(file, text);
    },
    funnel: () => JSON.parse(readFileSync(tailscale.stateFile, "utf8")).config,
  };
}

/** Runs setup on a pseudo-terminal, and types each answer once its prompt has appeared. */
async function inTerminal({ env, home }: Awaited<ReturnType<typeof computer>>, turns: [string, string][]) {
  const variables = { ...env, NODE: process.execPath, MAIN: packagePath("dist/cli/main.js"), SHELL: "/bin/sh" };
  const child = spawn("/usr/bin/script", ["-qec", 'exec "$NODE" "$MAIN" setup', "/dev/null"], {
    env: variables,
    cwd: home,
  });
  onTestFinished(() => void child.kill("SIGKILL"));
  let [screen, seen] = ["", 0];
  child.stdout.setEncoding("utf8").on("data", (text) => {
    screen += text.replaceAll("\r", "");
    const [prompt, typed] = turns[0] ?? [];
    if (prompt === undefined || !screen.includes(prompt, seen)) return;
    seen = screen.indexOf(prompt, seen) + prompt.length;
    turns.shift();
    child.stdin.write(typed);
  });
  const [code] = await once(child, "close");
  expect(turns, screen).toEqual([]);
  return { code, screen };
}

describe.runIf(process.platform === "linux")("in a terminal", () => {
  test("it asks again after a wrong answer, and the next time offers the earlier answers", async () => {
    const pc = await computer();
    const first = await inTerminal(pc, [
      ["or a folder. ", "9\n"],
      ['no vault or folder "9"', "2 1\n"],
      ["they do? [read]", "everything\n"],
      ["Answer read, add or edit", "Add\n"],
      ["say none. [none]", "Jornal\n"],
      ["Jornal is in no vault", "Journal, work:Clients\n"],
      [`address? [${PUBLIC_URL}]`, "yes\n"],
      ["Give an HTTPS URL", "\n"],
      ["Funnel? [no]", "y\n"],
      ["each login? [no]", "\n"],
    ]);
    const answers = {
      OBSIDIAN_VAULTS: [
        { id: "work", path: pc.work },
        { id: "my-notes", path: pc.notes },
      ],
      CHATGPT_FACADE_SCOPES: ["obsidian:read", "obsidian:write"],
      VAULTGATE_HIDDEN_FOLDERS: ["Journal", "work:Clients"],
      CHATGPT_FACADE_PUBLIC_URL: PUBLIC_URL,
    };
    expect([first.code, pc.saved()]).toEqual([0, answers]);
    expect(pc.funnel()).toEqual(serving({ "/": { Proxy: `http://127.0.0.1:${pc.port}` } }, "public"));
    expect(first.screen).toMatch(/\nChatGPT: .*\nClaude: .*\nThe URL is https:\/\/laptop.example.ts.net\/mcp\n$/s);
    const secret = readFileSync(join(pc.stateDir, "admin-secret"), "utf8");
    expect(first.screen).not.toContain(secret.trim());
    const modes = [pc.stateDir, pc.file, join(pc.stateDir, "admin-secret")].map((path) => statSync(path).mode & 0o777);
    expect(modes).toEqual([0o700, 0o600, 0o600]);

    const prompts = ["[1, 2]", "[add]", "[Journal, work:Clients]", `[${PUBLIC_URL}]`, "each login? [no]"];
    const again = await inTerminal(
      pc,
      prompts.map((prompt) => [prompt, "\n"]),
    );
    expect([again.code, pc.saved(), readFileSync(join(pc.stateDir, "admin-secret"), "utf8")]).toEqual([
      0,
      answers,
      secret,
    ]);
  });

  test("Enter alone shares a dragged-in folder for reading, and publishes nothing", async () => {
    const pc = await computer();
    const enters = ["[read]", "[none]", `[${PUBLIC_URL}]`, "Funnel? [no]", "login? [no]"];
    const dragged = `${pc.notes.replaceAll(" ", "\\ ")} \n`;
    const { screen } = await inTerminal(pc, [
      ["a folder. ", dragged],
      ...enters.map((prompt): [string, string] => [prompt, "\n"]),
    ]);
    expect(pc.saved()).toMatchObject({
      OBSIDIAN_VAULTS: [{ id: "my-notes" }],
      CHATGPT_FACADE_SCOPES: ["obsidian:read"],
    });
    expect([pc.funnel(), screen]).toEqual([null, expect.stringContaining("Publish it: vaultgate funnel on.")]);
  });

  test("a lone vault is offered for Enter, and without Tailscale the last screen says what to do next", async () => {
    const pc = await computer();
    writeRegistry(pc.home, [pc.work]);
    pc.tailscale.setTailscale({ backend: "NeedsLogin" });
    expect((await pc.setup([])).stderr).toContain("Answer with --vault.");
    const prompts = ["a folder. [1]", "[read]", "none. [none]", "address? [none]"];
    const { screen } = await inTerminal(
      pc,
      prompts.map((prompt) => [prompt, "\n"]),
    );
    expect(screen.split("\n").slice(-9).join("\n")).toMatch(
      /Saved in .*\(work\).*run vaultgate serve.*set up Tailscale/s,
    );
  });

  test.each(["\x04", "\x03"])("stopping with %j at the last question changes nothing", async (key) => {
    const pc = await computer();
    const prompts = ["a folder. ", "[read]", "[none]", `[${PUBLIC_URL}]`, "Funnel? [no]", "login? [no]"];
    const typed = ["1\n", "\n", "\n", "\n", "y\n", key];
    const { code } = await inTerminal(
      pc,
      prompts.map((prompt, at) => [prompt, `${typed[at]}`]),
    );
    expect([code === 0, existsSync(pc.stateDir), pc.funnel()]).toEqual([false, false, null]);
  });
});

describe.skipIf(process.platform === "win32")("with flags", () => {
  test("without a terminal it never asks, guesses no vault, and saves nothing after a bad answer", async () => {
    const pc = await computer();
    const refusals: [string[], string][] = [
      [[], "Answer with --vault."],
      [["--vault", "Work", "--access", "all"], "--access: Answer read, add or edit."],
      [["--vault", "Work", "--hide", "Journal"], "--hide: The hidden folder Journal is in no vault."],
      [["--vault", "Work", "--vault", "Work/Clients"], `Clients is inside ${pc.work}.`],
      [["--vault", "~"], "Set VAULTGATE_STATE_DIR to a place outside it."],
      [["--vault", "Work", "--public-url", "http://notes.example"], "--public-url: Give an HTTPS URL"],
      [["--vault", "Work", "--client", "emacs"], "--client takes"],
    ];
    for (const [args, message] of refusals)
      expect(await pc.setup([...args, "--funnel"])).toMatchObject({
        code: 1,
        stderr: expect.stringContaining(message),
      });
    expect([existsSync(pc.stateDir), pc.funnel()]).toEqual([false, null]);
  });

  test("another run changes only what it is told, and keeps what it does not know", async () => {
    const pc = await computer();
    const work = { id: "job", path: pc.work, apiKey: "plugin-key", colour: "red" };
    const others = { CHATGPT_FACADE_RATE_LIMIT: 60, FROM_A_LATER_RELEASE: { a: 1 } };
    const hidden = ["Journal", "job:Clients"];
    const vaults = { OBSIDIAN_VAULTS: [work], obsidian_vault_path: pc.notes };
    pc.save(`\ufeff${JSON.stringify({ ...others, ...vaults, VAULTGATE_HIDDEN_FOLDERS: hidden })}`);
    await pc.setup(["--access", "edit", "--public-url", "notes.example.com/obsidian/mcp"]);
    expect(pc.saved()).toEqual({
      ...others,
      OBSIDIAN_VAULTS: [work, { id: "default", path: pc.notes }],
      VAULTGATE_HIDDEN_FOLDERS: hidden,
      CHATGPT_FACADE_SCOPES: ["obsidian:read", "obsidian:write", "obsidian:dangerous-write"],
      CHATGPT_FACADE_PUBLIC_URL: "https://notes.example.com/obsidian",
    });
    await pc.setup(["--vault", "my notes"]);
    expect(pc.saved()).toMatchObject({ OBSIDIAN_VAULTS: [{ id: "default" }], VAULTGATE_HIDDEN_FOLDERS: ["Journal"] });
    rmSync(join(pc.notes, "Journal"), { recursive: true });
    expect((await pc.setup([])).stderr).toContain("The hidden folder Journal is in no vault");
    expect(pc.funnel()).toBeNull();
  });

  test("another run keeps the answer that there is no address, until Funnel is asked for", async () => {
    const pc = await computer();
    await pc.setup(["--vault", "Work", "--public-url", "none"]);
    const first = pc.saved();
    await pc.setup(["--defaults", "--client", "codex"]);
    expect([pc.saved(), first.CHATGPT_FACADE_PUBLIC_URL]).toEqual([first, undefined]);
    await pc.setup(["--funnel"]);
    expect(pc.funnel().AllowFunnel).toEqual({ [KEY]: true });
  });

  test("it mends invalid answers and a damaged file, keeps a copy, and guesses at no limit", async () => {
    const pc = await computer();
    pc.save('{"VAULTGATE_HIDDEN_FOLDERS": ["Clients"');
    expect((await vaultgate(["serve"], pc.env).ended).stderr).toContain("run vaultgate setup");
    expect((await pc.setup(["--vault", "Work"])).stderr).toContain("Answer with --hide.");
    expect((await pc.setup(["--vault", "Work", "--hide", "none"])).code).toBe(0);
    expect(readFileSync(`${pc.file}.before`, "utf8")).toBe('{"VAULTGATE_HIDDEN_FOLDERS": ["Clients"');

    pc.save(JSON.stringify({ OBSIDIAN_VAULTS: "oops", CHATGPT_FACADE_SCOPES: "all", VAULTGATE_READ_ONLY: "yess" }));
    const { code, stderr } = await pc.setup(["--vault", "Work", "--funnel"]);
    expect([code, stderr, pc.funnel()]).toEqual([1, expect.stringContaining("VAULTGATE_READ_ONLY has to be"), null]);
    expect(pc.saved()).toMatchObject({ CHATGPT_FACADE_SCOPES: ["obsidian:read"], VAULTGATE_READ_ONLY: "yess" });
  });

  test("it publishes nothing while .env or the environment overrides an answer", async () => {
    const pc = await computer();
    writeFileSync(join(pc.home, ".env"), `OBSIDIAN_VAULT_PATH=${pc.notes}\nVAULTGATE_WRITE_FOLDERS=Journal\n`);
    const wider = { CHATGPT_FACADE_SCOPES: "obsidian:write" };
    const { code, stderr } = await pc.setup(["--vault", "Work", "--access", "read", "--funnel"], wider);
    expect([code, pc.funnel()]).toEqual([1, null]);
    expect(stderr).toContain("OBSIDIAN_VAULT_PATH in .env and CHATGPT_FACADE_SCOPES in the environment");
    const agreeing = await pc.setup(["--vault", pc.notes, "--funnel"]);
    expect([agreeing.stderr, pc.funnel().AllowFunnel]).toEqual(["", { [KEY]: true }]);
    expect(agreeing.stdout).toContain("Local clients will not see VAULTGATE_WRITE_FOLDERS");
  });

  test("when Tailscale is logged out or Funnel is refused, the answers are still saved", async () => {
    const pc = await computer();
    pc.tailscale.setTailscale({ backend: "NeedsLogin" });
    const local = await pc.setup(["--vault", "Work"]);
    expect([local.code, local.stdout]).toEqual([0, expect.stringMatching(/logged out.*need a public HTTPS address/s)]);
    const config = serving({ "/photos": { Proxy: "http://127.0.0.1:1" } }, "tailnet");
    pc.tailscale.setTailscale({ config });
    const { code, stdout, stderr } = await pc.setup(["--funnel"]);
    expect([code, pc.funnel(), pc.saved().CHATGPT_FACADE_PUBLIC_URL]).toEqual([1, config, PUBLIC_URL]);
    expect(stderr + stdout).toMatch(/would also make public.*Publish it: vaultgate funnel on/s);
  });

  test("each local client is given the same command, which works in a project with a .env of its own", async () => {
    const pc = await computer();
    const { stdout } = await pc.setup(["--vault", "Work", "--hide", "Clients"]);
    const [usual, vscode, zed, opencode] = [...stdout.matchAll(/^\{ ".*?^\} \} \}/gms)].map(([text]) =>
      JSON.parse(text),
    );
    const { command, args, env } = usual.mcpServers.vaultgate;
    expect(stdout).toMatch(/Claude Desktop.*\nCursor.*\nGemini.*\n\{ "mcpServers"/);
    expect([vscode, zed, opencode]).toEqual([
      { servers: { vaultgate: { type: "stdio", command, args, env } } },
      { context_servers: { vaultgate: { command, args, env } } },
      { mcp: { vaultgate: { type: "local", command: [command, ...args], environment: env } } },
    ]);
    expect(stdout).toContain(
      `[mcp_servers.vaultgate]\ncommand = "${command}"\nargs = ["${args[0]}","mcp"]\nenv = { VAULT`,
    );
    const words = execFileSync("/bin/sh", ["-c", `printf '%s\\n' ${/^claude mcp add .*/m.exec(stdout)}`], {
      encoding: "utf8",
    });
    expect(words).toContain(`--env\nVAULTGATE_STATE_DIR=${pc.stateDir}\n`);
    expect(words).toContain(["--scope", "user", "vaultgate", "--", command, ...args].join("\n"));

    const cwd = temporaryFolder();
    writeFileSync(join(cwd, ".env"), `OBSIDIAN_VAULT_PATH=${pc.notes}\nMCP_TRANSPORT_TYPE=http\n`);
    const client = new Client({ name: "test", version: "0" });
    await client.connect(new StdioClientTransport({ command, args, env, cwd, stderr: "ignore" }));
    onTestFinished(() => client.close());
    const { structuredContent } = await client.callTool({ name: "list_notes", arguments: { recursive: true } });
    expect(structuredContent).toMatchObject({ vault: "work", data: { entries: [{ path: "Plan.md" }] } });
    expect((await client.listTools()).tools.filter((tool) => !tool.annotations?.readOnlyHint)).toEqual([]);
  });
});
