import { constants, lstatSync, readdirSync, readFileSync, realpathSync, type Stats } from "node:fs";
import { join } from "node:path";
import { isDotPath, isNotePath, joinPath } from "../paths.js";
import { isMissing } from "../store/failures.js";
import { checkNoteSize, decodeNote, revisionOf } from "../store/note-bytes.js";
import { OPEN_PLAIN_FILE } from "../store/read.js";
import type { NoteVersion } from "./note-rows.js";

/** File systems with coarse clocks can give two saves this close together the same times. */
const CLOCK_GRAIN_MS = 2000;

/**
 * Yields the notes at or under `path`, and adds to `unlisted` the folders that could not be read.
 * Symlinks are passed over: a target in reach is found under its own name.
 */
export function* notesAt(root: string, path: string, unlisted: string[]): Generator<string> {
  const kind = kindAt(root, path);
  if (kind === "note") yield path;
  if (kind === "folder") yield* notesIn(root, path, unlisted);
  if (kind === "unknown") unlisted.push(path);
}

export function kindAt(root: string, path: string): "note" | "folder" | "nothing" | "unknown" {
  const file = join(root, path);
  try {
    // The real path differs behind a symlink, and for the old spelling of a name whose case was changed.
    if (isDotPath(path) || realpathSync.native(file) !== file) return "nothing";
    const stats = lstatSync(file);
    if (stats.isDirectory()) return "folder";
    return stats.isFile() && isNotePath(path) ? "note" : "nothing";
  } catch (error) {
    return isMissing(error) ? "nothing" : "unknown";
  }
}

function* notesIn(root: string, folder: string, unlisted: string[]): Generator<string> {
  try {
    for (const entry of readdirSync(join(root, folder), { withFileTypes: true })) {
      if (isDotPath(entry.name)) continue;
      const path = joinPath(folder, entry.name);
      if (entry.isDirectory()) yield* notesIn(root, path, unlisted);
      else if (entry.isFile() && isNotePath(path)) yield path;
    }
  } catch (error) {
    if (!isMissing(error)) unlisted.push(folder);
  }
}

export function stampAt(root: string, path: string): string | undefined {
  try {
    return stampOf(lstatSync(join(root, path)));
  } catch {
    return undefined;
  }
}

function stampOf({ size, mtimeMs, ctimeMs, ino }: Stats): string {
  return `${size} ${mtimeMs} ${ctimeMs} ${ino}`;
}

/** Returns `undefined` only for a note that is gone. One that cannot be read is tried again next time. */
export function readVersion(root: string, path: string): NoteVersion | undefined {
  const file = join(root, path);
  let modified = 0;
  try {
    const stats = lstatSync(file);
    if (!stats.isFile()) return undefined;
    modified = stats.mtimeMs;
    checkNoteSize(path, stats.size);
    // Node takes numeric flags here, although its types list only the lettered ones.
    const bytes = readFileSync(file, { flag: (constants.O_RDONLY | OPEN_PLAIN_FILE) as unknown as string });
    const coarseAndFresh = stats.ctimeMs % 10 === 0 && Math.abs(Date.now() - stats.ctimeMs) < CLOCK_GRAIN_MS;
    const content = { text: decodeNote(path, bytes), revision: revisionOf(bytes) };
    return { path, modified, stamp: coarseAndFresh ? null : stampOf(stats), content };
  } catch (error) {
    return isMissing(error) ? undefined : { path, modified, stamp: null };
  }
}
