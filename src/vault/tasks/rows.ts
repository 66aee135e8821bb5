import { type Lines, lineEnd, lineEnding, lineStart, lineText } from "../note/lines.js";
import type { ListItem } from "../note/parse.js";

/** A line that keeps its identity while others are added, removed and moved around it. */
export interface Row {
  text: string;
  /** Empty for the last row, which is itself empty when the note ends with a line break. */
  ending: string;
}

export function toRows(note: Lines): Row[] {
  return note.lineStarts.map((_, line) => ({
    text: lineText(note, line),
    ending: note.text.slice(lineEnd(note, line), lineStart(note, line + 1)),
  }));
}

/** A list item with all that is nested under it. In a quote, the blank lines after it are not part of it. */
export function rowsOfItem(rows: Row[], { line, lastLine }: ListItem): Row[] {
  const span = rows.slice(line, lastLine + 1);
  return span.slice(0, span.findLastIndex((row) => /[^\s>]/.test(row.text)) + 1);
}

/** Keeps the BOM of the note that the rows came from, and whether it ended with a line break. */
export function toText(rows: Row[], original: Lines): string {
  const ending = lineEnding(original.text);
  const lines = rows.map((row, line) => (line === rows.length - 1 ? row.text : row.text + (row.ending || ending)));
  return original.text.slice(0, lineStart(original, 0)) + lines.join("");
}
