import { isRemote, isScript } from "./addresses.js";
import type { Finding } from "./kinds.js";
import { LINE_END, PARAGRAPH_END, type Scan } from "./scan.js";

/** Without these characters, all parsers agree on where a description ends. */
const PLAIN = String.raw`[^[\]\\\x60<]*`;
const SIMPLE_IMAGE = new RegExp(
  String.raw`!\[(${PLAIN}|\[${PLAIN}\])\](?:[\s>]*(\()|[\s>]*\[(${PLAIN})\]|(?!\[[^[]))`,
  "y",
);
/** A label with an escaped bracket is caught by its end, and only unclear images can use one. */
const DEFINITION = /(?:\[([^[\]]*))?\]:/g;
const LEADING_SPACE = /[\s>]*/y;

/** Markdown images whose address is remote, whether it is inline or in a link reference definition. */
export function* remoteImages(scan: Scan): Generator<Finding> {
  const labels = new Set<string>();
  let unclearUntil = -1;
  for (const { index } of scan.matches(/!\[/g)) {
    const [whole, description = "", parenthesis, label] = scan.at(SIMPLE_IMAGE, index) ?? [];
    if (whole !== undefined && !/\$|%%/.test(description)) {
      labels.add(foldLabel(description)).add(foldLabel(label ?? ""));
      if (parenthesis) yield* ifRemote(index, inlineDestination(scan, index + whole.length));
    } else if (index > unclearUntil) {
      // Any destination in the rest of the paragraph, and any definition, may be this image's.
      unclearUntil = scan.next(PARAGRAPH_END, index);
      for (const end of scan.text.slice(index, unclearUntil).matchAll(/\][\s>]*\(/g)) {
        yield* ifRemote(index, inlineDestination(scan, index + end.index + end[0].length));
      }
    }
  }
  if (labels.size === 0 && unclearUntil < 0) return;
  for (const { index, 0: whole, 1: label = "" } of scan.matches(DEFINITION)) {
    const isFootnote = /^\^[\w-]+$/.test(label);
    if (isFootnote || (unclearUntil < 0 && !(label && labels.has(foldLabel(label))))) continue;
    yield* ifRemote(index, definedDestination(scan, index + whole.length));
  }
}

export function* scriptLinks(scan: Scan): Generator<Finding> {
  for (const { index, 0: opener } of scan.matches(/(?:\][(:][\s>]*<?|<(?=\w+script:))(?=[jv&\\])/gi)) {
    const source = inlineDestination(scan, index + opener.length);
    if (isScript(source)) yield { kind: "script-link", offset: index, source };
  }
}

function* ifRemote(offset: number, source: string): Generator<Finding> {
  if (isRemote(source)) yield { kind: "remote-image", offset, source };
}

/** At least as lenient as CommonMark's matching of labels, across the lines of a quote too. */
function foldLabel(label: string): string {
  return label
    .replace(/[\s>]+/g, "")
    .toLowerCase()
    .toUpperCase();
}

function skipSpace(scan: Scan, from: number): number {
  return from + (scan.at(LEADING_SPACE, from)?.[0].length ?? 0);
}

function definedDestination(scan: Scan, from: number): string {
  const start = skipSpace(scan, from);
  return scan.text.slice(start, scan.next(LINE_END, start));
}

/** Up to the parenthesis that balances, or else the end of the line. */
function inlineDestination(scan: Scan, from: number): string {
  const { text } = scan;
  const start = skipSpace(scan, from);
  let end = text[start] === "<" ? scan.next(/(?<!\\)>|\n/g, start) : start;
  for (let depth = 1; depth > 0; end++) {
    end = scan.next(/(?<!\\)[()]|\n/g, end);
    if (end >= text.length || text[end] === "\n") break;
    depth += text[end] === "(" ? 1 : -1;
  }
  return text.slice(start, end);
}
