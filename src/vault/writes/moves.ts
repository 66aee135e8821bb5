import { posix } from "node:path";
import type { Access, Entry } from "../access.js";
import { isAtOrUnder } from "../area.js";
import { VaultError } from "../errors.js";
import { checkNewName, cleanPath, foldName, joinPath, TRASH } from "../paths.js";
import type { Move } from "./change.js";

interface Folders {
  create(path: string): void;
  tidy(path: string): void;
}

/** The moves of one write. */
export function draftMoves(access: Access, folders: Folders) {
  const moves: Move[] = [];
  const bookedInTrash = new Set<string>();

  async function add(path: string, movedTo: string): Promise<void> {
    const stamp = await access.store.moveStamp(path);
    // A symlink stays where it is: what it leads to is moved under its own name.
    if (stamp !== undefined) moves.push({ kind: "move", path, movedTo, stamp, before: "", after: "" });
  }

  async function destination(entry: Entry, given: string): Promise<string> {
    const wanted = cleanPath(given);
    if (foldName(wanted) === foldName(entry.path) && (await access.entryIfAny(wanted))?.path === entry.path) {
      const respelled = entry.path.replace(/[^/]+$/, () => posix.basename(wanted));
      checkNewName(posix.basename(wanted));
      if (respelled !== entry.path) return respelled;
    }
    const { path, newFolders } = await access.vacancy(given, "file");
    if (isAtOrUnder(path, entry.path)) throw new VaultError("invalid_input", "A folder cannot move into itself.");
    newFolders.forEach(folders.create);
    return path;
  }

  /** A folder with a hidden one inside is moved piece by piece, so that what is hidden stays behind. */
  async function carry({ kind, path }: Entry, to: string): Promise<void> {
    for (const end of [path, to]) access.checkWritable(end);
    const movesWhole = access.store.hasRealFolders && !access.hidesPartOf(path) && !access.hidesPartOf(to);
    if (kind === "file" || movesWhole) return add(path, to);
    folders.create(to);
    for (const child of await access.children(path)) await carry(child, joinPath(to, posix.basename(child.path)));
    folders.tidy(path);
  }

  /** `to` is the whole new path, extension included. Returns it as the disk will spell it. */
  async function move(entry: Entry, to: string): Promise<string> {
    access.checkWritable(entry.path);
    const path = await destination(entry, to);
    await carry(entry, path);
    return path;
  }

  /** Moves a file or folder to the vault's own trash, under a number if its name is taken there, as Obsidian does. */
  async function trash(path: string): Promise<void> {
    access.checkWritable(path);
    await access.checkTrash();
    const isInPieces = !access.store.hasRealFolders && (await access.hasFolder(path));
    await discard({ kind: isInPieces ? "folder" : "file", path }, TRASH);
  }

  async function discard({ kind, path }: Entry, folder: string): Promise<void> {
    if (kind === "folder") {
      for (const child of await access.children(path)) await discard(child, `${folder}/${posix.basename(path)}`);
      return;
    }
    const { name, ext } = posix.parse(path);
    for (let copy = 0; ; copy++) {
      const place = `${folder}/${name}${copy > 0 ? ` ${copy}` : ""}${ext}`;
      if (bookedInTrash.has(foldName(place)) || (await access.isTaken(place))) continue;
      bookedInTrash.add(foldName(place));
      return add(path, place);
    }
  }

  /** Only the very file that was put there comes back. Another of its name may be from a hidden folder. */
  async function restore(place: string, stamp: string, to: string): Promise<void> {
    if ((await access.store.moveStamp(place)) !== stamp) {
      throw new VaultError("conflict", `${to} is no longer in the trash, so nothing was undone.`);
    }
    const { path, newFolders } = await access.vacancy(to, "file");
    newFolders.forEach(folders.create);
    await add(place, path);
  }

  return { moves, move, trash, restore };
}

/** Where these moves take a path. */
export function pathAfter(moves: Pick<Move, "path" | "movedTo">[], path: string): string {
  const carrier = moves.find((move) => isAtOrUnder(path, move.path));
  return carrier ? carrier.movedTo + path.slice(carrier.path.length) : path;
}
