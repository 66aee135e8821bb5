import type { Area } from "./area.js";
import type { ConfigReader } from "./config.js";
import { VaultError } from "./errors.js";
import type { IndexKeeper } from "./index/keeper.js";
import { checkNewName, cleanPath, isNotePath, withNoteExtension } from "./paths.js";
import { type Location, locate } from "./store/locate.js";
import { decodeNote, revisionOf } from "./store/note-bytes.js";
import { readStoredFile } from "./store/read.js";

export interface Note {
  /** Relative to the vault, spelled as on disk. */
  path: string;
  /** As stored, with its BOM and line endings. */
  text: string;
  revision: string;
  modified: Date;
}

export type Access = ReturnType<typeof accessTo>;

/** The only way from a caller's path to a file or to the index. What it will not give is out of reach everywhere. */
export function accessTo(root: string, index: IndexKeeper, readConfig: ConfigReader) {
  async function locateNote(given: string): Promise<Location> {
    const path = cleanPath(given);
    if (path === "") throw new VaultError("invalid_input", "The path is empty. Give one such as Folder/Note.md.");
    const place = await locate(root, withNoteExtension(path));
    const isNote = place.kind === "missing" || (place.kind === "file" && isNotePath(place.path));
    return isNote ? place : { kind: "blocked", path: withNoteExtension(path) };
  }

  async function noteIfAny(given: string): Promise<Note | undefined> {
    const { kind, path } = await locateNote(given);
    const file = kind === "file" ? await readStoredFile(root, path) : undefined;
    return (
      file && { path, text: decodeNote(path, file.bytes), revision: revisionOf(file.bytes), modified: file.modified }
    );
  }

  async function notFound(given: string, advice = "Use search to find it."): Promise<VaultError> {
    const path = cleanPath(given);
    const { kind } = await locate(root, path);
    if (kind === "folder") return new VaultError("not_found", `${path} is a folder. Give the path of a note in it.`);
    if (kind === "file" && !isNotePath(path)) {
      return new VaultError("not_found", `${path} is not a note. Only Markdown notes are in reach.`);
    }
    const similar = await index
      .ready(0)
      .then(({ call }) => call("similar", { hidden: [], readable: [""], within: "" }, path))
      .catch(() => []);
    const hint = similar.length > 0 ? `Similar: ${similar.join(", ")}.` : advice;
    return new VaultError("not_found", `No note at ${withNoteExtension(path)}. ${hint}`);
  }

  /** The path at which a new note or folder would be made, with existing folders spelled as on disk. */
  async function vacancy(given: string, kind: "note" | "folder"): Promise<string> {
    if (/^[/\\~]/.test(given)) {
      throw new VaultError("invalid_input", "Give a path relative to the vault, such as Folder/Note.md.");
    }
    const place = await (kind === "note" ? locateNote(given) : locate(root, cleanPath(given)));
    if (place.kind === "blocked") throw new VaultError("forbidden", `${place.path} is out of reach. Use another path.`);
    if (place.kind !== "missing") {
      const advice = kind === "note" ? " Use append_note to add to it, or choose another name." : "";
      throw new VaultError("conflict", `${place.path} already exists.${advice}`);
    }
    place.newNames.forEach(checkNewName);
    return place.path;
  }

  /** What a query of the index may see: the whole vault, or the folder or note that the caller named. */
  async function area(given = ""): Promise<Area> {
    const path = cleanPath(given);
    if (path === "") return { hidden: [], readable: [""], within: "" };
    const folder = await locate(root, path);
    if (folder.kind === "folder") return { hidden: [], readable: [""], within: folder.path };
    const note = await locateNote(path);
    if (note.kind === "file") return { hidden: [], readable: [""], within: note.path };
    throw new VaultError("not_found", `No folder or note at ${path}. Give its path from the top of the vault.`);
  }

  return { noteIfAny, notFound, vacancy, area, readConfig };
}
