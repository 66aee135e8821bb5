import { readProperties } from "./frontmatter.js";
import { type Mark, type Span, scanInline } from "./inline.js";
import { lineAt, splitLines } from "./lines.js";
import type { ParsedNote } from "./parse.js";

/** A link to something in the vault. The span is all of it, with any `!`. */
export interface Link extends Span {
  /** A `definition` is `[label]: Note.md`. A `card` is a canvas's file node, or the picture behind a group. */
  kind: "wikilink" | "markdown" | "definition" | "card";
  isEmbed: boolean;
  /** Decoded. Empty for a place in the same note. A card's is given a leading slash, since it is always a full path. */
  path: string;
  /** Where the path is written. `writtenPath` gives the text that may take its place. */
  pathSpan: Span;
  /** After the first `#`: `Heading#Subheading` or `^block-id`. */
  fragment?: string;
  label?: string;
  /** 0-based. */
  line: number;
  /** The top-level property that holds it. */
  property?: string;
  /** The kind of string that it stands in, in YAML or JSON. */
  quote?: '"' | "'";
  /** Its destination is written `<like this>`. */
  isAngled?: boolean;
}

type Unplaced = Omit<Link, "line">;

const EXTERNAL = /^(?:[a-z][a-z\d+.-]*:|\/\/)/i;
/** A quoted value that starts like a link, or a comment, which is passed over. */
const QUOTED_LINK = /(?<=[\s[{,:])(?:"!?\[[^"\\]*(?:\\.[^"\\]*)*"|'!?\[[^']*(?:''[^']*)*')|^[ \t]*#.*/gm;

/** Every link of the note to the vault, in order. A note with too many lines to parse has only its properties'. */
export function findLinks(note: ParsedNote): Link[] {
  const inBody = note.marks.flatMap((mark) => linkAt(note.text, mark) ?? []).sort((a, b) => a.start - b.start);
  const links = propertyLinks(note).concat(inBody);
  const lines = note.isOutlined ? note : splitLines(note.text.slice(0, note.bodyStart));
  return links.map((link) => Object.assign(link, { line: lineAt(lines, link.start) }));
}

/** The addresses outside the vault that the body links to or spells out, in order. */
export function findExternalLinks(note: ParsedNote): { url: string; line: number }[] {
  return note.marks.flatMap((mark) => {
    if (mark.kind === "tag" || mark.kind === "literal" || mark.kind === "wikilink") return [];
    const { start, end } = "destination" in mark ? mark.destination : mark;
    const written = note.text.slice(start, end).replace(/^<|>$/g, "");
    const url = mark.kind === "url" ? written.replace(/[.,;:!?"']$/, "") : written;
    return EXTERNAL.test(url) ? [{ url, line: lineAt(note, mark.start) }] : [];
  });
}

/** `path` as it has to be written in place of the link's `pathSpan`. */
export function writtenPath({ kind, isAngled, quote }: Link, path: string): string {
  const reserved = isAngled ? /[<>#\\%|]/g : /[\s<>#\\%()|]/g;
  const encode = (character: string) => Buffer.from(character).toString("hex").toUpperCase().replace(/../g, "%$&");
  const text = kind === "markdown" || kind === "definition" ? path.replace(reserved, encode) : path;
  if (quote === "'") return text.replaceAll("'", "''");
  return quote ? JSON.stringify(text).slice(1, -1) : text;
}

function linkAt(text: string, mark: Mark): Unplaced | undefined {
  if (mark.kind === "wikilink") return wikilinkAt(text, mark);
  if (!("destination" in mark)) return undefined;
  const isAngled = text[mark.destination.start] === "<" && text[mark.destination.end - 1] === ">";
  const from = mark.destination.start + Number(isAngled);
  const target = text.slice(from, mark.destination.end - Number(isAngled));
  if (target.trim() === "" || EXTERNAL.test(target)) return undefined;
  const link = targetAt(mark.kind, text, mark, from, target);
  link.path = decoded(link.path);
  if (link.fragment) link.fragment = decoded(link.fragment);
  return Object.assign(link, { isAngled, label: text.slice(mark.label.start, mark.label.end) });
}

/** A `%` that starts no escape stands for itself, which `decodeURIComponent` would refuse. */
function decoded(destination: string): string {
  return destination
    .replace(/\\([^\w\s])/g, "$1")
    .replace(/(?:%[\da-f]{2})+/gi, (escapes) => Buffer.from(escapes.replaceAll("%", ""), "hex").toString());
}

function wikilinkAt(text: string, mark: Span): Unplaced | undefined {
  const from = text.indexOf("[", mark.start) + 2;
  const inner = text.slice(from, mark.end - 2);
  const pipe = inner.indexOf("|");
  // In a table the pipe is escaped.
  const target = pipe < 0 ? inner : inner.slice(0, pipe).replace(/\\$/, "");
  if (target.trim() === "") return undefined;
  const link = targetAt("wikilink", text, mark, from, target);
  if (pipe >= 0) link.label = inner.slice(pipe + 1).trim();
  return link;
}

function targetAt(kind: Link["kind"], text: string, { start, end }: Span, from: number, target: string): Unplaced {
  const hash = target.indexOf("#");
  const spaced = hash < 0 ? target : target.slice(0, hash);
  const path = spaced.trim();
  const pathStart = from + spaced.indexOf(path);
  const pathSpan = { start: pathStart, end: pathStart + path.length };
  const link: Unplaced = { kind, isEmbed: text[start] === "!", start, end, path, pathSpan };
  const fragment = hash < 0 ? "" : target.slice(hash + 1).trim();
  if (fragment) link.fragment = fragment;
  return link;
}

/** Obsidian takes a property's text for a link only if it is one link and nothing else. */
function propertyLinks({ text, bodyStart, properties }: ParsedNote): Unplaced[] {
  const holders = new Map<string, string[]>();
  const visit = (value: unknown, key: string): void => {
    if (typeof value === "object" && value !== null) for (const item of Object.values(value)) visit(item, key);
    else if (typeof value === "string" && /^!?\[/.test(value) && !holders.get(value)?.push(key))
      holders.set(value, [key]);
  };
  for (const [key, value] of Object.entries(properties)) visit(value, key);
  if (holders.size === 0) return [];

  return [...text.slice(0, bodyStart).matchAll(QUOTED_LINK)].flatMap(({ 0: quoted, index }) => {
    const quote = quoted[0];
    if (quote !== '"' && quote !== "'") return [];
    const value = unquoted(quoted);
    const property = holders.get(value)?.shift();
    const meant = soleLink(value, { start: 0, end: value.length });
    // Line breaks become spaces, as in YAML, but every character keeps its place.
    const written = soleLink(quoted.replace(/[\r\n]/g, " "), { start: 1, end: quoted.length - 1 });
    if (property === undefined || !meant || !written) return [];
    const moved = ({ start, end }: Span) => ({ start: index + start, end: index + end });
    // In double quotes, the backslash before a pipe is doubled.
    if (quote === '"' && quoted.startsWith("\\\\|", written.pathSpan.end - 1)) written.pathSpan.end--;
    return [{ ...meant, ...moved(written), pathSpan: moved(written.pathSpan), property, quote }];
  });
}

function unquoted(quoted: string): string {
  if (!/[\\\r\n]|''/.test(quoted)) return quoted.slice(1, -1);
  const yaml = splitLines(`---\nvalue: ${quoted}\n---`);
  return String(readProperties(yaml, yaml.lineStarts.length).value);
}

function soleLink(text: string, span: Span): Unplaced | undefined {
  const mark = scanInline(text, span).at(-1);
  return mark?.start === span.start && mark.end === span.end ? linkAt(text, mark) : undefined;
}
