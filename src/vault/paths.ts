import { normalized } from "../base/unicode.js";
import { VaultError } from "./errors.js";

export const MAX_PATH_CHARS = 1024;
/** The folder to which Obsidian deletes, when set to keep its trash in the vault. */
export const TRASH = ".trash";
export const MAX_NAME_BYTES = 255;
const WINDOWS_FORBIDDEN = /[*"<>?|]|[. ]$|^(con|prn|aux|nul|com\d|lpt\d)(\.|$)/i;

/** The form in which names are compared: two that differ only in case or Unicode form are the same. */
export function foldName(name: string): string {
  return normalized(name).toLowerCase();
}

export function isNotePath(path: string): boolean {
  return /\.md$/i.test(path);
}

export function isCanvasPath(path: string): boolean {
  return /\.canvas$/i.test(path);
}

export function withNoteExtension(path: string): string {
  return isNotePath(path) ? path : `${path}.md`;
}

export function noteTitle(path: string): string {
  return path.slice(path.lastIndexOf("/") + 1).replace(/\.md$/i, "");
}

/** Obsidian shows no file or folder whose name starts with a dot, and keeps its settings and keys in one. */
export function isDotPath(path: string): boolean {
  return /(^|\/)\./.test(path);
}

export function foldersAbove(path: string): string[] {
  return [...path.matchAll(/\//g)].map((slash) => path.slice(0, slash.index));
}

export function folderOf(path: string): string {
  return path.slice(0, Math.max(0, path.lastIndexOf("/")));
}

export function joinPath(folder: string, name: string): string {
  return folder ? `${folder}/${name}` : name;
}

/** A caller's path as `Folder/Name`, or the empty string for the root. Refuses what could never be in the vault. */
export function cleanPath(given: string): string {
  if (given.length > MAX_PATH_CHARS) {
    throw new VaultError("invalid_input", `A path has at most ${MAX_PATH_CHARS} characters.`);
  }
  if (/\p{Cc}/u.test(given)) {
    throw new VaultError("invalid_input", "A path cannot hold line breaks or other control characters.");
  }
  const names = given.split(/[/\\]/).filter((name) => name !== "" && name !== ".");
  if (names.includes("..")) {
    throw new VaultError("invalid_input", 'A path is relative to the vault and cannot hold "..".');
  }
  const path = names.join("/");
  if (isDotPath(path)) {
    throw new VaultError("forbidden", "Files and folders whose names start with a dot are out of reach.");
  }
  return path;
}

/** Refuses a name that Obsidian could not open on this system. Names that already exist are not held to this. */
export function checkNewName(name: string): void {
  if (Buffer.byteLength(name) > MAX_NAME_BYTES) {
    throw new VaultError("invalid_input", `A name has at most ${MAX_NAME_BYTES} bytes. Choose a shorter one.`);
  }
  if (name.includes(":")) {
    throw new VaultError("invalid_input", `Obsidian allows no colon in a name, as in "${name}". Use a dash instead.`);
  }
  if (process.platform === "win32" && WINDOWS_FORBIDDEN.test(name)) {
    throw new VaultError("invalid_input", `Windows does not allow the name "${name}". Leave out * " < > ? and |.`);
  }
}
