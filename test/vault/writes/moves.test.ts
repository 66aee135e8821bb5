import { readdirSync, readFileSync, renameSync, rmSync, statSync, symlinkSync } from "node:fs";
import { join } from "node:path";
import Sqlite from "better-sqlite3";
import { expect, onTestFinished, test } from "vitest";
import { openDurableDatabase } from "../../../src/base/database.js";
import { packagePath } from "../../../src/base/package.js";
import type { Entry } from "../../../src/vault/access.js";
import { hunksBetween } from "../../../src/vault/hunks/between.js";
import { appendToNote, type Draft, type Limits, openVaults, undoWrite } from "../../../src/vault/library.js";
import { diskStore } from "../../../src/vault/store/disk.js";
import { revisionOf } from "../../../src/vault/store/note-bytes.js";
import { apply, prepare } from "../../../src/vault/writes/apply.js";
import { journalIn } from "../../../src/vault/writes/journal.js";
import { type Files, makeVault, type TestVault, temporaryFolder } from "../../support/vault.js";

async function opened(files: Files, limits: Limits = {}, stateDir = temporaryFolder(), vault = makeVault(files)) {
  const vaults = await openVaults({ vaults: [{ id: "default", path: vault.root }], stateDir, lazyIndex: true });
  onTestFinished(vaults.close);
  const view = () => vaults.within(limits).view();
  const write = async (plan: (draft: Draft) => Promise<unknown>) => (await view().write(plan)).writeId as string;
  async function undo(writeId: string) {
    const past = await vaults.within(limits).pastWrite(writeId);
    return write((draft) => undoWrite(draft, past, past.changes));
  }
  return { vault, stateDir, view, write, undo };
}

const move = async (draft: Draft, from: string, to: string) =>
  draft.move((await draft.access.entryIfAny(from)) as Entry, to);

function tree(vault: TestVault) {
  const paths = readdirSync(vault.root, { recursive: true, encoding: "utf8" }).sort();
  return Object.fromEntries(paths.map((path) => [path, statSync(vault.at(path)).isFile() ? vault.read(path) : null]));
}

async function moveAndEdit(draft: Draft) {
  await move(draft, "Old", "Far/New");
  await appendToNote(draft, "Old/A", { content: "inside" });
  await appendToNote(draft, "B", { content: "outside" });
}
const FILES = { "Old/A.md": "a\n", "Old/.DS_Store": "x", "B.md": "b\n" };

test("a move keeps the file itself, and is undone and redone with its edits", async () => {
  const { vault, write, undo } = await opened(FILES);
  const [before, { ino }] = [tree(vault), statSync(vault.at("Old/A.md"))];
  const writeId = await write(moveAndEdit);
  const after = tree(vault);
  expect(after).toEqual({
    "B.md": "b\n\noutside\n",
    Far: null,
    "Far/New": null,
    "Far/New/.DS_Store": "x",
    "Far/New/A.md": "a\n\ninside\n",
  });
  expect(statSync(vault.at("Far/New/A.md")).ino).toBe(ino);
  const undoId = await undo(writeId);
  expect(tree(vault)).toEqual(before);
  await undo(undoId);
  expect(tree(vault)).toEqual(after);
});

test.each([0, 1, 2, 3, 4])("a crash after %i of a move's four steps leaves all of it or none", async (steps) => {
  const { vault, stateDir, view } = await opened(FILES);
  const before = tree(vault);
  const { result } = await view().preview(async (draft) => moveAndEdit(draft).then(draft.outcome));
  const changes = result.changes.map(prepare);
  const db = openDurableDatabase(join(stateDir, "history.db"), "history");
  journalIn(db).begin({ id: "w", startedAt: Date.now(), root: vault.root, author: "test", record: null, changes });
  for (const change of changes.slice(0, steps)) await apply(diskStore(vault.root), change, false);
  const found = tree(vault);
  await opened({}, {}, stateDir, vault);
  expect(tree(vault)).toEqual(steps === 4 ? found : before);
  expect(db.prepare("SELECT count(*) FROM splices").pluck().get()).toBe(0);
  db.close();
});

test("a move never replaces what another program puts in its way", async () => {
  const { vault, write } = await opened({ "A.md": "ours" });
  const racing = write((draft) => move(draft, "A.md", "B.md").then(() => vault.write("B.md", "theirs")));
  await expect(racing).rejects.toThrow("B.md already exists");
  expect(tree(vault)).toEqual({ "A.md": "ours", "B.md": "theirs" });
});

test("a file that vanishes while its move is planned is not reported as moved or deleted", async () => {
  const { vault, write } = await opened({});
  const gone: Entry = { kind: "file", path: "A.md" };
  await expect(write((draft) => draft.move(gone, "B.md"))).rejects.toThrow("A.md has just been moved or deleted");
  await expect(write((draft) => draft.trash(gone))).rejects.toThrow("A.md has just been moved or deleted");
  expect(tree(vault)).toEqual({});
});

test("if another program changes one of many notes first, the others are taken back and written once", async () => {
  const names = Array.from({ length: 70 }, (_, n) => `N${n}.md`);
  const { vault, write } = await opened(Object.fromEntries(names.map((name) => [name, "- a\n"])));
  await write(async (draft) => {
    for (const name of names) await appendToNote(draft, name, { content: "- b" });
    vault.write("N40.md", "- z\n");
  });
  expect(names.map(vault.read)).toEqual(names.map((name) => (name === "N40.md" ? "- z\n- b\n" : "- a\n- b\n")));
});

test("a name may change only its case", async () => {
  const { vault, write } = await opened({ "oak.md": "a" });
  await write((draft) => move(draft, "oak.md", "Oak.md"));
  expect(tree(vault)).toEqual({ "Oak.md": "a" });
});

test("a hidden folder stays behind when the folder around it moves", async () => {
  const files = { "Old/A.md": "a", "Old/Secret/S.md": "s", "Old/Sub/B.md": "b" };
  const { vault, write, undo } = await opened(files, { hidden: ["Old/Secret"] });
  const before = tree(vault);
  const writeId = await write((draft) => move(draft, "Old", "New"));
  expect(["New/A.md", "New/Sub/B.md", "Old/Secret/S.md", "New/Secret"].map(vault.has)).toEqual([
    true,
    true,
    true,
    false,
  ]);
  await undo(writeId);
  expect(tree(vault)).toEqual(before);
});

test("the trash keeps every copy, and gives back only the file that was put there", async () => {
  const { vault, write, undo } = await opened({ "In/A.md": "first" });
  const first = await write((draft) => draft.trash({ kind: "file", path: "In/A.md" }));
  vault.write("In/A.md", "second");
  const second = await write((draft) => draft.trash({ kind: "file", path: "In/A.md" }));
  expect([vault.read(".trash/A.md"), vault.read(".trash/A 1.md")]).toEqual(["first", "second"]);
  await undo(await undo(await undo(second)));
  expect([vault.read("In/A.md"), vault.has(".trash/A 1.md")]).toEqual(["second", false]);
  await expect(undo(first)).rejects.toThrow("In/A.md already exists");
  rmSync(vault.at("In/A.md"));
  vault.write("Other.md", "from a hidden folder");
  renameSync(vault.at("Other.md"), vault.at(".trash/A.md"));
  await expect(undo(first)).rejects.toThrow("no longer in the trash");
});

test("a trash that is a symlink is refused", async () => {
  const { vault, write } = await opened({ "A.md": "a" });
  symlinkSync(temporaryFolder(), vault.at(".trash"));
  await expect(write((draft) => draft.trash({ kind: "file", path: "A.md" }))).rejects.toThrow("not a plain folder");
  expect(vault.read("A.md")).toBe("a");
});

test("a write in a version 1 history can still be undone", async () => {
  const [vault, stateDir] = [makeVault({ "A.md": "a\nb\n" }), temporaryFolder()];
  const db = new Sqlite(join(stateDir, "history.db"));
  db.exec(`${readFileSync(packagePath("migrations/history/001-writes.sql"), "utf8")} PRAGMA user_version = 1`);
  db.prepare("INSERT INTO writes VALUES (1, 'w', ?, ?, 'owner', 'made', NULL, 1, 'null')").run(Date.now(), vault.root);
  const revisions = ["a\n", "a\nb\n"].map((text) => revisionOf(Buffer.from(text)));
  const hunks = JSON.stringify(hunksBetween("a\n", "a\nb\n"));
  db.prepare("INSERT INTO changes VALUES (1, 'A.md', 'edit', ?, ?, ?)").run(revisions, hunks);
  db.close();
  await (await opened({}, {}, stateDir, vault)).undo("w");
  expect(vault.read("A.md")).toBe("a\n");
});
