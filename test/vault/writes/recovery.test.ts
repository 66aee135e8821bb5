import { readFileSync, renameSync, rmSync, utimesSync } from "node:fs";
import { join } from "node:path";
import Sqlite from "better-sqlite3";
import fc from "fast-check";
import { expect, test } from "vitest";
import { asWriteLog } from "../../../src/actions/pipeline/audit.js";
import { type AuditEntry, auditLog } from "../../../src/audit/log.js";
import { openDurableDatabase } from "../../../src/base/database.js";
import { openVaults } from "../../../src/vault/vaults.js";
import { prepare } from "../../../src/vault/writes/apply.js";
import { journalIn } from "../../../src/vault/writes/journal.js";
import { makeVault, temporaryFolder } from "../../support/vault.js";

/** `before` is null for a new note, `after` for a deleted one, and `found` null for a missing file. */
type Crashed = Record<string, { before: string | null; after: string | null; found: string | Buffer | null }>;

/** Leaves the journal and the notes as a process that died in the middle of a write would. */
function crashSite() {
  const vault = makeVault();
  const stateDir = temporaryFolder();
  const audit = auditLog(join(stateDir, "audit.jsonl"));
  let writes = 0;

  function crash(notes: Crashed): AuditEntry {
    const record = { time: new Date().toISOString(), writeId: `w${++writes}`, status: "ok" } as AuditEntry;
    const changes = Object.entries(notes).map(([path, { before, after, found }]) => {
      if (found === null) rmSync(vault.at(path), { force: true });
      else vault.write(path, found);
      const kind = before === null ? "create" : after === null ? "delete" : "edit";
      return prepare({ kind, path, before: before ?? "", after: after ?? "" });
    });
    const db = openDurableDatabase(join(stateDir, "history.db"), "history");
    journalIn(db).begin({ id: `w${writes}`, startedAt: Date.now(), root: vault.root, author: "test", record, changes });
    db.close();
    return record;
  }

  const restart = async () => (await openVaults({ vaults: [], stateDir, writeLog: asWriteLog(audit) })).close();
  const statuses = async () => (await audit.recent(10)).map((entry) => entry.status);
  return { vault, stateDir, audit, crash, restart, statuses };
}

test("wherever a write is cut, the note ends up whole and the log says which version it is", async () => {
  const { vault, crash, restart, audit } = crashSite();
  const text = fc.string({ unit: fc.constantFrom("a", "b", "\n", "é", "🌱"), maxLength: 12 });
  await fc.assert(
    fc.asyncProperty(text, text, text, text, fc.nat(), async (head, removed, inserted, tail, cut) => {
      fc.pre(removed !== inserted);
      const [before, after] = [head + removed + tail, head + inserted + tail];
      const [old, wanted] = [Buffer.from(before), Buffer.from(after)];
      const written = cut % (wanted.length + 1);
      const found = Buffer.concat([wanted.subarray(0, written), old.subarray(written)]);
      crash({ "A.md": { before, after, found } });
      await restart();
      const [entry] = await audit.recent(1);
      expect([readFileSync(vault.at("A.md")), entry?.status]).toEqual(
        found.equals(wanted) ? [wanted, "ok"] : [old, "error"],
      );
    }),
    { seed: 1, numRuns: 100 },
  );
});

test("a half-made new note is removed, and a whole one stays", async () => {
  const { vault, crash, restart, statuses } = crashSite();
  crash({ "Half.md": { before: null, after: "whole", found: "wh" } });
  crash({ "Whole.md": { before: null, after: "whole", found: "whole" } });
  crash({ "Theirs.md": { before: null, after: "whole", found: "the owner's" } });
  await restart();
  expect([vault.has("Half.md"), vault.read("Whole.md"), vault.read("Theirs.md")]).toEqual([
    false,
    "whole",
    "the owner's",
  ]);
  expect(await statuses()).toEqual(["error", "ok", "error"]);
});

test("a beginning of our text that was saved well after the crash is the owner's", async () => {
  const { vault, crash, restart, statuses } = crashSite();
  const found = { "Empty.md": "", "Daily.md": "# Log\n", "List.md": "- a\n- " };
  crash({ "Empty.md": { before: null, after: "whole", found: found["Empty.md"] } });
  crash({ "Daily.md": { before: null, after: "# Log\n- b\n", found: found["Daily.md"] } });
  crash({ "List.md": { before: "- a\n", after: "- a\n- b\n", found: found["List.md"] } });
  const later = new Date(Date.now() + 60_000);
  for (const path of Object.keys(found)) utimesSync(vault.at(path), later, later);
  await restart();
  expect(Object.keys(found).map(vault.read)).toEqual(Object.values(found));
  expect(await statuses()).toEqual(["error", "error", "error"]);
});

test("a write that reached only one of its notes is taken back", async () => {
  const { vault, crash, restart } = crashSite();
  crash({ "A.md": { before: "a", after: "A!", found: "A!" }, "B.md": { before: "b", after: "B!", found: "b" } });
  crash({
    "Gone.md": { before: "whole", after: null, found: null },
    "Half restored.md": { before: "whole", after: null, found: "wh" },
  });
  await restart();
  expect(["A", "B", "Gone", "Half restored"].map((name) => vault.read(`${name}.md`))).toEqual([
    "a",
    "b",
    "whole",
    "whole",
  ]);
});

test("a note edited since the crash is left alone, and its old text stays in the history", async () => {
  const { vault, stateDir, crash, restart } = crashSite();
  crash({ "A.md": { before: "one two", after: "zero one two", found: "zerotwo, and the owner's words" } });
  await restart();
  expect(vault.read("A.md")).toBe("zerotwo, and the owner's words");
  const history = new Sqlite(join(stateDir, "history.db"));
  expect(history.prepare("SELECT CAST(original AS TEXT) FROM splices").pluck().all()).toEqual(["one two"]);
  history.close();
});

test("a write that was already logged is neither logged again nor taken back", async () => {
  const { vault, audit, crash, restart, statuses } = crashSite();
  await audit.append(crash({ "A.md": { before: "a", after: "a, added", found: "a, add" } }));
  await restart();
  await restart();
  expect([vault.read("A.md"), await statuses()]).toEqual(["a, add", ["ok"]]);
});

test("an entry waits while its vault is away", async () => {
  const { vault, crash, restart, statuses } = crashSite();
  crash({ "A.md": { before: "one", after: "zero one", found: "zer" } });
  renameSync(vault.root, `${vault.root} away`);
  await restart();
  expect(await statuses()).toEqual([]);
  renameSync(`${vault.root} away`, vault.root);
  await restart();
  expect([vault.read("A.md"), await statuses()]).toEqual(["one", ["error"]]);
});

test("a torn note that another program has appended to is restored, with what that program added", async () => {
  const { vault, crash, restart, statuses } = crashSite();
  crash({ "A.md": { before: "one\ntwo\n", after: "0\none\ntwo\n", found: "0\nontwo\no\ntheirs\n" } });
  await restart();
  expect([vault.read("A.md"), await statuses()]).toEqual(["one\ntwo\ntheirs\n", ["error"]]);
});

test.each([
  ["- [ ] sow\n", "- [x] sow\n", "next\n- [ ] sow\n", "error"],
  ["# A\n- pill\n- walk\n", "# A\n- pill\n- walk\n- pill\n", "# Log\n- pill\n- walk\n", "error"],
  ["# A\n\none\ngone\ntwo\n", "# A\n\none\ntwo\n", "# A longer title\n\none\ntwo\n", "ok"],
  ["# A\n\n- one\n", "# A\n\n- one\n- two\n", "# Log\n\n- one\n- two\n", "ok"],
])("%j to %j, found edited as %j, is logged as %s", async (before, after, found, status) => {
  const { vault, crash, restart, statuses } = crashSite();
  crash({ "A.md": { before, after, found } });
  await restart();
  expect([vault.read("A.md"), await statuses()]).toEqual([found, [status]]);
});
