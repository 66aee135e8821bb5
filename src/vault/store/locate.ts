import { VaultError } from "../errors.js";
import { foldName, joinPath } from "../paths.js";
import type { Location } from "./store.js";

/** What a store has to tell for a path to be found in it. */
export interface Ground {
  /** What the store itself takes this path to mean, if anything. */
  inspect(path: string): Location | undefined | Promise<Location | undefined>;
  namesIn(folder: string): Promise<string[]>;
}

/** Finds a cleaned path, forgiving case and Unicode form where that leaves one match. */
export async function locateOn(ground: Ground, path: string): Promise<Location> {
  return (await ground.inspect(path)) ?? locateLoosely(ground, path);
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
  const entries = (await ground.namesIn(folder)).filter((entry) => foldName(entry) === wanted);
  const paths = entries.map((entry) => joinPath(folder, entry));
  const listed = await Promise.all(
    paths.map(async (path): Promise<Location> => (await ground.inspect(path)) ?? { kind: "blocked", path }),
  );
  // The disk may know the name by rules wider than ours, as with Apple's case folding or Windows' short names.
  const known = await ground.inspect(joinPath(folder, name));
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
