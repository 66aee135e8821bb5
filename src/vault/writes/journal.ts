import { openDurableDatabase } from "../../base/database.js";
import type { RecordedChange } from "./change.js";

const HISTORY_MS = 30 * 24 * 60 * 60 * 1000;

export interface JournalEntry {
  id: string;
  startedAt: number;
  root: string;
  author: string | null;
  /** What the write log is to say of this write. The core stores it and does not look inside. */
  record: unknown;
  changes: RecordedChange[];
}

export type Journal = ReturnType<typeof openJournal>;

export function openJournal(file: string) {
  const db = openDurableDatabase(file, "history");
  const insertWrite = db.prepare(`
    INSERT INTO writes (id, started_at, vault_root, author, record, state) VALUES (?, ?, ?, ?, ?, 'pending')`);
  const insertChange = db.prepare(`
    INSERT INTO changes VALUES (@sequence, @path, @kind, @start, @removed, @inserted, @revisionBefore, @revisionAfter)`);
  const insertOriginal = db.prepare("INSERT INTO originals VALUES (?, ?, ?)");
  const deleteOld = db.prepare("DELETE FROM writes WHERE started_at < ? AND state != 'pending'");
  const deleteWrite = db.prepare("DELETE FROM writes WHERE id = ?");
  const setState = db.prepare("UPDATE writes SET state = ? WHERE id = ?");
  const deleteOriginals = db.prepare(`
    DELETE FROM originals WHERE write_sequence = (SELECT sequence FROM writes WHERE id = ?)`);
  const selectPending = db.prepare<[], Omit<JournalEntry, "changes"> & { sequence: number; record: string }>(`
    SELECT sequence, id, started_at AS startedAt, vault_root AS root, author, record
    FROM writes WHERE state = 'pending' ORDER BY sequence`);
  const selectChanges = db.prepare<[number], RecordedChange>(`
    SELECT kind, path, start, removed, inserted, revision_before AS revisionBefore, revision_after AS revisionAfter,
           content AS original
    FROM changes LEFT JOIN originals USING (write_sequence, path) WHERE write_sequence = ? ORDER BY changes.rowid`);
  const selectLatest = db.prepare<[], number>("SELECT coalesce(max(sequence), 0) FROM writes").pluck();
  const selectWritten = db.prepare<[number, string], { sequence: number; path: string }>(`
    SELECT sequence, path FROM writes JOIN changes ON write_sequence = sequence
    WHERE sequence > ? AND vault_root = ? AND state != 'pending' ORDER BY sequence`);

  const begin = db.transaction(({ id, startedAt, root, author, record, changes }: JournalEntry) => {
    deleteOld.run(startedAt - HISTORY_MS);
    const sequence = insertWrite.run(id, startedAt, root, author, JSON.stringify(record ?? null)).lastInsertRowid;
    for (const change of changes) {
      insertChange.run({ sequence, ...change });
      if (change.original) insertOriginal.run(sequence, change.path, change.original);
    }
  });

  const finish = db.transaction((id: string, { made, keepOriginals }: { made: boolean; keepOriginals: boolean }) => {
    setState.run(made ? "made" : "abandoned", id);
    if (!keepOriginals) deleteOriginals.run(id);
  });

  /** Returns a function that gives the paths written in a vault, by any process, since it was last called. */
  function followWrites(root: string): () => string[] {
    let seen = selectLatest.get() ?? 0;
    return () => {
      const rows = selectWritten.all(seen, root);
      seen = rows.at(-1)?.sequence ?? seen;
      return [...new Set(rows.map((row) => row.path))];
    };
  }

  return {
    begin: (entry: JournalEntry): void => begin.immediate(entry),
    finish: (id: string, ending: { made: boolean; keepOriginals: boolean }): void => finish.immediate(id, ending),
    /** Forgets a write that left no trace in the vault. */
    discard: (id: string): void => void deleteWrite.run(id),
    pending: (): JournalEntry[] =>
      selectPending.all().map(({ sequence, record, ...entry }) => ({
        ...entry,
        record: JSON.parse(record),
        changes: selectChanges.all(sequence),
      })),
    followWrites,
    close: (): void => void db.close(),
  };
}
