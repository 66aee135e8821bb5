import { join } from "node:path";
import { diskFailure } from "../store/failures.js";
import { moveEntry, moveStamp } from "../store/move.js";
import { revisionOf } from "../store/note-bytes.js";
import {
  createFile,
  createFolder,
  removeEmptyFolder,
  removeFile,
  rewriteFile,
  type WriteOutcome,
} from "../store/write.js";
import { type Change, type Splice, spliceOf } from "./change.js";
import { type StoredChange, withHunks } from "./history.js";
import { hasLanded } from "./progress.js";
import { progressOf } from "./recovery.js";

/** One change in the three forms that a write needs: for the disk, for recovery and for the history. */
export interface PreparedChange {
  before: Buffer;
  after: Buffer;
  splice: Splice;
  stored: StoredChange;
}

export function prepare(change: Change): PreparedChange {
  const [before, after] = [Buffer.from(change.before), Buffer.from(change.after)];
  const stored = { ...withHunks(change), revisionAfter: change.stamp ?? revisionOf(after) };
  const splice = spliceOf(stored, before, after);
  return { before, after, splice: { ...splice, revisionBefore: change.stamp ?? splice.revisionBefore }, stored };
}

/** Returns false if another program got there first, so that the note has none of our text. */
export async function apply(root: string, change: PreparedChange, allowAppended: boolean): Promise<boolean> {
  try {
    const outcome = await toDisk(root, change, allowAppended);
    return outcome === "replaced" ? hasLanded(await progressOf(root, change.splice)) : outcome === "written";
  } catch (error) {
    throw diskFailure(error, "write", change.splice.path);
  }
}

async function toDisk(
  root: string,
  { splice, before, after }: PreparedChange,
  allowAppended: boolean,
): Promise<WriteOutcome> {
  const file = join(root, splice.path);
  switch (splice.kind) {
    case "move":
      if ((await moveStamp(root, splice.path)) !== splice.revisionBefore) return "changed";
      return moveEntry(root, splice.path, splice.movedTo as string);
    case "edit":
      return rewriteFile(file, { before, after, allowAppended });
    case "create":
      return createFile(file, after);
    case "delete":
      return removeFile(file, before);
    case "create-folder":
      return createFolder(file).then(() => "written");
    case "delete-folder":
      return removeEmptyFolder(file).then(() => "written");
  }
}
