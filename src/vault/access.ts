import { readdir } from "node:fs/promises";
import { join } from "node:path";
import { type Area, type Sight, sees, seesAll } from "./area.js";
import type { ConfigReader } from "./config.js";
import { VaultError } from "./errors.js";
import type { IndexKeeper } from "./index/keeper.js";
import { checkNewName, cleanPath, foldersAbove, foldName, isNotePath, joinPath, withNoteExtension } from "./paths.js";
import { type FolderRules, liesIn } from "./rules/folder-rules.js";
import type { Landmarks } from "./rules/landmarks.js";
import { diskFailure } from "./store/failures.js";
import { type Location, locate, realPathOf } from "./store/locate.js";
import { decodeNote, revisionOf } from "./store/note-bytes.js";
import { readStoredFile } from "./store/read.js";
import { templatePlaces } from "./templates/places.js";

/** Suggestions are a courtesy, not worth waiting out a first indexing for. */
const SUGGESTION_WAIT_MS = 1000;

export interface Note {
  /** Relative to the vault, spelled as on disk. */
  path: string;
  /** As stored, with its BOM and line endings. */
  text: string;
  revision: string;
  modified: Date;
}

export interface AccessParts {
  root: string;
  index: IndexKeeper;
  landmarks: Landmarks;
  rules: FolderRules;
  readConfig: ConfigReader;
}

export type Access = Awaited<ReturnType<typeof accessTo>>;

/** What the rules let a caller see now. Throws if the vault is away, or a hidden folder is not where it was. */
export async function sightOf({ root, landmarks, rules }: AccessParts): Promise<Sight & { realRoot: string }> {
  const realRoot = await landmarks.reachVault(root);
  // A hidden folder may be a symlink, and then what it leads to is hidden as well.
  const real = await Promise.all(rules.hidden.map((folder) => landmarks.findHidden(realRoot, folder)));
  const hidden = [...rules.hidden.map(({ folder }) => folder), ...real.filter((path) => path !== undefined)];
  return { realRoot, hidden: [...new Set(hidden.map(foldName))], readable: rules.readable.map(foldName) };
}

/** The only way from a caller's path to a file or to the index. What the caller may not see is simply not there. */
export async function accessTo(parts: AccessParts) {
  const { index, rules, readConfig } = parts;
  const { realRoot, ...sight } = await sightOf(parts);
  const isSeen = (path: string, kind: "file" | "folder") => sees(sight, path, kind);

  async function find(path: string): Promise<Location> {
    // The disk is not asked about a hidden path, so that no error and no delay can depend on what is there.
    return isSeen(path, "folder") ? locate(realRoot, path, isSeen) : { kind: "blocked", path };
  }

  async function findNote(given: string): Promise<Location> {
    const path = cleanPath(given);
    if (path === "") throw new VaultError("invalid_input", "The path is empty. Give one such as Folder/Note.md.");
    const place = await find(withNoteExtension(path));
    const isNote = place.kind === "missing" || (place.kind === "file" && isNotePath(place.path));
    return isNote ? place : { kind: "blocked", path: withNoteExtension(path) };
  }

  async function noteIfAny(given: string): Promise<Note | undefined> {
    const { kind, path } = await findNote(given);
    const file = kind === "file" ? await readStoredFile(realRoot, path) : undefined;
    if (!file) return undefined;
    return { path, text: decodeNote(path, file.bytes), revision: revisionOf(file.bytes), modified: file.modified };
  }

  /** What a folder holds, in subfolders too, or nothing if there is no such folder. */
  async function contents(given: string): Promise<string[]> {
    const { kind, path } = await find(cleanPath(given));
    if (kind !== "folder") return [];
    const entries = await readdir(join(realRoot, path), { withFileTypes: true }).catch((error) => {
      throw diskFailure(error, "read", path);
    });
    const seen = entries.filter(({ name }) => !name.startsWith(".") && isSeen(joinPath(path, name), "file"));
    const below = seen.filter((entry) => entry.isDirectory()).map(({ name }) => contents(joinPath(path, name)));
    return [...seen.map(({ name }) => joinPath(path, name)), ...(await Promise.all(below)).flat()];
  }

  async function notFound(given: string, advice = "Use search to find it."): Promise<VaultError> {
    const path = cleanPath(given);
    const { kind } = await find(path);
    if (kind === "folder") return new VaultError("not_found", `${path} is a folder. Give the path of a note in it.`);
    if (kind === "file" && !isNotePath(path)) {
      return new VaultError("not_found", `${path} is not a note. Only Markdown notes are in reach.`);
    }
    // Models pass wikilinks as they find them in notes.
    const similar = await index
      .ready({ waitMs: SUGGESTION_WAIT_MS, checked: !seesAll(sight) })
      .then(({ call }) => call("similar", { ...sight, within: "" }, path.replace(/^\[\[([^|\]]*).*$/, "$1")))
      .catch(() => []);
    const hint = similar.length > 0 ? `Similar: ${similar.join(", ")}.` : advice;
    return new VaultError("not_found", `No note at ${withNoteExtension(path)}. ${hint}`);
  }

  /** It never names the path, which may have come from the vault's settings and lie in a hidden folder. */
  function refuseWrite(): VaultError {
    const open = rules.writable.filter((folder) => isSeen(folder, "file"));
    const where = open.length === 0 ? "Nothing in this vault may be written." : `Write in: ${open.join(", ")}.`;
    return new VaultError(
      "forbidden",
      `That place is closed to writing. ${open.includes("") ? "Use another." : where}`,
    );
  }

  function checkWritable(path: string): void {
    if (!isSeen(path, "file") || !liesIn(rules.writable, path)) throw refuseWrite();
  }

  /** Where a new note or folder would be made, and the folders to make on the way. Others are spelled as on disk. */
  async function vacancy(given: string, kind: "note" | "folder"): Promise<{ path: string; newFolders: string[] }> {
    if (/^([/\\]|~[/\\])/.test(given)) {
      throw new VaultError("invalid_input", "Give a path relative to the vault, such as Folder/Note.md.");
    }
    const place = await (kind === "note" ? findNote(given) : find(cleanPath(given)));
    if (place.kind === "blocked") throw refuseWrite();
    if (place.kind !== "missing") {
      const advice = kind === "note" ? " Use append_note to add to it, or choose another name." : "";
      throw new VaultError("conflict", `${place.path} already exists.${advice}`);
    }
    checkWritable(place.path);
    place.newNames.forEach(checkNewName);
    const steps = [...foldersAbove(place.path), place.path].slice(-place.newNames.length);
    return { path: place.path, newFolders: kind === "note" ? steps.slice(0, -1) : steps };
  }

  /** What a query of the index may see: the whole vault, or the folder or note that the caller named. */
  async function area(given = ""): Promise<Area> {
    const path = cleanPath(given);
    if (path === "") return { ...sight, within: "" };
    const folder = await find(path);
    const place = folder.kind === "folder" ? folder : await findNote(path);
    if (place.kind === "folder" || place.kind === "file") return { ...sight, within: place.path };
    throw new VaultError("not_found", `No folder or note at ${path}. Give its path from the top of the vault.`);
  }

  /** Whether the note at this real path is one of the owner's templates, which the settings may name by a symlink. */
  async function isTemplate(path: string): Promise<boolean> {
    const named = await templatePlaces(readConfig);
    return liesIn([...named, ...named.map((place) => realPathOf(realRoot, place))], path);
  }

  const hasFolder = async (given: string) => (await find(cleanPath(given))).kind === "folder";

  return { realRoot, noteIfAny, isTemplate, hasFolder, contents, notFound, checkWritable, vacancy, area, readConfig };
}
