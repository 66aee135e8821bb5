import { on } from "node:events";
import { setImmediate as letQueriesIn } from "node:timers/promises";
import { folderOf } from "../../paths.js";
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
  const isInReach = reachChecker(root);
  try {
    for (let at = 0, asked = 0; at * BATCH < paths.length; at++) {
      while (asked <= at + BATCHES_AHEAD) reader.postMessage(batchAt(asked++));
      const [read]: [ReadAhead[]] = (await replies.next()).value;
      const byPath = new Map(read.map((version) => [version.path, version]));
      const ahead = (path: string) => (isInReach(folderOf(path)) ? ifCurrent(root, byPath.get(path)) : undefined);
      await take(batchAt(at), (path) => ahead(path) ?? readVersion(root, path));
      await letQueriesIn();
    }
  } finally {
    await reader.terminate();
  }
}

/** The file may have been saved since, and its newer text stored already. */
function ifCurrent(root: string, read: ReadAhead | undefined): Version | undefined {
  if (!read || read.stamp !== stampAt(root, read.path)) return undefined;
  const { revision, digest, ...version } = read;
  return { ...version, content: { revision, digest: () => digest } };
}

/**
 * Renaming a folder leaves its files' stamps as they were, and the old path may still lead there, through a symlink or
 * in another letter case. An answer is kept until this thread next waits, which it does after each transaction.
 */
function reachChecker(root: string): (folder: string) => boolean {
  const known = new Map<string, boolean>();
  return (folder) => {
    if (known.size === 0) queueMicrotask(() => known.clear());
    if (!known.has(folder)) known.set(folder, typeAt(root, folder) === "folder");
    return known.get(folder) as boolean;
  };
}
