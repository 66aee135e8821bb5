import type { Log } from "../../base/log.js";
import { isAtOrUnder } from "../area.js";
import { InDoubtError } from "../errors.js";
import type { Store } from "../store/store.js";
import { isMove, isNoteChange, type Splice } from "./change.js";
import type { Ending, Journal, PendingWrite } from "./journal.js";
import { hasLanded, judgeMove, judgeProgress, type Progress } from "./progress.js";
import type { WriteLog } from "./write-log.js";

/** A note that a write left half made was saved within this time of the write's start. */
const LONGEST_WRITE_MS = 10_000;

/** `startedAt` is given for a write that has been left alone since it was interrupted. */
export async function progressOf(store: Store, splice: Splice, startedAt = Infinity): Promise<Progress> {
  if (isNoteChange(splice)) {
    const file = await store.read(splice.path);
    const progress = judgeProgress(splice, file?.bytes);
    // An empty note, or a list item just begun, looks like the first bytes of ours. Only its time tells them apart.
    const isTheirs = splice.original === null && Number(file?.modified) > startedAt + LONGEST_WRITE_MS;
    return progress.state === "torn" && isTheirs ? { state: "edited", holdsOurText: false } : progress;
  }
  if (isMove(splice)) {
    return judgeMove(splice, await store.moveStamp(splice.path), await store.moveStamp(splice.movedTo));
  }
  // Deleting a folder is only ever tidying up, so it cannot fall short.
  const isDone = splice.kind === "delete-folder" || (await store.kindAt(splice.path));
  return isDone ? { state: "written", before: Buffer.alloc(0) } : { state: "untouched" };
}

/** Takes back whatever is ours alone. Returns false if a note that someone else has edited had to stay as it is. */
export async function rollBack(store: Store, splices: Splice[], startedAt?: number): Promise<boolean> {
  let complete = true;
  for (const splice of (await begun(store, splices)).toReversed()) {
    if (splice.kind === "create-folder") await store.removeEmptyFolder(splice.path);
    if (isMove(splice)) complete = (await store.move(splice.movedTo, splice.path)) === "written" && complete;
    if (isNoteChange(splice)) complete = (await restore(store, splice, startedAt)) && complete;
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

async function restore(store: Store, splice: Splice, startedAt?: number): Promise<boolean> {
  const progress = await progressOf(store, splice, startedAt);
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
      const store = await reachStore(write.root);
      const ending = await settle(write, store, writeLog).catch((error) => {
        if (!(error instanceof InDoubtError)) throw error;
        journal.doubt(write.id, Date.now() + store.lateWriteMs);
      });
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
  const progress = await Promise.all(splices.map((splice) => progressOf(store, splice, startedAt)));
  const logged = await writeLog.recall(id, startedAt);
  const made = logged ?? progress.every(hasLanded);
  if (!made && Date.now() < (write.inDoubtUntil ?? 0)) return undefined;
  const untangled = made
    ? progress.every(({ state }) => state === "written")
    : await rollBack(store, splices, startedAt);
  if (logged === undefined && record !== null) await writeLog.add(record, made);
  return { made, keepSplices: !untangled };
}
