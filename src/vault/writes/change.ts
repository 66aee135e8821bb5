import { isAtOrUnder } from "../area.js";
import type { Hunk } from "../hunks/hunk.js";
import { isDotPath } from "../paths.js";
import { commonPrefixLength, revisionOf } from "../store/note-bytes.js";

export type NoteChangeKind = "edit" | "create" | "delete";
export type ChangeKind = NoteChangeKind | "create-folder" | "delete-folder" | "move";

/** What a write is to do to one path. A note that is not there, and a folder, have the empty text. */
export interface Change {
  kind: ChangeKind;
  path: string;
  before: string;
  after: string;
  /** These two are for a move alone. */
  movedTo?: string;
  stamp?: string;
}

export type Move = Required<Change> & { kind: "move" };

export type Route = Pick<Move, "path" | "movedTo">;

/** Where the moves of one write take a path. */
export function pathAfter(moves: Route[], path: string): string {
  const carrier = moves.find((move) => isAtOrUnder(path, move.path));
  return carrier ? carrier.movedTo + path.slice(carrier.path.length) : path;
}

export function isNoteChange<Some extends { kind: ChangeKind }>(
  change: Some,
): change is Some & { kind: NoteChangeKind } {
  return ["edit", "create", "delete"].includes(change.kind);
}

export function isMove<Some extends { kind: ChangeKind }>(change: Some): change is Some & { movedTo: string } {
  return change.kind === "move";
}

/** The files that a write is about, and the folders that it moves. Names in the trash are nobody's business. */
export function changedPaths(changes: Pick<Change, "kind" | "path" | "movedTo">[]): string[] {
  const paths = changes.flatMap((change) => {
    if (isMove(change)) return [change.movedTo, change.path];
    return isNoteChange(change) ? [change.path] : [];
  });
  return [...new Set(paths)].filter((path) => !isDotPath(path));
}

/** A change in bytes, as recovery needs it: at `start`, `removed` bytes give way to `inserted`. */
export interface Splice {
  kind: ChangeKind;
  path: string;
  movedTo?: string;
  start: number;
  removed: number;
  inserted: Buffer;
  /** For a move, its stamp. */
  revisionBefore: string;
  /** The whole note as it was, unless the change leaves all of that where it is. */
  original: Buffer | null;
  /** To recognise the change in a note that someone else has edited too. */
  hunks: Hunk[];
}

export function spliceOf(
  { kind, path, movedTo, hunks }: Pick<Splice, "kind" | "path" | "movedTo" | "hunks">,
  before: Buffer,
  after: Buffer,
): Splice {
  const start = commonPrefixLength(before, after);
  const room = Math.min(before.length, after.length) - start;
  let kept = 0;
  while (kept < room && before[before.length - 1 - kept] === after[after.length - 1 - kept]) kept++;
  return {
    kind,
    path,
    movedTo,
    hunks,
    start,
    removed: before.length - kept - start,
    inserted: after.subarray(start, after.length - kept),
    revisionBefore: revisionOf(before),
    original: start === before.length ? null : before,
  };
}
