import { canvasStrings } from "../canvas/json-text.js";
import type { Span } from "./inline.js";
import { lineAt, splitLines } from "./lines.js";
import { findLinks, type Link } from "./links.js";
import { parseNote } from "./parse.js";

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
