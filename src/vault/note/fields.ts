import { type Lines, lineAt, lineStart, lineText } from "./lines.js";
import type { ParsedNote } from "./parse.js";

/** One of Dataview's inline fields. Offsets are into the note's text, and ends are exclusive. */
export interface InlineField {
  /** As written, less the emphasis around the key of a full-line field. */
  key: string;
  canonicalKey: string;
  /** As written, trimmed. It may be empty. */
  value: string;
  syntax: "full-line" | "bracket" | "paren";
  /** 0-based. */
  line: number;
  /** With the brackets or the key's emphasis; without indentation or a quote, list or heading marker. */
  start: number;
  end: number;
  valueStart: number;
  valueEnd: number;
}

/** Offsets within a line. The value lies between the separator and `valueLimit`. */
interface Site extends Pick<InlineField, "key" | "syntax" | "start"> {
  separator: number;
  valueLimit: number;
}

/** Dataview passes over longer lines too. */
const MAX_LINE = 32_768;

const EMOJI = String.raw`\p{Extended_Pictographic}\p{Emoji_Modifier}\p{Regional_Indicator}\u200d`;
const NOT_IN_CANONICAL_KEY = new RegExp(String.raw`[^\p{L}\p{M}0-9_\-${EMOJI}]`, "gu");
const FULL_LINE_KEY = new RegExp(String.raw`([\p{L}0-9][\p{L}\p{M}0-9_/\s\-${EMOJI}]*)`, "u");
const MARKERS = /^(?:[\s>]|(?:[-*+]|\d{1,9}[.)]|#{1,6})(?=\s))*/;

/** The name under which Dataview also offers a field: `Due Date` is `due-date`. */
export function canonicalKey(key: string): string {
  return key.normalize().replace(/\s+/g, "-").replace(NOT_IN_CANONICAL_KEY, "").toLowerCase();
}

/** In the order of the text. Frontmatter and code hold none, and neither does a note too long to outline. */
export function inlineFields(note: ParsedNote): InlineField[] {
  if (!note.isOutlined || !note.text.includes("::", note.bodyStart)) return [];
  const taskLines = new Set(note.listItems.filter((item) => item.checkbox !== undefined).map((item) => item.line));
  const withoutCode = maskCodeSpans(note);
  return linesOutsideCode(note).flatMap((line) => {
    const text = lineText(note, line);
    if (text.length > MAX_LINE || !text.includes("::")) return [];
    const masked = lineText(withoutCode, line);
    const bracketed = bracketedSites(text, masked);
    const sites = bracketed.length > 0 || taskLines.has(line) ? bracketed : fullLineSites(text, masked);
    return sites.map((site) => fieldAt(site, text, line, lineStart(note, line)));
  });
}

/** Comments count: they are where people keep fields out of sight. */
function linesOutsideCode(note: ParsedNote): number[] {
  const spans = [
    ...note.passages.map(({ start, end }) => ({ line: lineAt(note, start), lastLine: lineAt(note, end) })),
    ...note.elements.filter(({ kind }) => kind === "comment" || kind === "html"),
  ];
  const lines = new Set<number>();
  for (const { line: first, lastLine } of spans) for (let line = first; line <= lastLine; line++) lines.add(line);
  return [...lines].sort((a, b) => a - b);
}

/** The same lines, with nothing in a code span that could be taken for a separator or a bracket. */
function maskCodeSpans({ text, marks, lineStarts }: ParsedNote): Lines {
  let masked = "";
  for (const { kind, start, end } of marks) {
    if (kind !== "literal" || text[start] !== "`") continue;
    masked += text.slice(masked.length, start) + text.slice(start, end).replace(/[^\r\n]/g, "`");
  }
  return { text: masked + text.slice(masked.length), lineStarts };
}

/** A key holds no bracket. A value may hold balanced ones, and a field inside a value is part of that value. */
function bracketedSites(text: string, masked: string): Site[] {
  const closerOf = pairBrackets(masked);
  const sites: Site[] = [];
  const opening = /[[(][^[\]()]*?::/g;
  for (let found = opening.exec(masked); found; found = opening.exec(masked)) {
    const start = found.index;
    const separator = opening.lastIndex - 2;
    const key = text.slice(start + 1, separator).trim();
    const valueLimit = closerOf.get(start);
    if (valueLimit === undefined || key === "") continue;
    sites.push({ key, syntax: text[start] === "[" ? "bracket" : "paren", start, separator, valueLimit });
    opening.lastIndex = valueLimit;
  }
  return sites;
}

function pairBrackets(text: string): Map<number, number> {
  const closerOf = new Map<number, number>();
  const squares: number[] = [];
  const rounds: number[] = [];
  for (const { 0: mark, index } of text.matchAll(/\\.|[[\]()]/g)) {
    if (mark.length > 1) continue;
    const open = "[]".includes(mark) ? squares : rounds;
    if ("[(".includes(mark)) open.push(index);
    else if (open.length > 0) closerOf.set(open.pop() as number, index);
  }
  return closerOf;
}

/** Only marks may stand around the key: `**Key**:: value` is a field, and `Well, key:: value` is a sentence. */
function fullLineSites(text: string, masked: string): Site[] {
  const separator = masked.indexOf("::");
  if (separator < 0) return [];
  const start = (MARKERS.exec(text) as RegExpExecArray)[0].length;
  const [before = "", name, ...after] = text.slice(start, separator).split(FULL_LINE_KEY);
  if (name === undefined || !/^[_*~`]*\s*$/.test(after.join(""))) return [];
  const underscores = /_{0,3}$/.exec(before)?.[0] ?? "";
  const written = name.trim();
  const key =
    underscores && written.endsWith(underscores) ? written.slice(0, -underscores.length) : underscores + written;
  return [{ key, syntax: "full-line", start, separator, valueLimit: text.length }];
}

function fieldAt({ key, syntax, start, separator, valueLimit }: Site, text: string, line: number, offset: number) {
  const padded = text.slice(separator + 2, valueLimit);
  const value = padded.trim();
  const valueStart = offset + valueLimit - padded.trimStart().length;
  const valueEnd = valueStart + value.length;
  const end = syntax === "full-line" ? valueEnd : offset + valueLimit + 1;
  return {
    key,
    canonicalKey: canonicalKey(key),
    value,
    syntax,
    line,
    start: offset + start,
    end,
    valueStart,
    valueEnd,
  };
}
