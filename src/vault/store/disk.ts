import { lstat, readdir } from "node:fs/promises";
import { join } from "node:path";
import { joinPath } from "../paths.js";
import { diskFailure, undefinedIfMissing } from "./failures.js";
import { findByInode, inodeOf } from "./identity.js";
import { locateOn } from "./locate.js";
import { moveEntry, moveStamp } from "./move.js";
import { readStoredFile } from "./read.js";
import { inspect, realPathOf } from "./real-paths.js";
import type { Store } from "./store.js";
import { createFile, createFolder, removeEmptyFolder, removeFile, rewriteFile } from "./write.js";

/** `root` is the vault's folder with symlinks resolved. */
export function diskStore(root: string): Store {
  const at = (path: string) => join(root, path);
  const refuseRead = (path: string) => (error: unknown) => {
    throw diskFailure(error, "read", path);
  };
  const kindOf = (entry: { isDirectory(): boolean }) => (entry.isDirectory() ? "folder" : "file");

  return {
    root,
    hasRealFolders: true,
    lateWriteMs: 0,
    locate: (path, isSeen = () => true) =>
      locateOn(
        { inspect: (some) => inspect(root, some, isSeen), namesIn: (folder) => readdir(at(folder)) },
        path,
      ).catch(refuseRead(path)),
    realPathOf: (path) => realPathOf(root, path),
    kindAt: (path) => lstat(at(path)).then(kindOf, undefinedIfMissing),
    async list(folder) {
      const entries = await readdir(at(folder), { withFileTypes: true }).catch(refuseRead(folder));
      return entries.map((entry) => ({ kind: kindOf(entry), path: joinPath(folder, entry.name) }));
    },
    read: (path) => readStoredFile(root, path),
    folderIdentity: (folder) => inodeOf(at(folder)),
    findFolder: (identity) => findByInode(root, "", identity),
    create: (path, bytes) => createFile(at(path), bytes),
    rewrite: (path, change) => rewriteFile(at(path), change),
    remove: (path, expected) => removeFile(at(path), expected),
    createFolder: (path) => createFolder(at(path)),
    removeEmptyFolder: (path) => removeEmptyFolder(at(path)),
    moveStamp: (path) => moveStamp(root, path),
    move: async (from, to, stamp) =>
      stamp === undefined || (await moveStamp(root, from)) === stamp ? moveEntry(root, from, to) : "changed",
    // A rename cannot be half done.
    dropHalfMove: async () => {},
  };
}
