import { revisionOf, startsWithBytes } from "../store/note-bytes.js";
import type { Splice } from "./change.js";

/** Where an interrupted change to a note stands, judged from the file as it is now. */
export type Progress =
  | { state: "untouched" }
  /** Only our bytes differ from `before`, so it can be restored. `ours` is absent for a note that we deleted. */
  | { state: "written" | "torn"; before: Buffer; ours?: Buffer }
  /** Someone else has changed the file too. */
  | { state: "edited"; holdsOurText: boolean };

export function hasLanded(progress: Progress): boolean {
  return progress.state === "written" || (progress.state === "edited" && progress.holdsOurText);
}

export function judgeProgress(splice: Splice, current: Buffer | undefined): Progress {
  const { kind, start, removed, inserted, original } = splice;
  if (!current) {
    if (kind === "delete") return { state: "written", before: original ?? Buffer.alloc(0) };
    return kind === "create" ? { state: "untouched" } : { state: "edited", holdsOurText: false };
  }
  const before = original ?? current.subarray(0, start);
  if (revisionOf(before) !== splice.revisionBefore)
    return { state: "edited", holdsOurText: current.includes(inserted) };
  if (kind !== "create" && current.equals(before)) return { state: "untouched" };
  const after = Buffer.concat([before.subarray(0, start), inserted, before.subarray(start + removed)]);
  if (kind !== "delete" && current.equals(after)) return { state: "written", before, ours: after };
  if (isMix(current, before, after)) return { state: "torn", before, ours: current };
  const appendedSince = after.length >= before.length && after.length > 0 && startsWithBytes(current, after);
  if (appendedSince) return { state: "written", before, ours: after };
  return { state: "edited", holdsOurText: occurrences(current, inserted) > occurrences(before, inserted) };
}

/** Some of the new bytes laid over the old. After a power cut, space that was added but never filled reads as zeros. */
function isMix(current: Buffer, before: Buffer, after: Buffer): boolean {
  const lengths = [before.length, after.length];
  if (current.length < Math.min(...lengths) || current.length > Math.max(...lengths)) return false;
  return current.every((byte, at) => byte === after[at] || byte === (before[at] ?? 0));
}

function occurrences(bytes: Buffer, part: Buffer): number {
  let count = 0;
  if (part.length === 0) return count;
  for (let at = bytes.indexOf(part); at !== -1; at = bytes.indexOf(part, at + part.length)) count++;
  return count;
}
