import { foldName, joinPath } from "../paths.js";

/** The file that a link's path (without `#…`) leads to from the note at `source`, spelled as stored. */
export type Resolve = (linkPath: string, source: string) => string | undefined;

/** A link can only lead to a file whose path has the same `linkName` as its own. */
export function linkName(path: string): string {
  let name = foldName(path.slice(path.lastIndexOf("/") + 1));
  while (name.endsWith(".md")) name = name.slice(0, -3);
  return name;
}

export function folderOf(path: string): string {
  return path.slice(0, Math.max(0, path.lastIndexOf("/")));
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

/** Obsidian's order, which it does not document: docs/links.md gives it. `namesakes` share the link's `linkName`. */
export function resolveAmong(namesakes: string[], linkPath: string, source: string): string | undefined {
  if (linkPath === "") return source;
  const files = namesakes.map((path) => ({ path, folded: `/${foldName(path)}` }));
  const ending = (written: string) => {
    const name = `/${foldName(written.slice(written.lastIndexOf("/") + 1))}`;
    return name.includes(".") && files.some(({ folded }) => folded.endsWith(name)) ? written : `${written}.md`;
  };
  const isRelative = /^\.\.?\//.test(linkPath);
  const written = `/${ending(isRelative ? fromFolder(folderOf(source), linkPath) : linkPath.replace(/^\//, ""))}`;
  const wanted = foldName(written);
  const ownFolder = `/${foldName(joinPath(folderOf(source), ""))}`;
  const rank = ({ folded }: { folded: string }) => (folded === wanted ? 0 : folded.startsWith(ownFolder) ? 1 : 2);
  // Of names that differ only in case, as Linux allows, the one spelled as in the link.
  const isRespelled = ({ path }: { path: string }) => Number(!`/${path}`.endsWith(written));
  return files
    .filter(({ folded }) => (linkPath.startsWith("/") ? folded === wanted : folded.endsWith(wanted)))
    .sort(
      (a, b) =>
        rank(a) - rank(b) ||
        a.folded.length - b.folded.length ||
        isRespelled(a) - isRespelled(b) ||
        (a.path < b.path ? -1 : 1),
    )[0]?.path;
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
