import { insertText } from "../note/insert.js";
import { splitLines } from "../note/lines.js";
import { parseNote } from "../note/parse.js";
import { findHeading } from "../note/sections.js";
import { type Row, rowsOfItem, toRows, toText } from "./rows.js";

/**
 * Moves the `tasks` among the `rows` of `text`, each with what is nested under it, to the end of a section, where
 * they become top-level items. A task already under that heading stays. The result has the same Row objects.
 */
export function moveToSection(text: string, rows: Row[], tasks: Set<Row>, section: string): Row[] {
  const note = parseNote(text);
  const heading = findHeading(note, section);
  const nextHeading = note.headings.find(({ line }) => line > heading.line)?.line ?? rows.length;
  const moved = new Set<Row>();
  for (const item of note.listItems) {
    const { line } = item;
    const row = rows[line];
    if (!row || !tasks.has(row) || moved.has(row) || (line > heading.line && line < nextHeading)) continue;
    const indent = /^[\s>]*/.exec(row.text)?.[0] ?? "";
    for (const nested of rowsOfItem(rows, item)) {
      nested.text = outdent(nested.text, indent);
      moved.add(nested);
    }
  }
  if (moved.size === 0) return rows;

  const kept = rows.filter((row) => !moved.has(row));
  const content = [...moved].map((row) => row.text).join("\n");
  const rest = parseNote(toText(kept, note));
  const inserted = insertText(rest, content, { mode: "append", heading: section });
  // The insertion may bring blank lines before and after it.
  const after = toRows(splitLines(inserted.text));
  const growth = after.length - kept.length;
  if (rows.at(-1)?.text !== "" && after.at(-1)?.text === "") after.pop();
  const movedRows = [...moved];
  return after.map((row, line) => {
    const same = line < inserted.line ? kept[line] : (movedRows[line - inserted.line] ?? kept[line - growth]);
    return same?.text === row.text ? Object.assign(same, row) : row;
  });
}

const TAB_STOP = 4;

function advance(column: number, character: string): number {
  return character === "\t" ? column + TAB_STOP - (column % TAB_STOP) : column + 1;
}

/** Takes `indent` off a line, counting columns where the two mix tabs and spaces differently. */
function outdent(line: string, indent: string): string {
  if (line.startsWith(indent)) return line.slice(indent.length);
  const width = [...indent].reduce(advance, 0);
  let quotes = indent.split(">").length - 1;
  let column = 0;
  let taken = 0;
  for (const character of line) {
    if (character === ">" ? quotes-- <= 0 : column >= width || !/[ \t]/.test(character)) break;
    column = advance(column, character);
    taken++;
  }
  return " ".repeat(Math.max(0, column - width)) + line.slice(taken);
}
