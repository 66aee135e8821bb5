import type { Mark, Span } from "./inline.js";
import { type Lines, lineEnd, lineStart } from "./lines.js";
import type { BlockToken } from "./markdown.js";

/** A pipe in a wikilink is taken as part of it, escaped or not. */
const CELL_LANDMARK = /\\\||\[\[[^[\]]*\]\]|\|/g;

export function findPassages(note: Lines, bodyLine: number, tokens: BlockToken[]): Span[] {
  const passages: Span[] = [];
  for (const { type, map } of tokens) {
    if (!map || (type !== "inline" && type !== "tr_open")) continue;
    let start = lineStart(note, bodyLine + map[0]);
    const end = lineEnd(note, bodyLine + map[1] - 1);
    if (type === "tr_open") {
      const rowStart = start;
      for (const found of note.text.slice(rowStart, end).matchAll(CELL_LANDMARK)) {
        if (found[0] !== "|") continue;
        passages.push({ start, end: rowStart + found.index });
        start = rowStart + found.index + 1;
      }
    }
    passages.push({ start, end });
  }
  return passages;
}

/** The body of a parsed note, in order, without code, math, HTML blocks, comments and the given further marks. */
export function proseSpans(note: { passages: Span[]; marks: Mark[] }, without: Mark["kind"][] = []): Span[] {
  const gaps = note.marks
    .filter(({ kind }) => kind === "literal" || without.includes(kind))
    .sort((a, b) => a.start - b.start);
  const spans: Span[] = [];
  let next = 0;
  for (let { start, end } of note.passages) {
    for (let gap = gaps[next]; gap && gap.start < end; gap = gaps[++next]) {
      if (gap.start > start) spans.push({ start, end: gap.start });
      start = Math.max(start, gap.end);
    }
    if (start < end) spans.push({ start, end });
  }
  return spans;
}
