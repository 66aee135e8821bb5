import { folderOf, foldName } from "../paths.js";

/** The file that a link's path (without `#…`) leads to from the note at `source`, spelled as stored. */
export type Resolve = (linkPath: string, source: string) => string | undefined;

/** A link can only lead to a file whose path has the same `linkName` as its own. */
export function linkName(path: string): string {
  let name = foldName(path.slice(path.lastIndexOf("/") + 1));
  while (name.endsWith(".md")) name = name.slice(0, -3);
  return name;
}

/** `paths` are those of files. Only the ones with the `linkName` of the links asked about are needed. */
export function linkResolver(paths: Iterable<string>): Resolve {
  const byName = new Map<string, string[]>();
  for (const path of paths) {
    const name = linkName(path);
    if (!byName.get(name)?.push(path)) byName.set(name, [path]);
  }
  return (linkPath, source) => resolveAmong(byName.get(linkName(linkPath)) ?? [], linkPath, source);
}

/** `namesakes` share the link's `linkName`. */
export function resolveAmong(namesakes: string[], linkPath: string, source: string): string | undefined {
  if (linkPath === "") return source;
  const files = namesakes.map((path) => ({ path, folded: foldName(path) }));
  return chooseFile(files, linkPath, folderOf(source))?.path;
}

interface Namesake {
  path: string;
  folded: string;
}

/** Obsidian's order, which it does not document: docs/links.md gives it. `folder` is that of the link's note. */
export function chooseFile<File extends Namesake>(namesakes: File[], linkPath: string, folder: string) {
  return nearest(filesMeant(namesakes, linkPath, folder), folder);
}

/** Of the `filesMeant`, the one that a link from `folder` leads to. */
export function nearest<File extends Namesake>(meant: File[], folder: string): File | undefined {
  if (meant.length < 2 || folder === "") return meant[0];
  const ownFolder = foldName(`${folder}/`);
  return meant.find(({ folded }) => folded.startsWith(ownFolder)) ?? meant[0];
}

/** The files that a link could lead to, the shortest path first. Only for a relative link does `folder` matter. */
export function filesMeant<File extends Namesake>(namesakes: File[], linkPath: string, folder: string): File[] {
  const isRooted = linkPath.startsWith("/");
  const given = isRelative(linkPath) ? fromFolder(folder, linkPath) : linkPath.slice(Number(isRooted));
  const name = foldName(given.slice(given.lastIndexOf("/") + 1));
  const hasExtension = name.includes(".") && namesakes.some(({ folded }) => endsInNames(folded, name));
  const written = hasExtension ? given : `${given}.md`;
  const wanted = foldName(written);
  const order = (a: File, b: File) =>
    a.folded.length - b.folded.length ||
    // Of names that differ only in case, as Linux allows, the one spelled as in the link.
    Number(b.path.endsWith(written)) - Number(a.path.endsWith(written)) ||
    (a.path < b.path ? -1 : 1);
  const fromTop = namesakes.filter(({ folded }) => folded === wanted);
  if (isRooted || fromTop.length > 0) return fromTop.sort(order).slice(0, 1);
  return namesakes.filter(({ folded }) => endsInNames(folded, wanted)).sort(order);
}

export function isRelative(linkPath: string): boolean {
  return linkPath.startsWith("./") || linkPath.startsWith("../");
}

function endsInNames(path: string, names: string): boolean {
  return path.endsWith(names) && (path.length === names.length || path[path.length - names.length - 1] === "/");
}

/** Climbing stops at the top of the vault. */
function fromFolder(folder: string, relative: string): string {
  const names = folder === "" ? [] : folder.split("/");
  for (const name of relative.split("/")) {
    if (name === "..") names.pop();
    else if (name !== ".") names.push(name);
  }
  return names.join("/");
}
