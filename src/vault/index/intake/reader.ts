// The thread behind read-ahead.ts. It answers each list of paths with what it made of those files.
import { parentPort, workerData } from "node:worker_threads";
import type { Digest } from "./digest.js";
import { readVersion } from "./disk-entries.js";
import type { Version } from "./scanner.js";

export type ReadAhead = Omit<Version, "content"> & { revision: string; digest: Digest };

/** Larger notes are left to the index's thread, which holds only one at a time. */
const MAX_BYTES = 64 * 1024;

function read(path: string): ReadAhead[] {
  const found = readVersion(workerData, path, MAX_BYTES);
  if (!found?.content) return [];
  const { content, ...version } = found;
  const digest = content.digest();
  // A small Buffer is a view of a shared pool, all of which would be copied with it.
  return [{ ...version, revision: content.revision, digest: { ...digest, text: new Uint8Array(digest.text) } }];
}

parentPort?.on("message", (paths: string[]) => parentPort?.postMessage(paths.flatMap(read)));
