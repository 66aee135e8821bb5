import { revertHunks } from "../hunks/revert.js";
import { revisionOf } from "../store/note-bytes.js";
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

/** From the stamps of what is at each end now. A program that had the file open may have saved it to its old place. */
export function judgeMove({ revisionBefore }: Splice, atSource?: string, atTarget?: string): Progress {
  if (atSource !== undefined && (atTarget === undefined || atSource === revisionBefore)) return { state: "untouched" };
  if (atSource === undefined && atTarget !== undefined) return { state: "written", before: Buffer.alloc(0) };
  return { state: "edited", holdsOurText: atTarget !== undefined };
}

export function judgeProgress(splice: Splice, current: Buffer | undefined): Progress {
  const { kind, start, removed, inserted, original, hunks } = splice;
  if (!current) {
    if (kind === "delete") return { state: "written", before: original ?? Buffer.alloc(0) };
    return kind === "create" ? { state: "untouched" } : { state: "edited", holdsOurText: false };
  }
  const edited = (): Progress => ({
    state: "edited",
    holdsOurText: kind !== "delete" && revertHunks(current.toString(), hunks, { unchanged: false }) !== undefined,
  });
  const before = original ?? current.subarray(0, start);
  if (revisionOf(before) !== splice.revisionBefore) return edited();
  const after = Buffer.concat([before.subarray(0, start), inserted, before.subarray(start + removed)]);
  // What lies beyond both versions was appended by another program since, and a restore keeps it.
  const ours = current.subarray(0, Math.max(before.length, after.length));
  if (kind !== "create" && ours.equals(before)) return { state: "untouched" };
  if (kind !== "delete" && ours.equals(after)) return { state: "written", before, ours };
  return isMix(ours, before, after) ? { state: "torn", before, ours } : edited();
}

/** Some of the new bytes laid over the old. After a power cut, space that was added but never filled reads as zeros. */
function isMix(current: Buffer, before: Buffer, after: Buffer): boolean {
  if (current.length < Math.min(before.length, after.length)) return false;
  return current.every((byte, at) => byte === after[at] || byte === (before[at] ?? 0));
}
