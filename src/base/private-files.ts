import { existsSync, linkSync, mkdirSync, renameSync, rmSync, writeFileSync } from "node:fs";
import { dirname } from "node:path";
import { errorCode } from "./errors.js";

/** Creates the file, and its folders, for the owner alone. The umask stays as it is, since notes are created under it. */
export function ensurePrivateFile(file: string): void {
  // Opening and closing a database file that is in use would drop this process's locks on it.
  if (existsSync(file)) return;
  mkdirSync(dirname(file), { recursive: true, mode: 0o700 });
  writeFileSync(file, "", { flag: "a", mode: 0o600 });
}

/**
 * Gives a private file its name only once `fill` has finished it, so nobody sees half of it. Without `replace`, the
 * first of several processes wins and the others leave its file alone.
 */
export function placePrivateFile(file: string, fill: (draft: string) => void, { replace = false } = {}): void {
  const draft = `${file}.${process.pid}`;
  ensurePrivateFile(draft);
  try {
    fill(draft);
    (replace ? renameSync : linkSync)(draft, file);
  } catch (error) {
    if (errorCode(error) !== "EEXIST") throw error;
  } finally {
    rmSync(draft, { force: true });
  }
}
