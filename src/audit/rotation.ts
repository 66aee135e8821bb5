import { readdir, rename, rm, stat } from "node:fs/promises";
import { basename, dirname, join } from "node:path";
import { DAY } from "../base/durations.js";

export const ROTATE_AT_BYTES = 10 * 1024 * 1024;
const FILES_KEPT = 10;
/** However many files that takes, so that a client cannot bury what it did under refused calls. */
const ALWAYS_KEPT_MS = 7 * DAY;

/** The earlier files of a log, newest first. */
export async function rotatedFiles(path: string): Promise<string[]> {
  const prefix = `${basename(path)}.`;
  const names = (await readdir(dirname(path))).filter(
    (name) => name.startsWith(prefix) && /^\d{8}T\d{9}Z-\d+$/.test(name.slice(prefix.length)),
  );
  return names
    .sort()
    .reverse()
    .map((name) => join(dirname(path), name));
}

/** Each file gets a name of its own, so two processes that rotate at once overwrite nothing. */
export async function rotate(path: string): Promise<void> {
  await rename(path, `${path}.${new Date().toISOString().replace(/[-:.]/g, "")}-${process.pid}`);
  for (const file of (await rotatedFiles(path)).slice(FILES_KEPT)) {
    if ((await stat(file)).mtimeMs < Date.now() - ALWAYS_KEPT_MS) await rm(file, { force: true });
  }
}
