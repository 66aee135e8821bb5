import { spawnSync } from "node:child_process";
import {
  existsSync,
  mkdirSync,
  readdirSync,
  readFileSync,
  rmSync,
  statSync,
  symlinkSync,
  writeFileSync,
} from "node:fs";
import { join } from "node:path";
import { describe, expect, onTestFinished, test, vi } from "vitest";
import { packagePath } from "../../src/base/package.js";
import * as service from "../../src/cli/service/command.js";
import { planLaunch } from "../../src/cli/service/launch.js";
import { launchd } from "../../src/cli/service/launchd.js";
import { latestOutcome, ROTATE_AT_BYTES, rotatingLog, STARTING } from "../../src/cli/service/log.js";
import { systemd } from "../../src/cli/service/systemd.js";
import * as setup from "../../src/cli/setup/command.js";
import { readJson } from "../support/caller.js";
import { vaultgate } from "../support/command.js";
import { ADMIN_SECRET, freePort } from "../support/facade.js";
import { enter, runHere } from "../support/in-process.js";
import { standIns } from "../support/stand-ins.js";
import { makeVault, temporaryFolder } from "../support/vault.js";

const installed = vi.hoisted(() => ({ entry: "" }));
vi.mock("../../src/base/package.js", async (original) => {
  const real = await original<typeof import("../../src/base/package.js")>();
  return { ...real, packagePath: (path: string) => (path === MAIN && installed.entry) || real.packagePath(path) };
});
// The real one keeps the home folder that it found on loading, which is this machine's.
vi.mock("env-paths", () => ({ default: () => ({ log: join(`${process.env.HOME}`, "logs") }) }));

const MAIN = "dist/cli/main.js";
const ODD = `a b %h $HOME \${HOME} $$ & <x> "q" 'r' ; é`;
const FILES = { linux: ".config/systemd/user/vaultgate.service", darwin: "Library/LaunchAgents/local.vaultgate.plist" };
const isLinux = process.platform === "linux";
const has = (program: string) => !spawnSync(program, ["--version"]).error;

/** A computer whose every path is awkward, Vaultgate's own too, with a link to Node as Homebrew makes. */
async function computer(platform: keyof typeof FILES, { state = {}, installedIn = "lib" } = {}) {
  const managers = standIns("service-stand-in.mjs", ["systemctl", "loginctl", "launchctl", "tailscale"]);
  writeFileSync(managers.stateFile, JSON.stringify(state));
  const home = join(temporaryFolder(), ODD);
  const [copy, bin, project] = [join(home, installedIn), join(home, "bin\\n"), join(home, "project")];
  for (const folder of [copy, bin, project]) mkdirSync(folder, { recursive: true });
  symlinkSync(packagePath(MAIN), join(copy, "main.js"));
  installed.entry = join(copy, "main.js");
  const realPlatform = process.platform;
  Object.defineProperty(process, "platform", { value: platform });
  onTestFinished(() => {
    installed.entry = "";
    Object.defineProperty(process, "platform", { value: realPlatform });
  });
  symlinkSync(process.execPath, join(bin, "node"));

  const [port, vault] = [await freePort(), makeVault({ "Note.md": "" })];
  const dotEnv = `OBSIDIAN_VAULT_PATH=${vault.root}\nCHATGPT_FACADE_PORT=${port}\nCHATGPT_FACADE_ADMIN_SECRET=${ADMIN_SECRET}\n`;
  writeFileSync(join(project, ".env"), dotEnv);
  const manager = () => JSON.parse(readFileSync(managers.stateFile, "utf8"));
  onTestFinished(() => {
    try {
      process.kill(manager().pid, "SIGKILL");
    } catch {
      // It has ended, or never began.
    }
  });

  const env = { ...managers.env, PATH: `${managers.folder}:${bin}`, HOME: home, VAULTGATE_STATE_DIR: "~/state" };
  async function run(line: string, more = {}, cwd = project) {
    const [name, ...args] = line.split(" ");
    const { code, stdout, stderr } = await runHere(name === "setup" ? setup : service, args, { ...env, ...more }, cwd);
    return { code, said: stdout + stderr };
  }
  const isUp = () =>
    fetch(`http://127.0.0.1:${port}/health`).then(
      ({ ok }) => ok,
      () => false,
    );
  return { home, bin, project, vault, port, env, run, isUp, manager, file: join(home, FILES[platform]) };
}

const said = (code: number, text: string) => ({ code, said: expect.stringContaining(text) });

describe.skipIf(process.platform === "win32")("the service", () => {
  test.each(["linux", "darwin"] as const)("on %s, runs from awkward paths, reinstalls and goes", async (platform) => {
    const { run, isUp, manager, file, home, bin } = await computer(platform);
    expect(await run("service install")).toEqual(said(0, "Vaultgate is running in the background."));
    const [{ pid }, text] = [manager(), readFileSync(file, "utf8")];
    expect([await isUp(), existsSync(join(home, "state/oauth.db")), text.includes(ADMIN_SECRET)]).toEqual([
      true,
      true,
      false,
    ]);
    expect(manager().lingers).toBe(platform === "linux" || undefined);

    expect((await run("service install")).code).toBe(0);
    expect([await isUp(), manager().pid === pid, readFileSync(file, "utf8")]).toEqual([true, false, text]);
    const status = JSON.parse((await run("service status --json")).said);
    expect(status).toMatchObject({
      state: "running",
      node: join(bin, "node"),
      folder: join(home, "project"),
      problems: [],
    });
    expect(statSync(status.log).mode & 0o077).toBe(0);

    rmSync(join(bin, "node"));
    expect(await run("service")).toEqual(
      said(1, `${join(bin, "node")}, which has gone. Run vaultgate service install`),
    );
    expect(await run("service uninstall")).toEqual(said(0, "stopped and removed"));
    expect([await isUp(), existsSync(file), manager().enabled]).toEqual([false, false, undefined]);
    expect(await run("service uninstall")).toEqual(said(0, "not installed"));
  });

  test("a start that fails says why, also while the settings are invalid, and a restart mends it", async () => {
    const { run, vault, project, home, env } = await computer("linux", { state: { deniesLinger: true } });
    rmSync(vault.root, { recursive: true });
    const first = await run("service install");
    expect(first).toEqual(said(1, `tries again every 15 seconds. The vault ${vault.root} does not exist.`));
    expect(first.said).toContain("sudo loginctl enable-linger");
    const { said: report } = await run("service status", { CHATGPT_FACADE_PORT: "x" });
    expect(report).toMatch(/last start failed. The vault .* does not exist.*CHATGPT_FACADE_PORT has to be/s);

    mkdirSync(vault.root);
    expect(await run("service restart", {}, home)).toEqual(said(0, "is running"));
    if (isLinux)
      expect((await vaultgate(["doctor"], env, project).ended).stdout).toContain("WARN  Service         running");
    const elsewhere = await run("service install", { VAULTGATE_STATE_DIR: saved(home, vault.root) }, home);
    expect(elsewhere).toEqual(said(1, `The installed service reads ${project}/.env.`));
  });

  test("setup installs it and restarts it when an answer changes, and status tells a start that hangs from one that was killed", async () => {
    const { run, home, vault, port, manager } = await computer("darwin");
    mkdirSync(join(home, "state"), { mode: 0o700 });
    writeFileSync(join(home, "state/settings.json"), JSON.stringify({ CHATGPT_FACADE_PORT: port }));
    symlinkSync(vault.root, join(home, "vault"));
    const scopes = async () =>
      (await fetch(`http://127.0.0.1:${port}/.well-known/oauth-protected-resource`).then(readJson)).scopes_supported;
    const first = await run("setup --vault vault --access add --public-url https://a.example --autostart", {}, home);
    expect([first, await scopes()]).toEqual([
      said(0, "running in the background"),
      ["obsidian:read", "obsidian:write"],
    ]);
    const { pid } = manager();
    expect([(await run("setup", {}, home)).code, manager().pid]).toEqual([0, pid]);
    expect([(await run("setup --access read", {}, home)).code, await scopes()]).toEqual([0, ["obsidian:read"]]);

    const { log } = JSON.parse((await run("service --json", {}, home)).said);
    writeFileSync(log, `${JSON.stringify({ level: "info", time: "2020-01-01T12:00:00Z", msg: STARTING })}\n`);
    expect(await run("service")).toEqual(said(1, "It has been starting since 2020-01-0"));
    process.kill(manager().pid, "SIGKILL");
    await expect.poll(() => run("service")).toEqual(said(1, "It ended without saying why"));
  });

  test("settings that only the terminal has are named, without their values, and nothing is installed", async () => {
    const { run, file, port } = await computer("linux");
    const harmless = {
      CHATGPT_FACADE_PORT: `${port}`,
      MCP_LOG_LEVEL: "info",
      MCP_AUTH_KEY: "k",
      MCP_ALLOWED_HOSTS: "notes.internal",
      KOBSIDIAN_HTTP_PORT: "9",
      CHATGPT_LAYER_ENABLED: "true",
      TZ: "Asia/Tokyo",
      EDITOR: "vi",
    };
    const given = { ...harmless, VAULTGATE_HIDDEN_FOLDERS: "Diary", OBSIDIAN_VAULT_WORK: "/work" };
    const refusal = await run("service install", given);
    expect(refusal).toEqual(said(1, "this terminal's VAULTGATE_HIDDEN_FOLDERS, OBSIDIAN_VAULT_WORK. Put"));
    expect([refusal.said.includes("Diary"), existsSync(file)]).toEqual([false, false]);
    expect((await run("service install --ignore-environment", given)).code).toBe(0);
    expect(readFileSync(file, "utf8")).toContain('Environment="TZ=Asia/Tokyo"');
  });

  test("a .env that the terminal has turned off is not the service's either", async () => {
    const { env, home, project, vault } = await computer("linux");
    mkdirSync(join(home, "state"));
    enter(project, { ...env, VAULTGATE_STATE_DIR: saved(home, vault.root), VAULTGATE_DOTENV: "false" });
    const { command, environment } = planLaunch({ ignoreEnvironment: false });
    expect([command.includes("--folder"), environment.VAULTGATE_DOTENV]).toEqual([false, "false"]);
  });

  test.each([
    [{ installedIn: ".npm/_npx/0a1b/node_modules/vaultgate" }, "in the cache of npx"],
    [{ state: { failure: "Failed to connect to bus: No medium found" } }, "No medium found. This needs systemd"],
  ])("with %j, nothing is installed", async (options, message) => {
    const { run, file } = await computer("linux", options);
    expect([await run("service install"), existsSync(file)]).toEqual([said(1, message), false]);
  });
});

/** A state folder with saved settings. */
function saved(home: string, vault: string): string {
  writeFileSync(join(home, "state/settings.json"), JSON.stringify({ OBSIDIAN_VAULT_PATH: vault }));
  return join(home, "state");
}

const LAUNCH = { command: [`/${ODD}\\/node`, "service", `${ODD} `], environment: { TZ: `${ODD}\\` } };

test.each([systemd, launchd])("%o reads back the command that it wrote", (make) => {
  expect(make().commandIn(make().describe(LAUNCH))).toEqual(LAUNCH.command);
});

test.skipIf(!has("systemd-analyze"))("systemd finds no fault in the unit", () => {
  const folder = temporaryFolder();
  const file = join(folder, "vaultgate.service");
  writeFileSync(file, systemd().describe(LAUNCH));
  const env = { PATH: process.env.PATH, HOME: folder, XDG_RUNTIME_DIR: folder };
  const { status, stderr } = spawnSync("systemd-analyze", ["verify", "--user", file], { env, encoding: "utf8" });
  expect([status, stderr.includes("vaultgate")]).toEqual([0, false]);
});

test.skipIf(!has("python3"))("a parser of property lists reads what was meant", () => {
  const script = "import json, plistlib, sys; json.dump(plistlib.loads(sys.stdin.buffer.read()), sys.stdout)";
  expect(JSON.parse(`${spawnSync("python3", ["-c", script], { input: launchd().describe(LAUNCH) }).stdout}`)).toEqual({
    Label: "local.vaultgate",
    ProgramArguments: LAUNCH.command,
    EnvironmentVariables: LAUNCH.environment,
    RunAtLoad: true,
    KeepAlive: { SuccessfulExit: false },
    ThrottleInterval: 15,
  });
});

test("the log keeps four files, newest first, and outlives being deleted", () => {
  const folder = join(temporaryFolder(), "logs");
  const log = rotatingLog(join(folder, "log"));
  log.write("deleted");
  rmSync(folder, { recursive: true });
  for (const letter of "abcdef") log.write(letter.repeat(ROTATE_AT_BYTES));
  const kept = readdirSync(folder).map((name) => [name, readFileSync(join(folder, name), "utf8")[0]]);
  expect(Object.fromEntries(kept)).toEqual({ log: "f", "log.1": "e", "log.2": "d", "log.3": "c" });
});

test("with no folder given, it reads no .env, and logs what stopped it", async () => {
  const home = temporaryFolder();
  writeFileSync(join(home, ".env"), "CHATGPT_FACADE_PORT=x\n");
  expect((await vaultgate(["service", "run", "--log", "logs/log"], {}, home).ended).code).toBe(1);
  expect(latestOutcome(join(home, "logs/log"))?.reason).toMatch(/^No vault/);
});
