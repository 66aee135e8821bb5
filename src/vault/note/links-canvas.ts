import type { Span } from "./inline.js";
import { lineAt, splitLines, withoutBom } from "./lines.js";
import { findLinks, type Link } from "./links.js";
import { parseNote } from "./parse.js";

/** A string that is the value of one of a canvas's keys. */
export interface CanvasString extends Span {
  key: string;
  value: string;
}

/** A string, and the string that is its value if it is a key that has one. */
const STRINGS = /("[^"\\]*(?:\\.[^"\\]*)*")(?:\s*:\s*("[^"\\]*(?:\\.[^"\\]*)*"))?/g;

/** The spans lie inside the quotes. A canvas that is not JSON has none. */
export function canvasStrings(json: string): CanvasString[] {
  try {
    JSON.parse(withoutBom(json));
    return [...json.matchAll(STRINGS)].flatMap(({ 0: whole, 1: key = "", 2: value, index }) => {
      if (value === undefined) return [];
      const end = index + whole.length - 1;
      return [{ key: JSON.parse(key), value: JSON.parse(value), start: end - value.length + 2, end }];
    });
  } catch {
    return [];
  }
}

/** The files that a canvas shows and the links in its text cards (JSON Canvas 1.0), placed in the JSON as stored. */
export function findCanvasLinks(json: string): Link[] {
  const lines = splitLines(json);
  return canvasStrings(json).flatMap(({ key, value, start, end }): Link[] => {
    const place = { line: lineAt(lines, start), quote: '"' } as const;
    if ((key === "file" || key === "background") && value !== "" && !/^https?:\/\//i.test(value)) {
      return [{ kind: "card", isEmbed: true, path: `/${value}`, start, end, pathSpan: { start, end }, ...place }];
    }
    if (key !== "text" || !value.includes("[")) return [];
    const stored = storedOffsets(json, start, value.length);
    const moved = (span: Span) => ({ start: stored[span.start] as number, end: stored[span.end] as number });
    return findLinks(parseNote(value))
      .filter((link) => link.property === undefined)
      .map((link) => ({ ...link, ...moved(link), pathSpan: moved(link.pathSpan), ...place }));
  });
}

/** Where each character of a JSON string, and its end, lies in the stored text. */
function storedOffsets(json: string, start: number, length: number): Uint32Array {
  const offsets = new Uint32Array(length + 1);
  for (let index = 0, at = start; index <= length; index++) {
    offsets[index] = at;
    at += json[at] !== "\\" ? 1 : json[at + 1] === "u" ? 6 : 2;
  }
  return offsets;
}
