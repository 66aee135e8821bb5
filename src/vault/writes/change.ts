import { commonPrefixLength, revisionOf, startsWithBytes } from "../store/note-bytes.js";

/** What a write is to do to one path. `before` is empty for a new note, and both are empty for a folder. */
export interface Change {
  kind: "edit" | "create" | "folder";
  path: string;
  before: Buffer;
  after: Buffer;
}

/** A change as the journal keeps it: only the part that differs. */
export interface RecordedChange {
  kind: Change["kind"];
  path: string;
  start: number;
  removed: Buffer;
  inserted: Buffer;
  revisionBefore: string;
  revisionAfter: string;
  /** The whole of `before`, unless the change leaves all of it where it was. */
  original: Buffer | null;
}

export function recordChange({ kind, path, before, after }: Change): RecordedChange {
  const start = commonPrefixLength(before, after);
  const room = Math.min(before.length, after.length) - start;
  let kept = 0;
  while (kept < room && before[before.length - 1 - kept] === after[after.length - 1 - kept]) kept++;
  return {
    kind,
    path,
    start,
    removed: before.subarray(start, before.length - kept),
    inserted: after.subarray(start, after.length - kept),
    revisionBefore: revisionOf(before),
    revisionAfter: revisionOf(after),
    original: start === before.length ? null : before,
  };
}

/** Where an interrupted change stands, judged from the file as it is now. */
export type Progress =
  | { state: "untouched" }
  /** Only our bytes differ from `before`, so it can be restored. */
  | { state: "written" | "torn"; before: Buffer; ours: Buffer }
  /** Someone else has changed the file too. */
  | { state: "edited"; holdsOurText: boolean };

export function judgeProgress(change: RecordedChange, current: Buffer | undefined): Progress {
  if (!current) return change.kind === "create" ? { state: "untouched" } : { state: "edited", holdsOurText: false };
  const before = change.original ?? current.subarray(0, change.start);
  if (revisionOf(before) !== change.revisionBefore) {
    return { state: "edited", holdsOurText: current.includes(change.inserted) };
  }
  if (change.kind === "edit" && current.equals(before)) return { state: "untouched" };
  const tail = before.subarray(change.start + change.removed.length);
  const after = Buffer.concat([before.subarray(0, change.start), change.inserted, tail]);
  if (current.equals(after)) return { state: "written", before, ours: after };
  if (isMix(current, before, after)) return { state: "torn", before, ours: current };
  const appendedSince = after.length >= before.length && after.length > 0 && startsWithBytes(current, after);
  if (appendedSince) return { state: "written", before, ours: after };
  const { inserted } = change;
  return { state: "edited", holdsOurText: occurrences(current, inserted) > occurrences(before, inserted) };
}

/** Some of the new bytes laid over the old. After a power cut, space that was added but never filled reads as zeros. */
function isMix(current: Buffer, before: Buffer, after: Buffer): boolean {
  const shortest = current.length === after.length ? after.length : before.length;
  if (current.length < shortest || current.length > Math.max(before.length, after.length)) return false;
  return current.every((byte, at) => byte === after[at] || byte === (before[at] ?? 0));
}

function occurrences(bytes: Buffer, part: Buffer): number {
  let count = 0;
  if (part.length === 0) return count;
  for (let at = bytes.indexOf(part); at !== -1; at = bytes.indexOf(part, at + part.length)) count++;
  return count;
}
