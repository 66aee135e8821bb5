import { constants, lstatSync, readFileSync } from "node:fs";
import { readFile } from "node:fs/promises";
import { join } from "node:path";
import { diskFailure, isMissing } from "./failures.js";
import { checkNoteSize } from "./note-bytes.js";
import { reachRoot } from "./real-paths.js";
import type { StoredFile } from "./store.js";

/** For a path that was checked a moment ago: a symlink or pipe put there since is neither followed nor waited on. */
export const OPEN_PLAIN_FILE = constants.O_NOFOLLOW | constants.O_NONBLOCK;

// Node takes numeric flags here, although its types list only the lettered ones.
export const READ_PLAIN_FILE = { flag: (constants.O_RDONLY | OPEN_PLAIN_FILE) as unknown as string };

/** File systems with coarse clocks can give two saves this close together the same times. */
export const CLOCK_GRAIN_MS = 2000;

export async function readStoredFile(root: string, path: string): Promise<StoredFile | undefined> {
  try {
    const file = join(root, path);
    const { size, blocks, mtime } = lstatSync(file);
    checkNoteSize(path, size);
    // A file that iCloud or OneDrive has evicted takes up no space, and reading it waits for a download.
    const isLocal = blocks > 0 || size === 0;
    return {
      bytes: isLocal ? readFileSync(file, READ_PLAIN_FILE) : await readFile(file, READ_PLAIN_FILE),
      modified: mtime,
    };
  } catch (error) {
    if (!isMissing(error)) throw diskFailure(error, "read", path);
    await reachRoot(root);
    return undefined;
  }
}
