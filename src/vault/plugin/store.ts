import { isUtf8 } from "node:buffer";
import { InDoubtError, VaultError } from "../errors.js";
import { foldName, isCanvasPath, isDotPath, isNotePath } from "../paths.js";
import { MAX_NOTE_BYTES, revisionOf, startsWithBytes } from "../store/note-bytes.js";
import type { Rewrite, Store, WriteOutcome } from "../store/store.js";
import { UnansweredError } from "./faults.js";
import type { PluginFiles } from "./files.js";
import { type ListFolder, listedFolders } from "./folders.js";

/** A file that moves passes through memory. */
const MAX_MOVED_BYTES = 100 * 1024 * 1024;
const BOM = Buffer.from("\uFEFF");
const PLACEHOLDER = ".vaultgate-new-folder";

export interface PluginPlace {
  root: string;
  files: PluginFiles;
  lateWriteMs: number;
}

/** The plugin has no conditional write, so each change reads the file again just before it is sent. */
export function pluginStore({ root, files, lateWriteMs }: PluginPlace, list: ListFolder = files.list): Store {
  const folders = listedFolders(list);
  let isVersionChecked = false;
  const bytesAt = (path: string) => files.read(path, MAX_MOVED_BYTES);
  const holds = async (path: string, bytes: Buffer) => (await bytesAt(path))?.equals(bytes) ?? false;

  /** A change that got no answer is never sent again. Either it shows, or it is left to recovery. */
  async function sendOnce(change: () => Promise<void>, shows: () => Promise<boolean>): Promise<void> {
    if (!isVersionChecked) await files.checkVersion();
    isVersionChecked = true;
    try {
      await change();
    } catch (error) {
      if (!(error instanceof UnansweredError)) throw error;
      if (!(await shows().catch(() => false))) throw new InDoubtError("unavailable", error.message);
    }
  }

  const put = (path: string, bytes: Buffer) =>
    sendOnce(
      () => files.put(path, bytes, survivesAsText(path, bytes) ? "text" : "bytes"),
      () => holds(path, bytes),
    );

  /** So that the next call finds what this one did. The change is made whatever comes of this. */
  async function letObsidianNotice(path: string, listed: boolean): Promise<void> {
    if (!isDotPath(path)) await files.comesToList(path, listed).catch(() => {});
  }

  async function erase(path: string): Promise<void> {
    await sendOnce(
      () => files.erase(path),
      async () => !(await files.has(path)),
    );
    await letObsidianNotice(path, false);
  }

  async function create(path: string, bytes: Buffer): Promise<WriteOutcome> {
    if (await files.has(path)) return "changed";
    await put(path, bytes);
    if (!survivesAsText(path, bytes)) await letObsidianNotice(path, true);
    return "written";
  }

  async function rewrite(path: string, { before, after, allowAppended }: Rewrite): Promise<WriteOutcome> {
    const current = await bytesAt(path);
    if (!current || !(allowAppended ? startsWithBytes(current, before) : current.equals(before))) return "changed";
    await put(path, Buffer.concat([after, current.subarray(before.length)]));
    return "written";
  }

  async function remove(path: string, expected: Buffer): Promise<WriteOutcome> {
    if (!(await holds(path, expected))) return "changed";
    await erase(path);
    return "written";
  }

  /** Where case makes no difference, two spellings are one file, and removing "the copy" would remove that. */
  async function areOneFile(from: string, to: string): Promise<boolean> {
    if (foldName(from) !== foldName(to) || !(await files.has(to))) return false;
    return !((await files.isListed(from)) && (await files.isListed(to)));
  }

  /** Copies, checks the copy, and deletes. The plugin's own MOVE would rewrite links past rules and journal. */
  async function move(from: string, to: string, stamp?: string): Promise<WriteOutcome> {
    const bytes = await bytesAt(from);
    if (!bytes || (stamp !== undefined && stampOf(bytes) !== stamp)) return "changed";
    if (await areOneFile(from, to)) {
      const advice = "Move it to another name first, and then to this one.";
      throw new VaultError("invalid_input", `Through Obsidian's plugin, a name cannot change only its case. ${advice}`);
    }
    if ((await create(to, bytes)) !== "written") return "changed";
    if (!(await holds(to, bytes))) {
      throw new VaultError(
        "conflict",
        `Obsidian changed ${to} as soon as it was made, so ${from} stays. Compare the two.`,
      );
    }
    if ((await remove(from, bytes)) === "written") return "written";
    if (await files.has(from)) await remove(to, bytes);
    return "changed";
  }

  async function dropHalfMove(from: string, to: string, stamp: string): Promise<void> {
    const copy = await bytesAt(to);
    if (copy && stampOf(copy) === stamp && (await files.has(from)) && !(await areOneFile(from, to))) await erase(to);
  }

  return {
    root,
    hasRealFolders: false,
    lateWriteMs,
    ...folders,
    realPathOf: (path) => path,
    kindAt: async (path) => (isDotPath(path) ? ((await files.has(path)) ? "file" : undefined) : folders.kindAt(path)),
    async read(path) {
      const bytes = await files.read(path, MAX_NOTE_BYTES);
      // Obsidian knows the time of every file but one that is brand new.
      return bytes && { bytes, modified: new Date((await files.factsOf(path))?.modified ?? Date.now()) };
    },
    create,
    rewrite,
    remove,
    async createFolder(path) {
      await create(`${path}/${PLACEHOLDER}`, Buffer.from("\n"));
      await erase(`${path}/${PLACEHOLDER}`);
    },
    // The plugin can only trash a folder whole, with any dot-files that we cannot see in it.
    removeEmptyFolder: async () => {},
    moveStamp: (path) => bytesAt(path).then((bytes) => bytes && stampOf(bytes)),
    move,
    dropHalfMove,
  };
}

const stampOf = (bytes: Buffer) => `${bytes.length} ${revisionOf(bytes)}`;

/** The plugin drops the BOM from text, and Obsidian keeps no track of dot-paths. */
function survivesAsText(path: string, bytes: Buffer): boolean {
  return (isNotePath(path) || isCanvasPath(path)) && !isDotPath(path) && isUtf8(bytes) && !startsWithBytes(bytes, BOM);
}
