import { readdirSync, readFileSync, statSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "vitest";
import { auditLines, callerOf, readJson } from "../support/caller.js";
import { spawnFacade, vaultgate } from "../support/command.js";
import { freePort, planFacade, startFacade } from "../support/facade.js";
import { temporaryFolder } from "../support/vault.js";

async function failureWith(env: Record<string, string>, args = ["serve"]): Promise<string> {
  const { code, stdout, stderr } = await vaultgate(args, (await planFacade({ env })).variables).ended;
  expect([code, stdout, stderr]).toEqual([1, "", expect.stringMatching(/^vaultgate: .+\n$/)]);
  return stderr;
}

test("a bad setting, a missing vault, a taken port and a wrong command each give one line", async () => {
  expect(await failureWith({ CHATGPT_FACADE_PORT: "http" })).toContain("CHATGPT_FACADE_PORT has to be a port");
  expect(await failureWith({ OBSIDIAN_VAULT_PATH: "" })).toContain("No vault folder is set");
  expect(await failureWith({ OBSIDIAN_VAULT_PATH: "nowhere" })).toMatch(
    /nowhere does not exist. Check OBSIDIAN_VAULT_PATH/,
  );
  const { port } = await startFacade();
  expect(await failureWith({ CHATGPT_FACADE_PORT: `${port}` })).toContain(`Port ${port} is already in use`);
  expect(await failureWith({}, ["sevre"])).toContain('no command "sevre"');
  expect(await failureWith({}, ["serve", "--fast"])).toContain("--fast");
});

test("state inside a vault, and a damaged OAuth database, stop the start and change nothing", async () => {
  const folder = temporaryFolder();
  expect(await failureWith({ OBSIDIAN_VAULT_PATH: folder, VAULTGATE_STATE_DIR: join(folder, ".state") })).toContain(
    "inside the vault",
  );
  expect(readdirSync(folder)).toEqual([]);
  const damaged = "not a database".repeat(100);
  writeFileSync(join(folder, "oauth.db"), damaged);
  expect(await failureWith({ VAULTGATE_STATE_DIR: folder })).toContain("Cannot open the oauth database");
  expect(readFileSync(join(folder, "oauth.db"), "utf8")).toBe(damaged);
});

test("the vault check can be skipped", async () => {
  const env = { OBSIDIAN_VAULT_PATH: join(temporaryFolder(), "later"), CHATGPT_FACADE_SKIP_OBSIDIAN_CHECK: "true" };
  expect((await fetch(`${(await startFacade({ env })).url}/health`)).status).toBe(503);
});

test("with a .env as people save it, the demo is served, and login gives a token that can write", async () => {
  const [home, port] = [temporaryFolder(), await freePort()];
  const lines = [
    "\ufeffCHATGPT_FACADE_PORT = 1",
    "# mine",
    "export VAULTGATE_STATE_DIR='~/state' ",
    "TZ=pacific/kiritimati",
  ];
  writeFileSync(join(home, ".env"), `${lines.join("\r\n")}\r\nOBSIDIAN_VAULT_PATH=\r\n`);
  const env = { CHATGPT_FACADE_PORT: `${port}` };
  const server = vaultgate(["serve", "--demo"], env, home);
  await server.running();
  const stateDir = join(home, "state");
  expect(server.output.stdout).toMatch(new RegExp(`127.0.0.1:${port}/mcp.*${stateDir}/admin-secret.*demo vault`, "s"));

  const token = (await vaultgate(["login"], env, home).ended).stdout.trim();
  const init = { method: "POST", headers: { authorization: `Bearer ${token}` }, body: '{"text":"Try it"}' };
  const { resultPath } = await fetch(`http://127.0.0.1:${port}/chatgpt/actions/create_task`, init).then(readJson);
  expect(resultPath).toContain(new Date().toLocaleDateString("sv", { timeZone: "Pacific/Kiritimati" }));
  expect(readFileSync(join(stateDir, "demo-vault", resultPath), "utf8")).toContain("- [ ] Try it");

  const stored = (readdirSync(stateDir, { recursive: true }) as string[]).filter(
    (name) => !name.startsWith("demo-vault"),
  );
  expect(["", ...stored].filter((name) => statSync(join(stateDir, name)).mode & 0o077)).toEqual([]);
  const { code, stdout, stderr } = await server.stop("SIGINT");
  expect(code).toBe(0);
  expect(stdout + stderr).not.toContain(readFileSync(join(stateDir, "admin-secret"), "utf8").trim());
});

test("SIGTERM lets the writes under way finish, then exits cleanly", async () => {
  const { url, vault, stateDir, stop } = await spawnFacade({ files: { "A.md": "" } });
  const { act } = await callerOf(url);
  const replies = Array.from({ length: 30 }, (_, n) =>
    act("append_note", { filePath: "A", content: `- ${n}` }).catch(() => ({})),
  );
  await Promise.race(replies);
  expect((await stop("SIGTERM")).code).toBe(0);
  const acknowledged = (await Promise.all(replies)).filter((reply) => reply.success).length;
  expect([vault.read("A.md").match(/^- /gm)?.length, auditLines(stateDir).length]).toEqual([
    acknowledged,
    acknowledged,
  ]);
  expect(readdirSync(stateDir).filter((name) => name.endsWith("-wal"))).toEqual([]);
});
