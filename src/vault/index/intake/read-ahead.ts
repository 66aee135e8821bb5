import { on } from "node:events";
import { setImmediate as letQueriesIn } from "node:timers/promises";
import { startThread } from "../start-thread.js";
import { readVersion, stampAt, typeAt } from "./disk-entries.js";
import type { ReadAhead } from "./reader.js";
import type { Scanner, Version } from "./scanner.js";

const BATCH = 250;
/** Enough for the reader to go on working while the word lists are merged. */
const BATCHES_AHEAD = 6;

/** Has a second thread read and parse the files, which is half the work, while this one stores them. */
export async function readAhead(root: string, ...[paths, take]: Parameters<Scanner["read"]>): Promise<void> {
  const batchAt = (at: number) => paths.slice(at * BATCH, (at + 1) * BATCH);
  const reader = startThread("intake/reader", root);
  const replies = on(reader, "message");
  try {
    for (let at = 0, asked = 0; at * BATCH < paths.length; at++) {
      while (asked <= at + BATCHES_AHEAD) reader.postMessage(batchAt(asked++));
      const [read]: [ReadAhead[]] = (await replies.next()).value;
      const byPath = new Map(read.map((version) => [version.path, version]));
      await take(batchAt(at), (path) => ifCurrent(root, byPath.get(path)) ?? readVersion(root, path));
      await letQueriesIn();
    }
  } finally {
    await reader.terminate();
  }
}

/**
 * The file may have been saved since, and its newer text stored already. Or its folder was renamed, which leaves the
 * stamp as it was, and the old path still leads there through a symlink or in another letter case.
 */
function ifCurrent(root: string, read: ReadAhead | undefined): Version | undefined {
  if (!read || read.stamp !== stampAt(root, read.path) || read.type !== typeAt(root, read.path)) return undefined;
  const { revision, digest, ...version } = read;
  return { ...version, content: { revision, digest: () => digest } };
}
