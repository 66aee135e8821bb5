import { diskFailure } from "../store/failures.js";
import { revisionOf } from "../store/note-bytes.js";
import type { Store, WriteOutcome } from "../store/store.js";
import { type Change, type Splice, spliceOf } from "./change.js";
import { type StoredChange, withHunks } from "./history.js";
import { hasLanded } from "./progress.js";
import { progressOf } from "./recovery.js";

/** Most of an edit's time is the wait for the disk, which this many can share. */
const EDITS_AT_ONCE = 32;

/** One change in the three forms that a write needs: for the store, for recovery and for the history. */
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

/** Stops at the first change that fails or comes too late. `touched` gets those that may have left a trace. */
export async function applyAll(
  store: Store,
  changes: PreparedChange[],
  allowAppended: boolean,
  touched: Set<PreparedChange>,
): Promise<void> {
  // Where a change can be left in doubt, there is never more than one.
  const most = store.lateWriteMs === 0 ? EDITS_AT_ONCE : 1;
  for (let start = 0; start < changes.length && touched.size === start; ) {
    const next = changes.slice(start, start + most);
    const other = next.findIndex(({ splice }) => splice.kind !== "edit");
    const batch = other < 0 ? next : next.slice(0, other || 1);
    const outcomes = await Promise.allSettled(
      batch.map(async (change) => {
        touched.add(change);
        if (!(await apply(store, change, allowAppended))) touched.delete(change);
      }),
    );
    for (const outcome of outcomes) if (outcome.status === "rejected") throw outcome.reason;
    start += batch.length;
  }
}

/** Returns false if another program got there first, so that the note has none of our text. */
export async function apply(store: Store, change: PreparedChange, allowAppended: boolean): Promise<boolean> {
  try {
    const outcome = await toStore(store, change, allowAppended);
    return outcome === "replaced" ? hasLanded(await progressOf(store, change.splice)) : outcome === "written";
  } catch (error) {
    throw diskFailure(error, "write", change.splice.path);
  }
}

async function toStore(
  store: Store,
  { splice, before, after }: PreparedChange,
  allowAppended: boolean,
): Promise<WriteOutcome> {
  const { path } = splice;
  switch (splice.kind) {
    case "move":
      return store.move(path, splice.movedTo as string, splice.revisionBefore);
    case "edit":
      return store.rewrite(path, { before, after, allowAppended });
    case "create":
      return store.create(path, after);
    case "delete":
      return store.remove(path, before);
    case "create-folder":
      return store.createFolder(path).then(() => "written");
    case "delete-folder":
      return store.removeEmptyFolder(path).then(() => "written");
  }
}
