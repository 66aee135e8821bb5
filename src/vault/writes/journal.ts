import type { Database } from "../../base/database.js";
import type { Splice } from "./change.js";
import type { StoredChange } from "./history.js";

/** What a row costs beyond its texts, indexes included. */
const ROW_BYTES = 200;

export interface PendingWrite {
  id: string;
  startedAt: number;
  root: string;
  /** What the write log is to say of this write. The core stores it and does not look inside. */
  record: unknown;
  splices: Splice[];
  /** Until then, a change that got no answer may still take effect. */
  inDoubtUntil?: number | null;
}

export interface NewWrite extends Omit<PendingWrite, "splices"> {
  author: string;
  undoes?: string;
  changes: { stored: StoredChange; splice: Splice }[];
}

export interface Ending {
  made: boolean;
  /** The note could not be restored, so its old bytes stay in the history. */
  keepSplices: boolean;
}

export type Journal = ReturnType<typeof journalIn>;

/** The history database as a write-ahead journal: a write is entered, then made, then ended. */
export function journalIn(db: Database) {
  const insertWrite = db.prepare(`
    INSERT INTO writes (id, started_at, vault_root, author, undoes, bytes, record, state)
    VALUES (?, ?, ?, ?, ?, ?, ?, 'pending')`);
  const insertChange = db.prepare("INSERT INTO changes VALUES (?, ?, ?, ?, ?, ?, ?)");
  const insertSplice = db.prepare("INSERT INTO splices VALUES (?, @path, @start, @removed, @inserted, @original)");
  const deleteWrite = db.prepare("DELETE FROM writes WHERE id = ?");
  const setState = db.prepare("UPDATE writes SET state = ? WHERE id = ?");
  const setDoubt = db.prepare("UPDATE writes SET in_doubt_until = ? WHERE id = ?");
  const deleteSplices = db.prepare(
    "DELETE FROM splices WHERE write_sequence = (SELECT sequence FROM writes WHERE id = ?)",
  );
  const selectPending = db.prepare<[], Omit<PendingWrite, "splices"> & { sequence: number; record: string }>(`
    SELECT sequence, id, started_at AS startedAt, vault_root AS root, record, in_doubt_until AS inDoubtUntil
    FROM writes WHERE state = 'pending' ORDER BY sequence`);
  const selectSplices = db.prepare<[number], Omit<Splice, "hunks"> & { hunks: string }>(`
    SELECT kind, path, start, removed, inserted, original, hunks, revision_before AS revisionBefore, moved_to AS movedTo
    FROM changes JOIN splices USING (write_sequence, path) WHERE write_sequence = ? ORDER BY changes.rowid`);
  const selectLatest = db.prepare<[], number>("SELECT coalesce(max(sequence), 0) FROM writes").pluck();
  const selectWritten = db.prepare<[number, string], { sequence: number; path: string; movedTo: string | null }>(`
    SELECT sequence, path, moved_to AS movedTo FROM writes JOIN changes ON write_sequence = sequence
    WHERE sequence > ? AND vault_root = ? AND state != 'pending' ORDER BY sequence`);

  /** Call it inside a transaction. */
  function begin({ id, startedAt, root, author, undoes, record, changes }: NewWrite): void {
    const recordJson = JSON.stringify(record);
    const rows = changes.map((change) => ({ ...change, hunks: JSON.stringify(change.stored.hunks) }));
    const bytes = [recordJson, ...rows.map(({ hunks }) => hunks)].reduce(
      (sum, text) => sum + ROW_BYTES + Buffer.byteLength(text),
      0,
    );
    const sequence = insertWrite.run(id, startedAt, root, author, undoes ?? null, bytes, recordJson).lastInsertRowid;
    for (const { stored, splice, hunks } of rows) {
      const { path, kind, revisionAfter, movedTo = null } = stored;
      insertChange.run(sequence, path, kind, splice.revisionBefore, revisionAfter, hunks, movedTo);
      insertSplice.run(sequence, splice);
    }
  }

  const end = db.transaction((id: string, { made, keepSplices }: Ending) => {
    setState.run(made ? "made" : "abandoned", id);
    if (!keepSplices) deleteSplices.run(id);
  });

  function pending(): PendingWrite[] {
    return selectPending.all().map(({ sequence, record, ...write }) => ({
      ...write,
      record: JSON.parse(record),
      splices: selectSplices.all(sequence).map((row) => ({ ...row, hunks: JSON.parse(row.hunks) })),
    }));
  }

  /** Returns a function that gives the paths written in a vault, by any process, since it was last called. */
  function followWrites(root: string): () => string[] {
    let seen = selectLatest.get() ?? 0;
    return () => {
      const rows = selectWritten.all(seen, root);
      seen = rows.at(-1)?.sequence ?? seen;
      return [...new Set(rows.flatMap(({ path, movedTo }) => (movedTo ? [path, movedTo] : [path])))];
    };
  }

  return {
    begin,
    end: (id: string, ending: Ending): void => end.immediate(id, ending),
    /** Forgets a write that left no trace in the vault. */
    discard: (id: string): void => void deleteWrite.run(id),
    doubt: (id: string, until: number): void => void setDoubt.run(until, id),
    pending,
    followWrites,
  };
}
