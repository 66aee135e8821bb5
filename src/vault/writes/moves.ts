import { posix } from "node:path";
import type { Access, Entry, Vacancy } from "../access.js";
import { isAtOrUnder } from "../area.js";
import { VaultError } from "../errors.js";
import { checkNewName, cleanPath, foldName, joinPath, MAX_NAME_BYTES, TRASH } from "../paths.js";
import { checkStaysHidden, checkStaysInPlace } from "../rules/kept-from-others.js";
import type { Move, Route } from "./change.js";

interface Folders {
  create(path: string): void;
  tidy(path: string): void;
}

/** The moves of one write. */
export function draftMoves(access: Access, folders: Folders) {
  const { store } = access;
  const moves: Move[] = [];
  /** As the plan asked for them. That a folder goes in pieces would tell of a hidden one inside. */
  const routes: Route[] = [];
  const bookedInTrash = new Set<string>();
  let kept: Promise<string[]> | undefined;
  const keptFromOthers = () => (kept ??= access.keptFromOthers());

  async function add(path: string, movedTo: string, isPiece = false): Promise<void> {
    const stamp = await store.moveStamp(path);
    if (stamp !== undefined) moves.push({ kind: "move", path, movedTo, stamp, before: "", after: "" });
    // A symlink among a folder's pieces stays where it is.
    else if (!isPiece) throw new VaultError("conflict", `${path} has just been moved or deleted. Nothing was written.`);
  }

  /** A folder with a hidden one inside goes piece by piece, so that what is hidden stays behind. */
  const goesWhole = ({ kind, path }: Entry, to: string) =>
    kind === "file" || (store.hasRealFolders && !access.hidesPartOf(path) && !access.hidesPartOf(to));

  async function carry(entry: Entry, to: string, isPiece = false): Promise<void> {
    for (const end of [entry.path, to]) access.checkWritable(end);
    if (goesWhole(entry, to)) return add(entry.path, to, isPiece);
    folders.create(to);
    for (const child of await access.children(entry.path)) {
      await carry(child, joinPath(to, posix.basename(child.path)), true);
    }
    folders.tidy(entry.path);
  }

  /** The new path, if it differs from the entry's own only in the case or Unicode form of the name. */
  async function respelling({ path }: Entry, wanted: string): Promise<string | undefined> {
    if (foldName(wanted) !== foldName(path) || (await access.entryIfAny(wanted))?.path !== path) return undefined;
    const respelled = path.replace(/[^/]+$/, () => posix.basename(wanted));
    checkNewName(posix.basename(wanted));
    return respelled === path ? undefined : respelled;
  }

  async function madeWayTo(vacancy: Promise<Vacancy>): Promise<string> {
    const { path, newFolders } = await vacancy;
    newFolders.forEach(folders.create);
    return path;
  }

  async function relocate(entry: Entry, to: string): Promise<void> {
    if (isAtOrUnder(to, entry.path)) throw new VaultError("invalid_input", "A folder cannot move into itself.");
    checkStaysInPlace(await keptFromOthers(), entry.path);
    routes.push({ path: entry.path, movedTo: to });
    await carry(entry, to);
  }

  /** `to` is the whole new path, extension included. Returns it as the disk will spell it. */
  async function move(entry: Entry, to: string): Promise<string> {
    access.checkWritable(entry.path);
    const path =
      (await respelling(entry, cleanPath(to))) ??
      (await madeWayTo(access.vacancy(to, "file", posix.basename(entry.path))));
    await relocate(entry, path);
    checkStaysHidden(await keptFromOthers(), entry.path, path);
    return path;
  }

  /** For an undo. A file may leave a hidden folder this way, but no folder, which may have been filled since. */
  async function moveBack(entry: Entry, former: string): Promise<void> {
    const path = (await respelling(entry, former)) ?? (await madeWayTo(access.formerPlace(former)));
    await relocate(entry, path);
    if (entry.kind === "folder") checkStaysHidden(await keptFromOthers(), entry.path, path);
  }

  /** Moves a file or folder to the vault's own trash, under a number if its name is taken there, as Obsidian does. */
  async function trash(entry: Entry): Promise<void> {
    access.checkWritable(entry.path);
    checkStaysInPlace(await keptFromOthers(), entry.path);
    // A symlink there could lead anywhere, a visible folder included.
    if ((await store.kindAt(TRASH)) === "file") {
      throw new VaultError("unavailable", `The vault's ${TRASH} is not a plain folder, so nothing was deleted.`);
    }
    routes.push({ path: entry.path, movedTo: TRASH });
    await discard(entry, TRASH);
  }

  async function discard(entry: Entry, folder: string, isPiece = false): Promise<void> {
    if (goesWhole(entry, folder)) return add(entry.path, await freePlace(folder, entry.path), isPiece);
    // A real folder of that name in the trash may be brought back whole, so nothing is added to it.
    const into = store.hasRealFolders ? folder : `${folder}/${posix.basename(entry.path)}`;
    for (const child of await access.children(entry.path)) await discard(child, into, true);
    folders.tidy(entry.path);
  }

  async function freePlace(folder: string, path: string): Promise<string> {
    for (let copy = 0; ; copy++) {
      const place = `${folder}/${numbered(posix.basename(path), copy)}`;
      if (bookedInTrash.has(foldName(place)) || (await store.kindAt(place))) continue;
      bookedInTrash.add(foldName(place));
      return place;
    }
  }

  /** Only the very file that was put there comes back. Another of its name may be from a hidden folder. */
  async function restore(place: string, stamp: string, former: string): Promise<void> {
    if ((await store.moveStamp(place)) !== stamp) {
      throw new VaultError("conflict", `${former} is no longer in the trash, so nothing was undone.`);
    }
    const movedTo = await madeWayTo(access.formerPlace(former));
    routes.push({ path: place, movedTo });
    moves.push({ kind: "move", path: place, movedTo, stamp, before: "", after: "" });
  }

  return { moves, routes, move, moveBack, trash, restore };
}

function numbered(fileName: string, copy: number): string {
  if (copy === 0) return fileName;
  const { name, ext } = posix.parse(fileName);
  const [letters, ending] = [[...name], ` ${copy}${ext}`];
  while (letters.length > 0 && Buffer.byteLength(letters.join("") + ending) > MAX_NAME_BYTES) letters.pop();
  return letters.join("") + ending;
}
