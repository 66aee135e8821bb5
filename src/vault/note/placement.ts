import { isBlank, lineAt, lineText } from "./lines.js";
import type { Block, Element, Heading, ParsedNote } from "./parse.js";

/** A place between two lines of a note. */
export interface Placement {
  /** The new text goes before this line, which may be one past the last. */
  line: number;
  /** What stands on either side, blank lines apart. */
  above: Element | undefined;
  below: Element | undefined;
  /** The indentation and `>` that keep new lines inside a list or quote. */
  prefix: string;
}

export type InsertMode = "append" | "prepend";

export function placeInNote(note: ParsedNote, mode: InsertMode, endsInList: boolean): Placement {
  const first = note.elements[0];
  if (mode === "prepend" && first) {
    return placeBefore(note, endsInList && first.kind === "list" ? first.line : lineAt(note, note.bodyStart));
  }
  const [beforeLast, last] = [note.elements.at(-2), note.elements.at(-1)];
  if (last && isBoardSettings(note, last)) return placeBefore(note, beforeLast ? beforeLast.lastLine + 1 : last.line);
  const lastLine = note.lineStarts.length - 1;
  return placeBefore(note, lineText(note, lastLine) === "" ? lastLine : lastLine + 1);
}

/** Text for a heading stays above its first subheading, where it cannot be taken for part of that. */
export function placeInSection(note: ParsedNote, mode: InsertMode, heading: Heading): Placement {
  const [title, ...rest] = note.elements.filter((element) => element.lastLine >= heading.line) as [
    Element,
    ...Element[],
  ];
  const next = rest.findIndex((element) => element.kind === "heading");
  const own = next < 0 ? rest : rest.slice(0, next);
  while (isFooter(note, own.at(-1))) own.pop();
  if (mode === "prepend" && own[0]) return placeBefore(note, own[0].line);
  return placeBefore(note, (own.at(-1) ?? title).lastLine + 1);
}

/** Beside a list item, new text keeps the item's depth, so that it adopts none of the items that follow. */
export function placeAtBlock(note: ParsedNote, mode: InsertMode, block: Block): Placement {
  const lastLine = lineAt(note, block.end);
  const place = placeBefore(note, mode === "prepend" ? block.line : lastLine + 1);
  const item = note.listItems.find((other) => other.line === block.line && other.lastLine === lastLine);
  if (!item) return place;
  const asList: Element = { ...item, kind: "list" };
  const followsItem = note.listItems.some((other) => other.line < place.line && other.lastLine >= place.line - 1);
  const precedesItem = note.listItems.some((other) => other.line === place.line);
  return {
    line: place.line,
    above: followsItem ? asList : place.above,
    below: precedesItem ? asList : place.below,
    prefix: /^[ \t>]*/.exec(lineText(note, item.line))?.[0] ?? "",
  };
}

export function isBlankBeside(note: ParsedNote, line: number, { prefix }: Placement): boolean {
  const text = lineText(note, line);
  return isBlank(text) || (prefix.includes(">") && text.trimEnd() === prefix.trimEnd());
}

function placeBefore(note: ParsedNote, line: number): Placement {
  return {
    line,
    above: note.elements.findLast((element) => element.line < line),
    below: note.elements.find((element) => element.lastLine >= line),
    prefix: "",
  };
}

/** A closing rule divides sections. */
function isFooter(note: ParsedNote, element: Element | undefined): boolean {
  return element !== undefined && (element.kind === "rule" || isBoardSettings(note, element));
}

/** The Kanban plugin reads its settings only from the very end of a note. */
export function isBoardSettings(note: ParsedNote, { line }: Element): boolean {
  return lineText(note, line).startsWith("%% kanban:settings");
}
