import { type Area, isAtOrUnder, type Sight } from "../area.js";
import { cleanPath, foldName, joinPath, withNoteExtension } from "../paths.js";

export const PAGE_TYPES = ["source", "concept", "entity"] as const;
export type PageType = (typeof PAGE_TYPES)[number];

export const OWN_FILES = ["index", "log", "schema"] as const;
export type OwnFile = (typeof OWN_FILES)[number];

/** Where a wiki's parts are, from the top of the vault. Any of them may be missing, or hidden from the caller. */
export type Places = Record<"root" | PageType | OwnFile, string>;

export function isPageType(role: string | undefined): role is PageType {
  return PAGE_TYPES.includes(role as PageType);
}

/** What a path is to the wiki: `other` if it merely lies in its folder, and nothing if it lies outside. */
export function roleOf(places: Places, path: string): PageType | OwnFile | "other" | undefined {
  const folded = foldName(path);
  const liesIn = (place: keyof Places) => isAtOrUnder(folded, foldName(places[place]));
  // One type's folder may lie inside another's.
  const [innermost] = PAGE_TYPES.filter(liesIn).sort((a, b) => places[b].length - places[a].length);
  return OWN_FILES.find(liesIn) ?? innermost ?? (liesIn("root") ? "other" : undefined);
}

/** The wiki's folder, and any of its folders of pages that a symlink puts elsewhere. */
export function foldersOf(places: Places): string[] {
  const apart = PAGE_TYPES.map((type) => places[type]).filter((folder) => !isAtOrUnder(folder, places.root));
  return [places.root, ...new Set(apart)];
}

/** The part of what a caller sees that is the wiki, without its index, log and schema. */
export function pagesArea({ hidden, readable }: Sight, places: Places): Area {
  const overlap = (a: string, b: string) => (isAtOrUnder(a, b) ? [a] : isAtOrUnder(b, a) ? [b] : []);
  return {
    within: "",
    hidden: [...hidden, ...OWN_FILES.map((file) => foldName(places[file]))],
    readable: foldersOf(places).flatMap((folder) => readable.flatMap((open) => overlap(foldName(folder), open))),
  };
}

/** Models leave the wiki's folder off a path as often as not. */
export function pathInWiki(places: Places, given: string): string {
  const path = withNoteExtension(cleanPath(given));
  const longer = joinPath(places.root, path);
  return !roleOf(places, path) && roleOf(places, longer) !== "other" ? longer : path;
}
