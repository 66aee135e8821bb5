import type { Hunk } from "../hunks/hunk.js";
import { commonPrefixLength, revisionOf } from "../store/note-bytes.js";

export type NoteChangeKind = "edit" | "create" | "delete";
export type ChangeKind = NoteChangeKind | "create-folder" | "delete-folder";

/** What a write is to do to one path. A note that is not there, and a folder, have the empty text. */
export interface Change {
  kind: ChangeKind;
  path: string;
  before: string;
  after: string;
}

export function isNoteChange<Some extends { kind: ChangeKind }>(
  change: Some,
): change is Some & { kind: NoteChangeKind } {
  return !change.kind.endsWith("-folder");
}

/** A change in bytes, as recovery needs it: at `start`, `removed` bytes give way to `inserted`. */
export interface Splice {
  kind: ChangeKind;
  path: string;
  start: number;
  removed: number;
  inserted: Buffer;
  revisionBefore: string;
  /** The whole note as it was, unless the change leaves all of that where it is. */
  original: Buffer | null;
  /** To recognise the change in a note that someone else has edited too. */
  hunks: Hunk[];
}

export function spliceOf(
  { kind, path, hunks }: Pick<Splice, "kind" | "path" | "hunks">,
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
    hunks,
    start,
    removed: before.length - kept - start,
    inserted: after.subarray(start, after.length - kept),
    revisionBefore: revisionOf(before),
    original: start === before.length ? null : before,
  };
}
