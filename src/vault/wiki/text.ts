import { normalized } from "../../base/unicode.js";
import { resolveAmong } from "../links/resolve.js";
import { withLineEnding } from "../note/lines.js";
import { findLinks } from "../note/links.js";
import { parseNote } from "../note/parse.js";
import { noteTitle } from "../paths.js";

/** What would end a wikilink's path early, or start code, HTML or a comment in it. */
const NOT_IN_WIKILINK = /[[\]|#^`<]|%%/;

export function oneLine(text: string): string {
  return text.replace(/[\s\p{Cc}]+/gu, " ").trim();
}

/** For comparing texts: those that look the same may differ in Unicode form or in their kinds of space. */
export function wordingOf(text: string): string {
  return normalized(oneLine(text));
}

export function clipped(text: string, most: number): string {
  return text.length > most ? `${text.slice(0, most - 1).replace(/\p{Cs}$/u, "")}…` : text;
}

/** Templater finds its dynamic commands in the rendered note, so no entity would do for `<%`. */
function entityFor(sign: string): string {
  return { "<%": "< %", "<": "&lt;" }[sign] ?? `&#${sign.charCodeAt(0)};`;
}

/** One line of Markdown that shows `text`, and holds no link, tag, code, math, comment, HTML or block id. */
export function literal(text: string): string {
  return (
    oneLine(text)
      .replace(/[\\[]|(?<=%)%|\$(?!\d)|(?<![\p{L}\p{N}/])[#^]/gu, "\\$&")
      // A backslash would not stop Templater from running `<%`, nor end a code span that was opened earlier.
      .replace(/&(?=#|lt)|<%|<(?! )|`|~(?=~~)|\](?=[(:])/gi, entityFor)
  );
}

/** A wikilink has no escapes, so what would break one gives way to a sign that looks like it. */
export function labelOf(title: string): string {
  const lookalikes: Record<string, string> = { "[": "(", "]": ")", "|": "¦", "`": "'", "<": "‹", "&": "＆" };
  return oneLine(title).replace(
    /[[\]|`]|<(?! )|&(?=#|lt)|(?<=%)%|(?<=~~)~/gi,
    (sign) => lookalikes[sign] ?? ` ${sign}`,
  );
}

/** By its whole path, with the extension, as kObsidian writes links. */
export function linkTo(path: string, title?: string): string {
  if (!NOT_IN_WIKILINK.test(path)) return title ? `[[${path}|${labelOf(title)}]]` : `[[${path}]]`;
  const encoded = path.replace(/[ $%()<>[\]|#^`]/g, (sign) => `%${sign.charCodeAt(0).toString(16).toUpperCase()}`);
  return `[${literal(labelOf(title ?? noteTitle(path)))}](${encoded})`;
}

/** Models pass wikilinks as they find them in notes. */
export function withoutBrackets(given: string): string {
  return /^\[\[.*\]\]$/s.test(given.trim()) ? given.trim().slice(2, -2) : given.trim();
}

/** Whether Markdown in the note at `source` could be linking to `target`, by its path or a shorter form. */
export function linksTo(markdown: string, source: string, target: string, property?: string): boolean {
  return findLinks(parseNote(markdown)).some(
    (link) => link.property?.toLowerCase() === property && resolveAmong([target], link.path, source) === target,
  );
}

export function quoted(markdown: string): string {
  const lines = withLineEnding(markdown.trim(), "\n").split("\n");
  return lines.map((line) => (line === "" ? ">" : `> ${line}`)).join("\n");
}
