import { realpathSync, statSync } from "node:fs";
import { readdir } from "node:fs/promises";
import { isAbsolute, join, relative, sep } from "node:path";
import { errorCode } from "../../base/errors.js";
import { VaultError } from "../errors.js";
import { foldName, isDotPath, joinPath } from "../paths.js";
import { diskFailure, isMissing } from "./failures.js";

export type Location =
  /** `path` is spelled as on disk, with symlinks resolved. */
  | { kind: "file" | "folder"; path: string }
  /** `path` is where it would be created, and ends in the `newNames` that do not exist yet. */
  | { kind: "missing"; path: string; newNames: string[] }
  /** Something is in the way: something out of sight, a symlink that leads there, a device, or a file where a folder is needed. */
  | { kind: "blocked"; path: string };

/** The vault's folder with symlinks resolved. */
export async function reachRoot(root: string): Promise<string> {
  try {
    return realpathSync.native(root);
  } catch (error) {
    const reason = `The vault's folder cannot be reached (${errorCode(error)}).`;
    throw new VaultError("unavailable", `${reason} Try later, or tell the owner.`, { cause: error });
  }
}

interface Ground {
  realRoot: string;
  isSeen(path: string, kind: "file" | "folder"): boolean;
}

/** Finds a cleaned path on disk, forgiving case and Unicode form where that leaves one match. */
export async function locate(realRoot: string, path: string, isSeen: Ground["isSeen"] = () => true): Promise<Location> {
  const ground = { realRoot, isSeen };
  try {
    return inspect(ground, path) ?? (await locateLoosely(ground, path));
  } catch (error) {
    throw diskFailure(error, "read", path);
  }
}

/** Where a path leads through symlinks, or the path itself if it leads nowhere in the vault. */
export function realPathOf(realRoot: string, path: string): string {
  try {
    return inspect({ realRoot, isSeen: () => true }, path)?.path ?? path;
  } catch {
    // What cannot be looked into cannot be written through either.
    return path;
  }
}

/** Synchronous, as the system answers these from memory in less time than a trip to the thread pool takes. */
function inspect({ realRoot, isSeen }: Ground, path: string): Location | undefined {
  let real: string;
  try {
    real = realpathSync.native(join(realRoot, path));
  } catch (error) {
    if (isMissing(error) || errorCode(error) === "ELOOP") return undefined;
    throw error;
  }
  const inside = relative(realRoot, real).split(sep).join("/");
  // A path outside the root starts with "..", so the dot rule covers it, except on another Windows drive.
  if (isDotPath(inside) || isAbsolute(inside) || !isSeen(inside, "folder")) return { kind: "blocked", path };
  const stats = statSync(real, { throwIfNoEntry: false });
  if (!stats) return undefined;
  if (stats.isDirectory()) return { kind: "folder", path: inside };
  return stats.isFile() && isSeen(inside, "file") ? { kind: "file", path: inside } : { kind: "blocked", path };
}

async function locateLoosely(ground: Ground, path: string): Promise<Location> {
  const names = path.split("/");
  let found: Location[] = [{ kind: "folder", path: "" }];
  for (const [depth, name] of names.entries()) {
    const folders = found.filter((place) => place.kind === "folder");
    if (folders.length === 0) return { kind: "blocked", path };
    found = (await Promise.all(folders.map((folder) => entriesNamed(ground, folder.path, name)))).flat();
    if (found.length === 0) {
      const newNames = names.slice(depth);
      const parent = choose(folders, names.slice(0, depth).join("/"));
      return { kind: "missing", path: joinPath(parent.path, newNames.join("/")), newNames };
    }
  }
  return choose(found, path);
}

async function entriesNamed(ground: Ground, folder: string, name: string): Promise<Location[]> {
  const wanted = foldName(name);
  const entries = (await readdir(join(ground.realRoot, folder))).filter((entry) => foldName(entry) === wanted);
  const paths = entries.map((entry) => joinPath(folder, entry));
  const listed = paths.map((path): Location => inspect(ground, path) ?? { kind: "blocked", path });
  // The disk may know the name by rules wider than ours, as with Apple's case folding or Windows' short names.
  const known = inspect(ground, joinPath(folder, name));
  return known && !listed.some(({ path }) => path === known.path) ? [...listed, known] : listed;
}

function choose(places: Location[], asked: string): Location {
  const exact = places.filter((place) => place.path === asked);
  const sameCase = places.filter((place) => place.path.normalize("NFC") === asked.normalize("NFC"));
  const [only] = [exact, sameCase, places].find((candidates) => candidates.length === 1) ?? [];
  if (only) return only;
  const spellings = places.map((place) => place.path).join(", ");
  throw new VaultError("ambiguous", `${asked} could mean any of: ${spellings}. Give one of them exactly.`);
}
