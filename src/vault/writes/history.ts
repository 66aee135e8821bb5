import type { Database } from "../../base/database.js";
import { hunksBetween } from "../hunks/between.js";
import type { Hunk } from "../hunks/hunk.js";
import { hunksDiff } from "../hunks/unified.js";
import { isDotPath } from "../paths.js";
import { type Change, type ChangeKind, isMove, isNoteChange, pathAfter, type Route } from "./change.js";

export interface StoredChange {
  kind: ChangeKind;
  path: string;
  movedTo?: string;
  /** For a move, its stamp. */
  revisionAfter: string;
  hunks: Hunk[];
  /** For a move: later writes have taken it away from `movedTo`, so whatever is there now is something else. */
  hasMovedOn?: boolean;
}

export interface PastWrite {
  id: string;
  /** Later writes have higher numbers. */
  sequence: number;
  startedAt: number;
  root: string;
  author: string;
  record: unknown;
  /** The write that this one took back. */
  undoes: string | null;
  /** The write that took this one back, unless that was itself taken back. */
  undoneBy: string | null;
}

type WriteRow = Omit<PastWrite, "undoneBy"> & { record: string };

const MADE_WRITES = `
  SELECT id, sequence, started_at AS startedAt, vault_root AS root, author, record, undoes
  FROM writes WHERE state = 'made'`;

export type History = ReturnType<typeof historyIn>;

/** The writes that were made, as far back as they are kept. */
export function historyIn(db: Database) {
  const selectOne = db.prepare<[string], WriteRow>(`${MADE_WRITES} AND id = ?`);
  const selectPage = db.prepare<[number, number], WriteRow>(
    `${MADE_WRITES} AND sequence < ? ORDER BY sequence DESC LIMIT ?`,
  );
  const selectUndo = db
    .prepare<[string], string>("SELECT id FROM writes WHERE undoes = ? AND state = 'made' ORDER BY sequence DESC")
    .pluck();
  const selectChanges = db.prepare<[number], Omit<StoredChange, "hunks"> & { hunks: string }>(
    `SELECT kind, path, moved_to AS movedTo, revision_after AS revisionAfter, hunks
    FROM changes WHERE write_sequence = ? ORDER BY rowid`,
  );
  const selectLaterMoves = db.prepare<[number, string], Route>(`
    SELECT path, moved_to AS movedTo FROM writes JOIN changes ON write_sequence = sequence
    WHERE sequence > ? AND vault_root = ? AND state = 'made' AND kind = 'move' ORDER BY sequence`);

  function undoneBy(id: string): string | null {
    const undo = selectUndo.get(id);
    let stands = undo !== undefined;
    for (let next = undo && selectUndo.get(undo); next; next = selectUndo.get(next)) stands = !stands;
    return (stands && undo) || null;
  }

  const asWrite = (row: WriteRow): PastWrite => ({
    ...row,
    record: JSON.parse(row.record),
    undoneBy: undoneBy(row.id),
  });

  const changesOf = ({ sequence }: PastWrite): StoredChange[] =>
    selectChanges.all(sequence).map((row) => ({ ...row, hunks: JSON.parse(row.hunks) }));

  function changesToUndo(write: PastWrite): StoredChange[] {
    const changes = changesOf(write);
    const later = changes.some(isMove) ? selectLaterMoves.all(write.sequence, write.root) : [];
    const hasMovedOn = (start: string) => later.reduce((path, move) => pathAfter([move], path), start) !== start;
    return changes.map((change) => (isMove(change) ? { ...change, hasMovedOn: hasMovedOn(change.movedTo) } : change));
  }

  return {
    find(id: string): PastWrite | undefined {
      const row = selectOne.get(id);
      return row && asWrite(row);
    },
    /** Newest first, from the write before the one numbered `before`. */
    page: (limit: number, before = Number.MAX_SAFE_INTEGER): PastWrite[] => selectPage.all(before, limit).map(asWrite),
    changesOf,
    changesToUndo,
  };
}

export function withHunks({ kind, path, movedTo, before, after }: Change): Omit<StoredChange, "revisionAfter"> {
  return { kind, path, movedTo, hunks: hunksBetween(before, after) };
}

export function unifiedDiff(changes: Omit<StoredChange, "revisionAfter">[]): string {
  return changes
    .map((change) => {
      if (isMove(change)) return moveDiff(change);
      return isNoteChange(change) ? hunksDiff(change.hunks, change) : "";
    })
    .join("");
}

/** As git words a rename. A number added to a name in the trash would tell what else is there. */
export function moveDiff({ path: from, movedTo: to }: Route): string {
  if (isDotPath(to)) return `to the trash: ${from}\n`;
  return isDotPath(from) ? `from the trash: ${to}\n` : `rename from ${from}\nrename to ${to}\n`;
}
