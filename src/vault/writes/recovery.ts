import type { Log } from "../../base/log.js";
import { isAtOrUnder } from "../area.js";
import type { Store } from "../store/store.js";
import { isMove, isNoteChange, type Splice } from "./change.js";
import type { Ending, Journal, PendingWrite } from "./journal.js";
import { hasLanded, judgeMove, judgeProgress, type Progress } from "./progress.js";
import type { WriteLog } from "./write-log.js";

export async function progressOf(store: Store, splice: Splice): Promise<Progress> {
  if (isNoteChange(splice)) return judgeProgress(splice, (await store.read(splice.path))?.bytes);
  if (isMove(splice)) {
    return judgeMove(splice, await store.moveStamp(splice.path), await store.moveStamp(splice.movedTo));
  }
  // Deleting a folder is only ever tidying up, so it cannot fall short.
  const isDone = splice.kind === "delete-folder" || (await store.kindAt(splice.path));
  return isDone ? { state: "written", before: Buffer.alloc(0) } : { state: "untouched" };
}

/** Takes back whatever is ours alone. Returns false if a note that someone else has edited had to stay as it is. */
export async function rollBack(store: Store, splices: Splice[]): Promise<boolean> {
  let complete = true;
  for (const splice of (await begun(store, splices)).toReversed()) {
    if (splice.kind === "create-folder") await store.removeEmptyFolder(splice.path);
    if (isMove(splice)) complete = (await store.move(splice.movedTo, splice.path)) === "written" && complete;
    if (isNoteChange(splice)) complete = (await restore(store, splice)) && complete;
  }
  return complete;
}

/** Leaves out each move that is not made, and with it the edits of what it would have moved. */
async function begun(store: Store, splices: Splice[]): Promise<Splice[]> {
  const unmade: (Splice & { movedTo: string })[] = [];
  for (const move of splices.filter(isMove)) {
    if ((await progressOf(store, move)).state !== "untouched") continue;
    await store.dropHalfMove(move.path, move.movedTo, move.revisionBefore);
    unmade.push(move);
  }
  return splices.filter((splice) => !unmade.some((move) => move === splice || isAtOrUnder(splice.path, move.movedTo)));
}

async function restore(store: Store, splice: Splice): Promise<boolean> {
  const progress = await progressOf(store, splice);
  if (progress.state === "untouched") return true;
  if (progress.state === "edited") return false;
  const { before, ours } = progress;
  if (!ours) return (await store.create(splice.path, before)) === "written";
  if (splice.kind === "create") return (await store.remove(splice.path, ours)) === "written";
  return (await store.rewrite(splice.path, { before: ours, after: before, allowAppended: true })) === "written";
}

export interface RecoveryParts {
  journal: Journal;
  writeLog: WriteLog;
  reachStore(root: string): Promise<Store>;
  log: Log;
}

/**
 * Ends every write that a crash left pending: one that reached all its notes stands, any other is taken back, and the
 * write log learns which. Call it under the lock. Returns those that must wait, such as for an unmounted vault.
 */
export async function settlePending({ journal, writeLog, reachStore, log }: RecoveryParts): Promise<PendingWrite[]> {
  const waiting: PendingWrite[] = [];
  for (const write of journal.pending()) {
    try {
      const ending = await settle(write, await reachStore(write.root), writeLog);
      if (!ending) {
        waiting.push(write);
        continue;
      }
      journal.end(write.id, ending);
      log.warn({ writeId: write.id, ...ending }, "settled an interrupted write");
    } catch (error) {
      log.error({ writeId: write.id, err: error }, "could not settle an interrupted write yet");
      waiting.push(write);
    }
  }
  return waiting;
}

/** Gives nothing while a change that is missing may yet arrive. */
async function settle(write: PendingWrite, store: Store, writeLog: WriteLog): Promise<Ending | undefined> {
  const { id, startedAt, record, splices } = write;
  const progress = await Promise.all(splices.map((splice) => progressOf(store, splice)));
  const logged = await writeLog.recall(id, startedAt);
  const made = logged ?? progress.every(hasLanded);
  if (!made && Date.now() < (write.inDoubtUntil ?? 0)) return undefined;
  const untangled = made ? progress.every(({ state }) => state === "written") : await rollBack(store, splices);
  if (logged === undefined && record !== null) await writeLog.add(record, made);
  return { made, keepSplices: !untangled };
}
