import { lstatSync, realpathSync, renameSync } from "node:fs";
import { dirname, join } from "node:path";
import { syncFolder } from "../../base/sync.js";
import { diskFailure, isMissing } from "./failures.js";
import type { WriteOutcome } from "./store.js";
import { createFolder } from "./write.js";

/**
 * What a file or folder is known by after a move, which changes none of it. Absent unless something is there under
 * just this spelling, and not behind a symlink.
 */
export async function moveStamp(root: string, path: string): Promise<string | undefined> {
  const file = join(root, path);
  try {
    if (realpathSync.native(file) !== file) return undefined;
    const stats = lstatSync(file);
    return stats.isDirectory() ? `folder ${stats.ino}` : `${stats.size} ${stats.mtimeMs}`;
  } catch (error) {
    if (isMissing(error)) return undefined;
    throw diskFailure(error, "read", path);
  }
}

/** Never replaces anything. A rename keeps the bytes, times, mode and owner, and cannot be half done. */
export async function moveEntry(root: string, from: string, to: string): Promise<WriteOutcome> {
  const [source, target] = [join(root, from), join(root, to)];
  await createFolder(dirname(target));
  // Synchronous from the check to the rename, since Node has no rename that refuses to replace.
  const [moving, inTheWay] = [source, target].map((file) => lstatSync(file, { throwIfNoEntry: false }));
  const isRespelling = inTheWay?.ino === moving?.ino && inTheWay && realpathSync.native(target) === source;
  if (!moving || (inTheWay && !isRespelling)) return "changed";
  renameSync(source, target);
  await Promise.all([...new Set([dirname(source), dirname(target)])].map(syncFolder));
  return "written";
}
