import { readdirSync, readFileSync, rmSync, symlinkSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "vitest";
import { localVaults } from "../../src/cli/settings/discovery.js";
import { registryFiles } from "../../src/cli/settings/registry.js";
import { parseSettings } from "../../src/cli/settings/schema.js";
import { vaultgate } from "../support/command.js";
import { freePort } from "../support/facade.js";
import { stdioClient, vaultsIn, writeRegistry } from "../support/local.js";
import { makeVault, temporaryFolder } from "../support/vault.js";

function discover(file: string, more: Record<string, string> = {}) {
  const variables = { VAULTGATE_OBSIDIAN_CONFIG: file, VAULTGATE_STATE_DIR: temporaryFolder(), ...more };
  const warnings: string[] = [];
  const { named, found } = localVaults(parseSettings(variables), variables, (problem) => warnings.push(problem));
  const vaults = [...named, ...found];
  return { ids: vaults.map(({ id }) => id), vaults, warnings };
}

test("the registry is looked for where each platform has it", () => {
  const folders = (...args: Parameters<typeof registryFiles>) =>
    registryFiles(...args).map((file) => file.replaceAll("\\", "/").replace("/obsidian/obsidian.json", ""));
  expect(folders("darwin", {}, "/Users/me")).toEqual(["/Users/me/Library/Application Support"]);
  expect(folders("win32", { APPDATA: "D:/Roaming" }, "C:/Users/me")).toEqual(["D:/Roaming"]);
  expect(folders("linux", { XDG_CONFIG_HOME: "/conf" }, "/home/me")).toEqual([
    "/conf",
    "/home/me/.config",
    "/home/me/.var/app/md.obsidian.Obsidian/config",
    "/home/me/snap/obsidian/current/.config",
  ]);
});

test("stale, odd, repeated and nested entries cost only themselves, and the vault in use is the default", () => {
  const home = temporaryFolder();
  const [inner = "", outer = "", recent, open, odd = ""] = vaultsIn(
    home,
    "Main/Private",
    "Main",
    "My Work",
    "日記",
    "!!!",
  );
  symlinkSync(outer, join(home, "Link"), "junction");
  const file = writeRegistry(home, [
    ...[join(home, "Gone"), join(outer, "Plan.md"), "relative", inner, outer, `${outer}/`, join(home, "Link")],
    ...[{ path: 7 }, {}, { path: odd, ts: "never" }, { path: recent, ts: 9 }, { path: open, ts: 2, open: true }],
  ]);
  const { ids, warnings } = discover(file);
  expect(ids).toEqual(["日記", "my-work", "main", "vault"]);
  expect(warnings.join("\n")).toMatch(/Gone does not exist.*is not a folder.*Private is served as part of/s);
});

test("an id stays with its vault when another of that name is added, opened, denied or unplugged", () => {
  const home = temporaryFolder();
  const [old = "", added = "", usual = ""] = vaultsIn(home, "a/Notes", "b/notes", "Default");
  expect(discover(writeRegistry(home, [old])).ids).toEqual(["notes"]);
  const file = writeRegistry(home, [old, { path: added, ts: 9 }, usual]);
  const { ids } = discover(file);
  expect(ids).toEqual([expect.stringMatching(/^notes-\w{6}$/), "notes", expect.stringMatching(/^default-\w{6}$/)]);
  expect(discover(file, { VAULTGATE_VAULT_DENY: old }).ids).toEqual([ids[0], ids[2]]);
  rmSync(old, { recursive: true });
  expect(discover(file).ids).toEqual([ids[0], ids[2]]);
});

test("the lists take ids, names and paths, and a denied vault is not reached through another", () => {
  const home = temporaryFolder();
  const paths = vaultsIn(home, "My Work", "Home", "Home/Secrets", "Play");
  const ids = (lists: Record<string, string>) => discover(writeRegistry(home, paths), lists).ids;
  expect(ids({ VAULTGATE_VAULT_ALLOW: `my work, ${paths[3]}/` })).toEqual(["my-work", "play"]);
  expect(ids({ VAULTGATE_VAULT_ALLOW: "my-work,play", VAULTGATE_VAULT_DENY: "PLAY" })).toEqual(["my-work"]);
  expect(ids({ VAULTGATE_VAULT_DENY: "Secrets" })).toEqual(["my-work", "play"]);
  expect(ids({ VAULTGATE_VAULT_DENY: "Home" })).toEqual(["my-work", "play"]);
  expect(ids({ VAULTGATE_VAULT_DENY: "Home", VAULTGATE_VAULT_ALLOW: "Secrets" })).toEqual(["secrets"]);
  expect(() => ids({ VAULTGATE_VAULT_ALLOW: "Typo" })).toThrow("No vault is left by VAULTGATE_VAULT_ALLOW");
});

test("beside a named vault it is off unless asked for, and never finds that vault, or the state, again", () => {
  const home = temporaryFolder();
  const [main = "", , work = "", other = ""] = vaultsIn(home, "Main", "Main/Sub", "Work", "Other");
  const file = writeRegistry(home, [main, join(main, "Sub"), work, other, home]);
  const named = { OBSIDIAN_VAULT_PATH: main };
  expect(discover(file, named).ids).toEqual(["default"]);
  const asked = { ...named, VAULTGATE_VAULT_DISCOVERY: "on", VAULTGATE_STATE_DIR: join(other, "state") };
  expect(discover(file, asked).ids).toEqual(["default", "work"]);
  const theirs = { ...named, OBSIDIAN_VAULT_JOB: work, KOBSIDIAN_VAULT_DENY: "job,main" };
  expect(discover(file, theirs).ids).toEqual(["default", "other"]);
  expect(() => discover(file, { KOBSIDIAN_VAULT_DISCOVERY: "off" })).toThrow("No vault is set. Run vaultgate setup");
});

test("a vault that is named by its plugin is not found a second time", () => {
  const vault = makeVault({ ".obsidian/plugins/obsidian-local-rest-api/data.json": '{"apiKey":"0123abcd"}' });
  const file = writeRegistry(temporaryFolder(), [vault.root]);
  expect(discover(file, { OBSIDIAN_API_KEY: "0123abcd", VAULTGATE_VAULT_DISCOVERY: "on" }).ids).toEqual(["default"]);
});

test.each(["", "{", "[]", '{"vaults":null}'])("a registry of %j is a warning", (text) => {
  const file = join(temporaryFolder(), "obsidian.json");
  writeFileSync(file, text);
  const { ids, warnings } = discover(file, { OBSIDIAN_VAULT_PATH: makeVault().root, VAULTGATE_VAULT_DISCOVERY: "on" });
  expect([ids, warnings]).toEqual([["default"], [`${file} is not a list of vaults as Obsidian writes it.`]]);
});

test("with no settings the local server has Obsidian's vaults, indexed on demand, and the facade none", async () => {
  const HOME = temporaryFolder();
  const paths = vaultsIn(HOME, "Home", "Work", "Play", "A", "B", "C", "D");
  writeRegistry(HOME, paths);
  const { act, client, stateDir } = await stdioClient({ HOME });
  const indexes = () => readdirSync(join(stateDir, "index")).filter((name) => name.endsWith(".db")).length;
  expect(client.getInstructions()).toContain("Further vaults: c, d.");
  // The default may be another vault at the next start, so even its ids name it.
  expect([(await act("search", { query: "plan" })).results[0].id, indexes()]).toEqual(["home:Plan.md", 1]);
  expect([(await act("search", { query: "plan", vault: "Work" })).results[0].id, indexes()]).toEqual([
    "work:Plan.md",
    2,
  ]);
  await act("append_note", { filePath: "play:Plan", content: "more" });
  expect(readFileSync(join(HOME, "Play/Plan.md"), "utf8")).toBe("Play\n\nmore\n");

  const env = { HOME, APPDATA: HOME, VAULTGATE_STATE_DIR: stateDir, VAULTGATE_VAULT_DISCOVERY: "on" };
  const facade = await vaultgate(["serve"], { ...env, CHATGPT_FACADE_PORT: `${await freePort()}` }).ended;
  expect(facade).toMatchObject({ code: 1, stderr: expect.stringContaining("No vault") });
});

test("the owner can see and undo a write to a discovered vault, whichever vault their own settings name", async () => {
  const HOME = temporaryFolder();
  writeRegistry(HOME, vaultsIn(HOME, "Home", "Work"));
  const { act, stateDir } = await stdioClient({ HOME });
  const { writeId } = (await act("append_note", { filePath: "work:Plan", content: "more" })).data;
  const env = { HOME, APPDATA: HOME, VAULTGATE_STATE_DIR: stateDir };
  expect((await vaultgate(["audit", writeId], env).ended).stdout).toContain("+more");
  const undone = await vaultgate(["undo", writeId], { ...env, OBSIDIAN_VAULT_PATH: join(HOME, "Home") }).ended;
  expect([undone.code, readFileSync(join(HOME, "Work/Plan.md"), "utf8")]).toEqual([0, "Work\n"]);
});
