import { decode, isRemote, isScript, LOADING_CSS } from "./addresses.js";
import type { DataviewSettings } from "./dataview-settings.js";
import type { Finding } from "./kinds.js";
import { LINE_END, type Scan } from "./scan.js";

/** Active whatever their attributes say. Without any, they are words in angle brackets. */
const ACTIVE_TAG = /^(?:i?frame|webview|object|embed|link|meta|base|use|image|feimage|set|animate)$/;
const ADDRESS_ATTRIBUTE = /^(?:.*src|poster|background|data|action|formaction|.*href)$/;

/** A `>` that starts a line may be a quote's mark, so it is not trusted to end the tag. */
const SEPARATOR = /\n[ \t>]*|[ \t\f/]+/y;
const NAME = /[^ \t\n\f/>][^ \t\n\f/>=]*/y;
const EQUALS = /[ \t\f]*(?:\n[\s>]*)?=?/y;
const SPACE = /[ \t\f]*(?:\n[\s>]*)?/y;
const VALUE = /"[^"]*"?|'[^']*'?|[^ \t\n\f>]*/y;

interface Attribute {
  name: string;
  /** With its quotes. */
  value: string;
}

/** Any `<name` is taken for a tag, and read as leniently as a browser would. */
export function* activeHtml(scan: Scan, settings: DataviewSettings): Generator<Finding> {
  let endlessFrom: number | undefined;
  for (const { index, 0: opener, 1: written = "" } of scan.matches(/<([a-z][^\s/<>]*)/gi)) {
    const tag = written.toLowerCase();
    // Only in these does a tag go on past a blank line.
    endlessFrom ??= scan.next(/<(?:pre|script|style|textarea|[?!])/gi, 0);
    const { attributes, end } = readTag(scan, index + opener.length, tag, index >= endlessFrom);
    const sources = attributes
      .filter((attribute) => ACTIVE_TAG.test(tag) || isActiveAttribute(tag, attribute))
      .map(({ name, value }) => `${tag} ${name}=${value}`);
    const content = activeContent(scan, tag, end, settings);
    if (content !== undefined) sources.push(tag + content);
    for (const source of sources) yield { kind: "html", offset: index, source };
  }
}

/** Marp reads a deck's comments as directives, of which some are CSS. */
export function* activeDirectives(scan: Scan): Generator<Finding> {
  for (const { index } of scan.matches(/<!--/g)) {
    const source = scan.text.slice(index, scan.next(/-->/g, index));
    if (source.includes(":") && loadsInCss(source)) yield { kind: "deck-style", offset: index, source };
  }
}

function readTag(scan: Scan, from: number, tag: string, passesBlankLines: boolean) {
  const { text } = scan;
  const attributes: Attribute[] = [];
  let end = from;
  while (end < text.length && text[end] !== ">") {
    if (!passesBlankLines && text.startsWith("\n\n", end)) break;
    // The next tag is read in its turn, and would find the same attributes.
    if (scan.at(/<[a-z]/iy, end) && !ACTIVE_TAG.test(tag) && tag !== "code") break;
    const gap = scan.at(SEPARATOR, end)?.[0];
    if (gap) {
      end += gap.length;
      continue;
    }
    const name = scan.at(NAME, end)?.[0] ?? "";
    end += name.length;
    const equals = scan.at(EQUALS, end)?.[0] ?? "";
    if (!equals.endsWith("=")) continue;
    end += equals.length;
    end += scan.at(SPACE, end)?.[0].length ?? 0;
    const value = scan.at(VALUE, end)?.[0] ?? "";
    end += value.length;
    attributes.push({ name: name.toLowerCase(), value });
  }
  return { attributes, end };
}

function isActiveAttribute(tag: string, { name, value: quoted }: Attribute): boolean {
  const value = quoted.replace(/^["']|["']$/g, "");
  // Markdown that is rendered into the middle of a value brings quotes of its own.
  if (/\n *\n/.test(value)) return true;
  if (/^on[a-z]{3}|^(?:srcdoc|ping)$/.test(name) || isScript(value)) return true;
  // Obsidian finds the blocks that plugins run by this class.
  if (name === "class") return /language-/i.test(decode(value)) && tag === "code";
  if (name.endsWith("srcset")) return decode(value).split(/[\s,]/).some(isRemote) || isRemote(value);
  if (ADDRESS_ATTRIBUTE.test(name)) return !(tag === "a" && name === "href") && isRemote(value);
  return /^(?:style|fill|stroke|filter|mask|clip-path|cursor|marker.*)$/.test(name) && loadsInCss(value);
}

function loadsInCss(css: string): boolean {
  return LOADING_CSS.test(css) || LOADING_CSS.test(decode(css));
}

/** The content of the elements that act on theirs. `from` is the end of the opening tag. */
function activeContent(scan: Scan, tag: string, from: number, settings: DataviewSettings): string | undefined {
  if (tag !== "script" && tag !== "style" && tag !== "code") return undefined;
  const { text } = scan;
  if (tag === "code" && !mayStartQuery(scan, from, settings)) return undefined;
  const close = scan.next(new RegExp(`</${tag}>`, "gi"), from);
  // An unclosed script is never run.
  const content = text.slice(from, tag === "script" && close === text.length ? scan.next(LINE_END, from) : close);
  return tag !== "style" || loadsInCss(content) ? content : undefined;
}

/** Dataview reads `<code>` as it does backticks, but here markup and entities can disguise the prefix. */
function mayStartQuery(scan: Scan, from: number, settings: DataviewSettings): boolean {
  const start = from + (scan.at(/[\s>]*/y, from)?.[0].length ?? 0);
  const prefixes = [...settings.inlineJsQueryPrefix, ...settings.inlineQueryPrefix];
  if (prefixes.some((prefix) => scan.text[start] === prefix[0])) return true;
  return scan.at(/(?!&lt;|<\/code>)[<&\\*_~[%`!^]|VIEW/y, start) !== null;
}
