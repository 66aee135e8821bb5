import { posix } from "node:path";
import type { Access, Entry } from "../access.js";
import { requireNote, resolveAddress } from "../address.js";
import { VaultError } from "../errors.js";
import { cleanPath, foldersAbove, foldName, isNotePath, withNoteExtension } from "../paths.js";

export const ENDS_IN_SLASH = /[/\\]$/;
const EXTENSION = /\.(?:[a-z][a-z\d]{0,9}|3gp|7z)$/i;
const BREAKS_LINKS = /[#|^]|\[\[|\]\]|%%/;

/** The note, other file or folder that a caller means. A final slash says folder, and a note's `.md` is optional. */
export async function findEntry(access: Access, address: string): Promise<Entry> {
  const path = cleanPath(address);
  if (path === "") throw new VaultError("invalid_input", "Name a note, file or folder in the vault, not the vault.");
  const named = await access.entryIfAny(path);
  if (ENDS_IN_SLASH.test(address)) {
    if (named?.kind === "folder") return named;
    throw new VaultError("not_found", `No folder at ${path}. list_notes shows the folders.`);
  }
  if (named?.kind === "file") return named;
  const note = isNotePath(path) ? undefined : await access.entryIfAny(withNoteExtension(path));
  if (named && note?.kind === "file") {
    throw new VaultError(
      "ambiguous",
      `${path} could mean the note ${note.path} or the folder ${named.path}/. Give one.`,
    );
  }
  const found = note?.kind === "file" ? note : named;
  if (found) return found;
  if (EXTENSION.test(path) && !isNotePath(path) && !address.startsWith("@")) {
    throw new VaultError("not_found", `No file at ${path}. list_notes finds files by name or extension.`);
  }
  return { kind: "file", path: (await requireNote(access, await resolveAddress(access, address))).path };
}

/** The whole new path, with its extension. A folder that exists, or a final slash, means into it. */
export async function destinationOf(access: Access, entry: Entry, given: string): Promise<string> {
  if (given.trim() === "") throw new VaultError("invalid_input", 'to is empty. "/" is the top of the vault.');
  const to = given.startsWith("@") ? (await resolveAddress(access, given)).path : given;
  const name = posix.basename(entry.path);
  const there = await access.entryIfAny(to);
  const isInto = ENDS_IN_SLASH.test(to) || (there?.kind === "folder" && there.path !== entry.path);
  const path = cleanPath(to) === "" ? name : isInto ? `${to}/${name}` : withExtensionOf(entry, to);
  const cleaned = cleanPath(path);
  if (cleaned === entry.path) throw new VaultError("invalid_input", `${entry.path} is there already.`);
  for (const step of [...foldersAbove(cleaned), cleaned]) {
    const stepName = posix.basename(step);
    const isKept = step === cleaned && foldName(stepName) === foldName(name);
    const sign = BREAKS_LINKS.exec(stepName)?.[0];
    if (sign && !isKept && !(await access.hasFolder(step))) {
      throw new VaultError(
        "invalid_input",
        `Links cannot lead to a name with ${sign} in it. Leave out # | ^ [[ ]] and %%.`,
      );
    }
  }
  return path;
}

function withExtensionOf({ kind, path }: Entry, to: string): string {
  if (kind === "folder") return to;
  if (isNotePath(path)) return withNoteExtension(to);
  const extension = posix.extname(path);
  return EXTENSION.test(to) || to.endsWith(extension) ? to : to + extension;
}
