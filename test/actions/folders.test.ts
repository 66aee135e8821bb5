import { copyFileSync, mkdirSync, renameSync, rmSync, symlinkSync } from "node:fs";
import { join } from "node:path";
import { expect, onTestFinished, test } from "vitest";
import type { Limits } from "../../src/base/limits.js";
import { appendToNote, openVaults } from "../../src/vault/library.js";
import { connected } from "../support/caller.js";
import { startFacade } from "../support/facade.js";
import { diskTest } from "../support/stores.js";
import { makeVault, type TestVault, temporaryFolder } from "../support/vault.js";

const HIDE = { VAULTGATE_HIDDEN_FOLDERS: "Privé stuff" };
const DIARY = "Prive\u0301 stuff/Diary.md";
const SHARED = { "Privé stuffing.md": "ship\n- [ ] sail\n", "Inbox/A.md": "ship ahoy\n" };

async function library(vaults: Record<string, TestVault>, stateDir = temporaryFolder()) {
  const specs = Object.entries(vaults).map(([id, { root }]) => ({ id, path: root }));
  const opened = await openVaults({ vaults: specs, stateDir, lazyIndex: true });
  onTestFinished(opened.close);
  return opened;
}

test("every read answers as it would if the hidden folder did not exist", async () => {
  const settings = {
    ".obsidian/templates.json": '{"folder":"Privé stuff"}',
    ".obsidian/daily-notes.json": '{"folder":"Privé stuff"}',
  };
  const secrets = { [DIARY]: "ship walrus #secret\n- [ ] walrus\n", [`${DIARY}.bad.md`]: Buffer.from([0xff]) };
  const vault = makeVault({ ...SHARED, ...settings, ...secrets });
  const calls: [string, object][] = [
    ...["ship", "walrus", "walrsu", "tag:secret", "path:diary"].map((query): [string, object] => ["search", { query }]),
    ["search", { query: "w.l", useRegex: true }],
    ["search", { query: "ship", searchInPath: "privé stuff" }],
    ["task_query", { format: "summary" }],
    ["task_query", { folder: DIARY }],
    ["latest_note", {}],
    ["list_notes", { recursive: true }],
    ["list_notes", { folder: "Privé stuff" }],
    ["list_notes", { folder: "@templates" }],
    ...[DIARY, "PRIVÉ STUFF/diary", "Diry", "Privé stuff", "@daily", `${DIARY}#H`].map((id): [string, object] => [
      "fetch",
      { id },
    ]),
    ["append_note", { filePath: DIARY, content: "x" }],
    ["update_task", { filePath: DIARY, taskText: "walrus", status: "completed" }],
    ["create_note", { filePath: "B", template: "Diary" }],
  ];
  const hiding = await connected({}, { vault, env: HIDE });
  // Suggestions do not wait for a first indexing.
  await hiding.found("ship");
  const withHidden = await Promise.all(calls.map((call) => hiding.act(...call)));
  await hiding.stop();
  rmSync(vault.at("Prive\u0301 stuff"), { recursive: true });
  // An index that never held the folder, and the same URLs.
  const stateDir = temporaryFolder();
  copyFileSync(join(hiding.stateDir, "link-key"), join(stateDir, "link-key"));
  const plain = await connected({}, { vault, stateDir, port: hiding.port });
  await plain.found("ship");
  expect(withHidden).toEqual(await Promise.all(calls.map((call) => plain.act(...call))));
});

diskTest("no write, symlink or template leads into a hidden folder, or tells what is in it", async () => {
  const daily = '{"folder":"Days","template":"Privé stuff/Diary"}';
  const vault = makeVault({ [DIARY]: "walrus", "Real/Key.md": "walrus", ".obsidian/daily-notes.json": daily });
  symlinkSync(vault.at("Prive\u0301 stuff"), vault.at("Door"));
  symlinkSync(vault.at("Real"), vault.at("Keys"));
  const env = { VAULTGATE_HIDDEN_FOLDERS: " privé stuff/ , Keys" };
  const { refused, ok, found } = await connected({}, { vault, env });
  for (const id of ["Door/Diary", "door/diary", "Keys/Key", "Real/Key"]) await refused("not_found", "fetch", { id });
  const paths = [DIARY, "Privé stuff/Other", "Door/Diary", "Door/Other", "Privé stuff/", "Real/Other"];
  const messages = await Promise.all(paths.map((filePath) => refused("forbidden", "create_note", { filePath })));
  expect(new Set(messages).size).toBe(1);
  expect(vault.read((await ok("create_daily_note")).resultPath)).toBe("");
  expect(await found("walrus")).toEqual([]);
});

test("writes stay in their folders, and the refusal names only those in sight", async () => {
  const env = { ...HIDE, VAULTGATE_WRITE_FOLDERS: "inbox,Later/New,Privé stuff" };
  const { ok, refused, vault } = await connected({ ...SHARED, [DIARY]: "", "Inboxer/B.md": "" }, { env });
  expect(await refused("forbidden", "append_note", { filePath: "Inboxer/B", content: "x", dryRun: true })).toBe(
    "That place is closed to writing. Write in: inbox, Later/New.",
  );
  await refused("forbidden", "create_task", { text: "x" });
  await refused("forbidden", "create_note", { filePath: "Later/B" });
  await ok("append_note", { filePath: "Inbox/A", content: "x" });
  await ok("create_note", { filePath: "Later/New/B" });
  expect([vault.read("Inboxer/B.md"), vault.has("Later/New/B.md")]).toEqual(["", true]);
});

test("a hidden folder that is in no vault stops the start", async () => {
  const start = (folders: string) => startFacade({ files: SHARED, env: { VAULTGATE_HIDDEN_FOLDERS: folders } });
  await expect(start("Inbox,Privat")).rejects.toThrow(
    "VAULTGATE_HIDDEN_FOLDERS: The hidden folder Privat is in no vault.",
  );
  await expect(start("wrok:Inbox")).rejects.toThrow('There is no vault "wrok"');
  await expect(start("../Inbox")).rejects.toThrow('cannot hold ".."');
});

test("renaming a hidden folder closes the vault, even if the name is taken again, until it is back", async () => {
  const { vault, url, refused, found, logs } = await connected({ ...SHARED, [DIARY]: "walrus" }, { env: HIDE });
  const [was, now] = [vault.at("Prive\u0301 stuff"), vault.at("Inbox/Personal")];
  renameSync(was, now);
  for (const isRecreated of [false, true]) {
    if (isRecreated) vault.write("Prive\u0301 stuff/Today.md", "");
    expect(await refused("unavailable", "fetch", { id: "Inbox/Personal/Diary" })).not.toMatch(/Priv|Personal/);
    await refused("unavailable", "search", { query: "walrus" });
    await refused("unavailable", "create_note", { filePath: "B" });
    expect((await fetch(`${url}/health`)).status).toBe(503);
  }
  expect(logs()).toContain("has moved to Inbox/Personal");
  rmSync(was, { recursive: true });
  renameSync(now, was);
  expect(await found("walrus")).toEqual([]);
});

test("a rename while the server was off closes that vault alone, until the owner settles it", async () => {
  const [home, work] = [
    makeVault({ "Private/A.md": "a", "B.md": "b" }),
    makeVault({ "Private/A.md": "a", "B.md": "b" }),
  ];
  const [stateDir, limits] = [temporaryFolder(), { hidden: ["Private"] }];
  await (await library({ home, work }, stateDir)).checkLimits(limits);
  renameSync(work.at("Private"), work.at("Personal"));
  const vaults = await library({ home, work }, stateDir);
  await vaults.checkLimits(limits);
  const read = (vault: string) => vaults.within(limits).view(vault).readNote("B");
  expect(await vaults.closures(limits)).toEqual([{ vault: "work", reason: "The hidden folder Private is gone." }]);
  await expect(read("work")).rejects.toMatchObject({ code: "unavailable" });
  expect((await read("home")).text).toBe("b");
  await vaults.settle("work", limits);
  expect((await read("work")).text).toBe("b");
});

test.each<[Limits, Limits, string[], string[]]>([
  [{}, { read: ["A"] }, ["A/1", "A/B/2"], ["A/1", "A/B/2"]],
  [{ write: ["A"] }, { write: ["a/b", "C"] }, ["A/1", "A/B/2", "C/3"], ["A/B/2"]],
  [{ hidden: ["A/B"] }, { read: ["A/B", "C"], write: ["/"] }, ["C/3"], ["C/3"]],
  [{ write: ["work:A"] }, {}, ["A/1", "A/B/2", "C/3"], []],
  [{}, { read: ["work:/"] }, [], []],
  [{}, { read: [] }, [], []],
  [{}, { hidden: ["renamed:A"], write: ["home:C"] }, ["C/3"], ["C/3"]],
])("under %j, a grant with %j reads %j and writes %j", async (ceiling, grant, readable, writable) => {
  const paths = ["A/1", "A/B/2", "C/3"];
  const home = makeVault(Object.fromEntries(paths.map((path) => [`${path}.md`, ""])));
  const view = (await library({ home, work: makeVault() })).within(ceiling, grant).view();
  const those = async (works: (path: string) => Promise<unknown>) =>
    (await Promise.allSettled(paths.map(works))).flatMap(({ status }, at) => (status === "fulfilled" ? paths[at] : []));
  expect(await those(view.readNote)).toEqual(readable);
  expect(await those((path) => view.write((draft) => appendToNote(draft, path, { content: "x" })))).toEqual(writable);
});

test("a vault outside a grant's limits does not exist for it", async () => {
  const vaults = await library({ home: makeVault(), work: makeVault() });
  const reach = vaults.within({ vaults: ["WORK"] });
  expect([reach.list.map(({ id }) => id), reach.view().id, reach.noteId("work", "A.md")]).toEqual([
    ["work"],
    "work",
    "work:A.md",
  ]);
  expect(() => reach.view("home")).toThrow("No such vault. The vaults are: work.");
  expect(() => vaults.within({ vaults: [] }).view()).toThrow("no vault");
});

diskTest("the empty folder that an unmounted drive leaves is not an empty vault", async () => {
  const { vault, found, refused } = await connected({ "A.md": "moss" });
  await found("moss");
  renameSync(vault.root, `${vault.root} away`);
  mkdirSync(vault.root);
  await refused("unavailable", "search", { query: "moss" });
  await refused("unavailable", "fetch", { id: "A" });
  await refused("unavailable", "create_daily_note");
  renameSync(`${vault.root} away`, vault.root);
  expect(await found("moss")).toEqual(["A.md"]);
});

test("a vault that moves, and has its hidden folder renamed, is not published either", async () => {
  const [vault, stateDir, limits] = [makeVault({ "Private/A.md": "a" }), temporaryFolder(), { hidden: ["Private"] }];
  await (await library({ vault }, stateDir)).checkLimits(limits);
  const moved = makeVault();
  renameSync(vault.at("Private"), moved.at("Personal"));
  const view = (await library({ vault: moved }, stateDir)).within(limits).view();
  await expect(view.readNote("Personal/A")).rejects.toMatchObject({ code: "unavailable" });
});

test("a note that was moved into a hidden folder while the server was off never shows under its old path", async () => {
  const filler = Object.fromEntries(Array.from({ length: 1100 }, (_, n) => [`Many/${n}.md`, ""]));
  const [vault, stateDir] = [makeVault({ ...filler, "Diary.md": "walrus", "Private/A.md": "" }), temporaryFolder()];
  const request = { query: "walrus", offset: 0, limit: 10 };
  const before = await library({ vault }, stateDir);
  expect((await before.within().view().search("", request)).total).toBe(1);
  await before.close();
  renameSync(vault.at("Diary.md"), vault.at("Private/Diary.md"));
  const view = (await library({ vault }, stateDir)).within({ hidden: ["Private"] }).view();
  expect((await view.search("", request)).total).toBe(0);
});
