import { type Dirent, lstatSync, readdirSync, readFileSync, realpathSync, type Stats } from "node:fs";
import { join } from "node:path";
import { isDotPath, joinPath } from "../../paths.js";
import { isMissing } from "../../store/failures.js";
import { MAX_NOTE_BYTES } from "../../store/note-bytes.js";
import { CLOCK_GRAIN_MS, READ_PLAIN_FILE } from "../../store/read.js";
import { contentOf, type EntryType, fileType, hasText, type Version } from "./scanner.js";

/**
 * Yields the paths at or under `path`, and adds to `unlisted` the folders that could not be read.
 * Symlinks are passed over: a target in reach is found under its own name.
 */
export function* pathsAt(root: string, path: string, unlisted: string[]): Generator<string> {
  const type = typeAt(root, path);
  if (type === "unknown") unlisted.push(path);
  else if (type && path !== "") yield path;
  if (type === "folder") yield* pathsIn(root, path, unlisted);
}

export function typeAt(root: string, path: string): EntryType | "unknown" | undefined {
  try {
    return isInReach(root, path) ? typeOf(path, lstatSync(join(root, path))) : undefined;
  } catch (error) {
    return isMissing(error) ? undefined : "unknown";
  }
}

/** The real path differs behind a symlink, and for the old spelling of a name whose case was changed. */
function isInReach(root: string, path: string): boolean {
  const file = join(root, path);
  return !isDotPath(path) && realpathSync.native(file) === file;
}

function typeOf(path: string, entry: Dirent | Stats): EntryType | undefined {
  if (entry.isDirectory()) return "folder";
  if (!entry.isFile()) return undefined;
  return fileType(path);
}

function* pathsIn(root: string, folder: string, unlisted: string[]): Generator<string> {
  try {
    for (const entry of readdirSync(join(root, folder), { withFileTypes: true })) {
      const path = joinPath(folder, entry.name);
      if (isDotPath(entry.name) || !typeOf(path, entry)) continue;
      yield path;
      if (entry.isDirectory()) yield* pathsIn(root, path, unlisted);
    }
  } catch (error) {
    if (!isMissing(error)) unlisted.push(folder);
  }
}

export function stampAt(root: string, path: string): string | undefined {
  try {
    return stampOf(lstatSync(`${root}/${path}`));
  } catch {
    return undefined;
  }
}

function stampOf(stats: Stats): string {
  return stats.isDirectory() ? "folder" : `${stats.size} ${stats.mtimeMs} ${stats.ctimeMs} ${stats.ino}`;
}

/** A note over `maxBytes` comes without its content, like one that cannot be read. */
export function readVersion(root: string, path: string, maxBytes = MAX_NOTE_BYTES): Version | undefined {
  const file = join(root, path);
  let facts = { modified: 0, created: 0, size: 0 };
  try {
    if (!isInReach(root, path)) return undefined;
    const stats = lstatSync(file);
    const type = typeOf(path, stats);
    // Some file systems keep no creation time.
    facts = { modified: stats.mtimeMs, created: stats.birthtimeMs || stats.mtimeMs, size: stats.size };
    if (!type) return undefined;
    if (type === "folder" || !hasText(path)) return { path, type, ...facts, stamp: stampOf(stats) };
    if (stats.size > maxBytes) return { path, type, ...facts, stamp: null };
    const bytes = readFileSync(file, READ_PLAIN_FILE);
    const coarseAndFresh = stats.ctimeMs % 10 === 0 && Math.abs(Date.now() - stats.ctimeMs) < CLOCK_GRAIN_MS;
    const content = contentOf(path, bytes);
    return { path, type, ...facts, stamp: coarseAndFresh ? null : stampOf(stats), content };
  } catch (error) {
    if (isMissing(error)) return undefined;
    return { path, type: fileType(path), ...facts, stamp: null };
  }
}
