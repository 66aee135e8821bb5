import { type Area, isAtOrUnder, type Sight, sees, seesAll } from "./area.js";
import type { ConfigReader } from "./config.js";
import { VaultError } from "./errors.js";
import type { IndexKeeper } from "./index/keeper.js";
import {
  checkNewName,
  cleanPath,
  folderOf,
  foldersAbove,
  foldName,
  isDotPath,
  isNotePath,
  joinPath,
  withNoteExtension,
} from "./paths.js";
import type { ObsidianApp } from "./plugin/app.js";
import { type FolderRules, liesIn } from "./rules/folder-rules.js";
import type { Landmarks } from "./rules/landmarks.js";
import { decodeNote, revisionOf } from "./store/note-bytes.js";
import type { Entry, Location, Store, StoredFile } from "./store/store.js";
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

export type { Entry };

export interface Vacancy {
  path: string;
  newFolders: string[];
}

/** The file that is open in Obsidian. */
export const ACTIVE = "@active";

export const isActive = (address: string): boolean => address.toLowerCase() === ACTIVE;

export interface AccessParts {
  reach(): Promise<Store>;
  app?: ObsidianApp;
  index: IndexKeeper;
  landmarks: Landmarks;
  rules: FolderRules;
  /** The folders that any client's own limits hide. */
  hiddenFromAny(): Promise<string[]>;
  readConfig: ConfigReader;
}

export type Access = Awaited<ReturnType<typeof accessTo>>;

/** What the rules let a caller see now. Throws if the vault is away, or a hidden folder is not where it was. */
export async function sightOf({ reach, landmarks, rules }: AccessParts): Promise<Sight & { store: Store }> {
  const store = await reach();
  // A hidden folder may be a symlink, and then what it leads to is hidden as well.
  const real = await Promise.all(rules.hidden.map((folder) => landmarks.findHidden(store, folder)));
  const hidden = [...rules.hidden.map(({ folder }) => folder), ...real.filter((path) => path !== undefined)];
  return { store, hidden: [...new Set(hidden.map(foldName))], readable: rules.readable.map(foldName) };
}

export function requireApp({ app }: Pick<AccessParts, "app">): ObsidianApp {
  if (app) return app;
  throw new VaultError(
    "invalid_input",
    "This needs the Obsidian app, which only the local server reaches, given OBSIDIAN_API_KEY. " +
      "In place of @active, use latest_note or give a path.",
  );
}

/** The only way from a caller's path to a file or to the index. What the caller may not see is simply not there. */
export async function accessTo(parts: AccessParts) {
  const { index, rules, readConfig } = parts;
  const { store, ...sight } = await sightOf(parts);
  const isSeen = (path: string, kind: "file" | "folder") => sees(sight, path, kind);

  async function find(path: string): Promise<Location> {
    // The disk is not asked about a hidden path, so that no error and no delay can depend on what is there.
    return isSeen(path, "folder") ? store.locate(path, isSeen) : { kind: "blocked", path };
  }

  /** An open file that the caller may not see is as good as none. */
  async function activeIfAny(): Promise<string | undefined> {
    const path = await requireApp(parts).activePath();
    const place = path === undefined || isDotPath(path) ? undefined : await find(cleanPath(path));
    return place?.kind === "file" ? place.path : undefined;
  }

  async function pathOf(given: string): Promise<string> {
    if (!isActive(given)) return cleanPath(given);
    const path = await activeIfAny();
    if (path !== undefined) return path;
    throw new VaultError("not_found", "No note is open in Obsidian. Use latest_note, or give a path.");
  }

  async function findNote(given: string): Promise<Location> {
    const path = await pathOf(given);
    if (path === "") throw new VaultError("invalid_input", "The path is empty. Give one such as Folder/Note.md.");
    const place = await find(withNoteExtension(path));
    const isNote = place.kind === "missing" || (place.kind === "file" && isNotePath(place.path));
    return isNote ? place : { kind: "blocked", path: withNoteExtension(path) };
  }

  async function read({ kind, path }: Location): Promise<(StoredFile & { path: string }) | undefined> {
    const file = kind === "file" ? await store.read(path) : undefined;
    return file && { ...file, path };
  }

  async function readText(place: Location): Promise<Note | undefined> {
    const file = await read(place);
    if (!file) return undefined;
    const { path, bytes, modified } = file;
    return { path, text: decodeNote(path, bytes), revision: revisionOf(bytes), modified };
  }

  const noteIfAny = async (given: string) => readText(await findNote(given));
  /** These three take a path as it is, and add no `.md`. */
  const fileIfAny = async (given: string) => read(await find(await pathOf(given)));
  const textFileIfAny = async (given: string) => readText(await find(await pathOf(given)));
  async function entryIfAny(given: string): Promise<Entry | undefined> {
    const { kind, path } = await find(await pathOf(given));
    return (kind === "file" || kind === "folder") && path !== "" ? { kind, path } : undefined;
  }

  /** What lies directly in a folder that was found before. A symlink counts as a file. */
  async function children(folder: string): Promise<Entry[]> {
    return (await store.list(folder)).filter(({ path }) => !isDotPath(path) && isSeen(path, "file"));
  }

  /** What a folder holds, in subfolders too, or nothing if there is no such folder. */
  async function contents(given: string): Promise<string[]> {
    const { kind, path } = await find(cleanPath(given));
    if (kind !== "folder") return [];
    const seen = await children(path);
    const below = seen.filter((entry) => entry.kind === "folder").map((entry) => contents(entry.path));
    return [...seen.map((entry) => entry.path), ...(await Promise.all(below)).flat()];
  }

  async function notFound(given: string, advice = "Use search to find it."): Promise<VaultError> {
    const path = await pathOf(given);
    const { kind } = await find(path);
    if (kind === "folder") return new VaultError("not_found", `${path} is a folder. Give the path of a note in it.`);
    if (kind === "file" && !isNotePath(path)) {
      return new VaultError("not_found", `${path} is not a note, and this takes only Markdown notes.`);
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

  const isWritable = (path: string) => isSeen(path, "file") && liesIn(rules.writable, path);

  function checkWritable(path: string): void {
    if (!isWritable(path)) throw refuseWrite();
  }

  /**
   * Where a new note, other file or folder would be made, and the folders to make on the way. Others are spelled as on
   * disk. `keptName` is that of a file that moves, and is not held to the rules for new names.
   */
  async function vacancy(given: string, kind: "note" | "file" | "folder", keptName?: string): Promise<Vacancy> {
    if (/^([/\\]|~[/\\])/.test(given)) {
      throw new VaultError("invalid_input", "Give a path relative to the vault, such as Folder/Note.md.");
    }
    const place = await (kind === "note" ? findNote(given) : find(await pathOf(given)));
    if (place.kind === "blocked") throw refuseWrite();
    if (place.kind !== "missing") {
      const advice = kind === "note" ? " Use append_note to add to it, or choose another name." : "";
      throw new VaultError("conflict", `${place.path} already exists.${advice}`);
    }
    checkWritable(place.path);
    place.newNames.filter((name) => name !== keptName).forEach(checkNewName);
    const steps = [...foldersAbove(place.path), place.path].slice(-place.newNames.length);
    return { path: place.path, newFolders: kind === "folder" ? steps : steps.slice(0, -1) };
  }

  /** As `vacancy`, for a path from the history. It was in use once, so only a file of just that name is in the way. */
  async function formerPlace(former: string): Promise<Vacancy> {
    checkWritable(former);
    let standing = folderOf(former);
    while (standing !== "" && !(await store.kindAt(standing))) standing = folderOf(standing);
    const folder = await find(standing);
    if (folder.kind !== "folder") throw refuseWrite();
    const path = joinPath(folder.path, former.slice(joinPath(standing, "").length));
    checkWritable(path);
    if (await store.kindAt(path)) throw new VaultError("conflict", `${path} already exists, so nothing was undone.`);
    return { path, newFolders: foldersAbove(path).filter((step) => step.length > folder.path.length) };
  }

  /** The folders here that the caller sees but some other client does not, as named and through symlinks. */
  async function keptFromOthers(): Promise<string[]> {
    const found = (await parts.hiddenFromAny()).map(async (folder) => {
      // One that cannot be looked up counts as there, and is no reason to refuse other moves.
      const place = await find(folder).catch(() => ({ kind: "folder", path: folder }));
      return place.kind === "folder" ? [place.path, folder] : [];
    });
    return (await Promise.all(found)).flat();
  }

  /** What a query of the index may see: the whole vault, or the folder or note that the caller named. */
  async function area(given = ""): Promise<Area> {
    const path = await pathOf(given);
    if (path === "") return { ...sight, within: "" };
    const folder = await find(path);
    const place = folder.kind === "folder" ? folder : await findNote(path);
    if (place.kind === "folder" || place.kind === "file") return { ...sight, within: place.path };
    throw new VaultError("not_found", `No folder or note at ${path}. Give its path from the top of the vault.`);
  }

  /** Whether the note at this real path is one of the owner's templates, which the settings may name by a symlink. */
  async function isTemplate(path: string): Promise<boolean> {
    const named = await templatePlaces(readConfig);
    return liesIn([...named, ...named.map(store.realPathOf)], path);
  }

  const hasFolder = async (given: string) => (await find(cleanPath(given))).kind === "folder";

  const hidesPartOf = (folder: string) => sight.hidden.some((hidden) => isAtOrUnder(hidden, foldName(folder)));

  return {
    /** For the write path alone: it knows no rules. */
    store,
    activeIfAny,
    pathOf,
    noteIfAny,
    fileIfAny,
    textFileIfAny,
    entryIfAny,
    children,
    hidesPartOf,
    keptFromOthers,
    isTemplate,
    hasFolder,
    contents,
    notFound,
    isWritable,
    checkWritable,
    vacancy,
    formerPlace,
    area,
    readConfig,
  };
}
