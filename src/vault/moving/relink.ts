import { posix } from "node:path";
import { VaultError } from "../errors.js";
import { type LinkFormat, linkPathTo } from "../links/link-path.js";
import { isRelative, linkName, resolveAmong } from "../links/resolve.js";
import { applySplices, type Splice } from "../note/edit-splice.js";
import { type Link, writtenPath } from "../note/links.js";
import { folderOf, foldName } from "../paths.js";
import { type LinkingFile, linksIn } from "./linking-files.js";

export interface Relocation {
  /** Before the move: every file that has the name of one of the links, or is about to. */
  files: string[];
  /** Where the move takes a path. */
  moved(path: string): string;
  format: LinkFormat;
}

const ENCODED_LETTER = /%[c-f][\da-f]%[89ab][\da-f]/i;

const relativePath = (source: string, target: string) => posix.relative(`/${folderOf(source)}`, `/${target}`);

function byLinkName(paths: string[]): (linkPath: string) => string[] {
  const named = new Map<string, string[]>();
  for (const path of paths) if (!named.get(linkName(path))?.push(path)) named.set(linkName(path), [path]);
  return (linkPath) => named.get(linkName(linkPath)) ?? [];
}

/** Rewrites just those links of a file that would lead elsewhere after a move, and says how many. */
export function relinker({ files, moved, format }: Relocation) {
  const [before, after] = [byLinkName(files), byLinkName(files.map(moved))];

  /** The link's path after the move, if it cannot stay as it is. */
  function newPath(link: Link, source: string): string | undefined {
    const target = resolveAmong(before(link.path), link.path, source);
    const reached = resolveAmong(after(link.path), link.path, moved(source));
    if (target === undefined) return reached === undefined ? rebased(link.path, source) : undefined;
    // Obsidian looks a card's file up by its exact path.
    if (link.kind === "card") return moved(target) === target ? undefined : moved(target);
    return reached === moved(target) ? undefined : inFormOf(link.path, source, target);
  }

  /** A relative link to a file that is missing, or out of the caller's sight, goes on naming the same place. */
  function rebased(path: string, source: string): string | undefined {
    if (!isRelative(path)) return undefined;
    const placeFrom = (from: string) => posix.join("/", folderOf(from), path).slice(1);
    const place = moved(placeFrom(source));
    if (place === placeFrom(moved(source))) return undefined;
    return dotted(relativePath(moved(source), place));
  }

  function inFormOf(path: string, source: string, target: string): string {
    const withExtension = /\.md$/i.test(path);
    const write = (as: LinkFormat) =>
      linkPathTo(after(moved(target)), moved(target), moved(source), { format: as, withExtension });
    if (path.startsWith("/")) return `/${write("absolute")}`;
    if (path.startsWith("./")) return dotted(write("relative"));
    const spells = (form: string) => [foldName(path), `${foldName(path)}.md`].includes(foldName(form));
    const fits = {
      shortest: !path.includes("/"),
      absolute: spells(target),
      relative: isRelative(path) || spells(relativePath(source, target)),
    };
    // A link beside its target fits several formats, and then the vault's own setting decides.
    return write(([format, "shortest", "absolute", "relative"] as const).find((each) => fits[each]) ?? "absolute");
  }

  return ({ path: source, text, links }: LinkingFile): { text: string; count: number } => {
    const paths = links.map((link) => newPath(link, source));
    const splices = links.flatMap((link, at) => (paths[at] === undefined ? [] : [spliceFor(text, link, paths[at])]));
    if (splices.length === 0) return { text, count: 0 };
    // An image that is a link's label ends before that link's path begins.
    const result = applySplices(
      text,
      splices.sort((a, b) => a.start - b.start),
    );
    const wanted = links.map((link, at) =>
      paths[at] === undefined ? link.path : link.kind === "card" ? `/${paths[at]}` : paths[at],
    );
    const read = linksIn(source, result).map((link) => link.path);
    if (read.join("\n") === wanted.join("\n")) return { text: result, count: splices.length };
    const path = wanted.find((each, at) => each !== read[at]) ?? moved(source);
    throw new VaultError(
      "invalid_input",
      `Nothing was moved: ${source} would need a link to "${path}", which Obsidian could not read. ` +
        "Choose another name or folder.",
    );
  };
}

const dotted = (relative: string) => (isRelative(relative) ? relative : `./${relative}`);

/** Obsidian encodes little besides spaces, but a link from another editor may have its letters encoded too. */
function spliceFor(text: string, link: Link, path: string): Splice {
  const { start, end } = link.pathSpan;
  const isEncoded = link.kind !== "wikilink" && link.kind !== "card" && ENCODED_LETTER.test(text.slice(start, end));
  const written = writtenPath(link, path);
  return { start, end, content: isEncoded ? written.replace(/\P{ASCII}+/gu, encodeURIComponent) : written };
}
