import { stat } from "node:fs/promises";
import { join } from "node:path";
import type { Log } from "../../base/log.js";
import { isAtOrUnder } from "../area.js";
import { undefinedIfMissing } from "../store/failures.js";
import { moveEntry, moveStamp } from "../store/move.js";
import { readStoredFile } from "../store/read.js";
import { createFile, removeEmptyFolder, removeFile, rewriteFile } from "../store/write.js";
import { isMove, isNoteChange, type Splice } from "./change.js";
import type { Ending, Journal, PendingWrite } from "./journal.js";
import { hasLanded, judgeMove, judgeProgress, type Progress } from "./progress.js";
import type { WriteLog } from "./write-log.js";

export async function progressOf(root: string, splice: Splice): Promise<Progress> {
  if (isNoteChange(splice)) return judgeProgress(splice, (await readStoredFile(root, splice.path))?.bytes);
  if (isMove(splice)) {
    return judgeMove(splice, await moveStamp(root, splice.path), await moveStamp(root, splice.movedTo));
  }
  // Deleting a folder is only ever tidying up, so it cannot fall short.
  const isDone = splice.kind === "delete-folder" || (await stat(join(root, splice.path)).catch(undefinedIfMissing));
  return isDone ? { state: "written", before: Buffer.alloc(0) } : { state: "untouched" };
}

/** Takes back whatever is ours alone. Returns false if a note that someone else has edited had to stay as it is. */
export async function rollBack(root: string, splices: Splice[]): Promise<boolean> {
  let complete = true;
  for (const splice of (await begun(root, splices)).toReversed()) {
    if (splice.kind === "create-folder") await removeEmptyFolder(join(root, splice.path));
    if (isMove(splice)) complete = (await moveEntry(root, splice.movedTo, splice.path)) === "written" && complete;
    if (isNoteChange(splice)) complete = (await restore(root, splice)) && complete;
  }
  return complete;
}

/** Leaves out each move that is not made, and with it the edits of what it would have moved. */
async function begun(root: string, splices: Splice[]): Promise<Splice[]> {
  const unmade: (Splice & { movedTo: string })[] = [];
  for (const move of splices.filter(isMove)) {
    if ((await progressOf(root, move)).state === "untouched") unmade.push(move);
  }
  return splices.filter((splice) => !unmade.some((move) => move === splice || isAtOrUnder(splice.path, move.movedTo)));
}

async function restore(root: string, splice: Splice): Promise<boolean> {
  const progress = await progressOf(root, splice);
  if (progress.state === "untouched") return true;
  if (progress.state === "edited") return false;
  const { before, ours } = progress;
  const file = join(root, splice.path);
  if (!ours) return (await createFile(file, before)) === "written";
  if (splice.kind === "create") return (await removeFile(file, ours)) === "written";
  return (await rewriteFile(file, { before: ours, after: before, allowAppended: true })) === "written";
}

export interface RecoveryParts {
  journal: Journal;
  writeLog: WriteLog;
  reachVault(root: string): Promise<string>;
  log: Log;
}

/**
 * Ends every write that a crash left pending: one that reached all its notes stands, any other is taken back, and the
 * write log learns which. Call it under the lock. Returns those that must wait, such as for an unmounted vault.
 */
export async function settlePending({ journal, writeLog, reachVault, log }: RecoveryParts): Promise<PendingWrite[]> {
  const waiting: PendingWrite[] = [];
  for (const write of journal.pending()) {
    try {
      await reachVault(write.root);
      const ending = await settle(write, writeLog);
      journal.end(write.id, ending);
      log.warn({ writeId: write.id, ...ending }, "settled an interrupted write");
    } catch (error) {
      log.error({ writeId: write.id, err: error }, "could not settle an interrupted write yet");
      waiting.push(write);
    }
  }
  return waiting;
}

async function settle({ id, startedAt, root, record, splices }: PendingWrite, writeLog: WriteLog): Promise<Ending> {
  const progress = await Promise.all(splices.map((splice) => progressOf(root, splice)));
  const logged = await writeLog.recall(id, startedAt);
  const made = logged ?? progress.every(hasLanded);
  const untangled = made ? progress.every(({ state }) => state === "written") : await rollBack(root, splices);
  if (logged === undefined && record !== null) await writeLog.add(record, made);
  return { made, keepSplices: !untangled };
}
