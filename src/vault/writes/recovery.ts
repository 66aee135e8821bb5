import { stat } from "node:fs/promises";
import { join } from "node:path";
import type { Log } from "../../base/log.js";
import { undefinedIfMissing } from "../store/failures.js";
import { reachRoot } from "../store/locate.js";
import { readStoredFile } from "../store/read.js";
import { removeFile, rewriteFile } from "../store/write.js";
import { judgeProgress, type Progress, type RecordedChange } from "./change.js";
import type { Journal, JournalEntry } from "./journal.js";
import type { WriteLog } from "./write-log.js";

export async function progressOf(root: string, change: RecordedChange): Promise<Progress> {
  if (change.kind !== "folder") return judgeProgress(change, (await readStoredFile(root, change.path))?.bytes);
  const exists = await stat(join(await reachRoot(root), change.path)).catch(undefinedIfMissing);
  return exists ? { state: "edited", holdsOurText: true } : { state: "untouched" };
}

export function hasLanded(progress: Progress): boolean {
  return progress.state === "written" || (progress.state === "edited" && progress.holdsOurText);
}

/** Takes back whatever is ours alone. Returns false if a note that someone else has edited had to stay as it is. */
export async function rollBack(root: string, changes: RecordedChange[]): Promise<boolean> {
  let complete = true;
  for (const change of changes) complete = (await restore(root, change)) && complete;
  return complete;
}

async function restore(root: string, change: RecordedChange): Promise<boolean> {
  const progress = await progressOf(root, change);
  if (progress.state === "untouched") return true;
  if (progress.state === "edited") return false;
  const file = join(root, change.path);
  const versions = { before: progress.ours, after: progress.before, allowAppended: true };
  if ((await rewriteFile(file, versions)) !== "written") return false;
  if (change.kind === "create" && (await stat(file)).size === 0) await removeFile(file);
  return true;
}

/**
 * Ends every write that a crash left pending: one that reached all its notes stands, any other is taken back, and the
 * write log learns which. Call it under the lock. Returns those that must wait, such as for an unmounted vault.
 */
export async function settlePending(journal: Journal, writeLog: WriteLog, log: Log): Promise<JournalEntry[]> {
  const waiting: JournalEntry[] = [];
  for (const entry of journal.pending()) {
    try {
      const ending = await settle(entry, writeLog);
      journal.finish(entry.id, ending);
      log.warn({ writeId: entry.id, ...ending }, "settled an interrupted write");
    } catch (error) {
      log.error({ writeId: entry.id, err: error }, "could not settle an interrupted write yet");
      waiting.push(entry);
    }
  }
  return waiting;
}

async function settle({ id, startedAt, root, record, changes }: JournalEntry, writeLog: WriteLog) {
  const progress = await Promise.all(changes.map((change) => progressOf(root, change)));
  const logged = await writeLog.recall(id, startedAt);
  const made = logged ?? progress.every(hasLanded);
  const untangled = made ? progress.every(({ state }) => state === "written") : await rollBack(root, changes);
  if (logged === undefined && record !== null) await writeLog.add(record, made);
  return { made, keepOriginals: !untangled };
}
