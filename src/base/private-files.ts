import { existsSync, mkdirSync, writeFileSync } from "node:fs";
import { dirname } from "node:path";

/** Creates the file, and its folders, for the owner alone. The umask stays as it is, since notes are created under it. */
export function ensurePrivateFile(file: string): void {
  // Opening and closing a database file that is in use would drop this process's locks on it.
  if (existsSync(file)) return;
  mkdirSync(dirname(file), { recursive: true, mode: 0o700 });
  writeFileSync(file, "", { flag: "a", mode: 0o600 });
}
