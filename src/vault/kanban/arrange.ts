import { VaultError } from "../errors.js";
import { isBlank, lineText } from "../note/lines.js";
import { parseNote } from "../note/parse.js";
import { fold } from "../note/sections.js";
import { type Row, toRows, toText } from "../tasks/rows.js";
import { type Board, type Card, type Column, readBoard } from "./board.js";

/** A card on its way: its lines, of which the first starts with `opening`. */
export interface LooseCard {
  opening: string;
  rows: Row[];
}

export const newRows = (lines: string[]): Row[] => lines.map((text) => ({ text, ending: "" }));

export function boardWith({ note }: Board, rows: Row[]): Board {
  return readBoard(parseNote(toText(rows, note)));
}

/** Each column's title and its cards' words, which is all that a rearrangement may change. */
function contentOf({ columns }: Board): string[][] {
  return columns.map(({ heading, cards }) => [heading, ...cards.map(({ text }) => fold(text))]);
}

/** Markdown around a card can change how it, or its neighbours, are read. Nothing is written then. */
function checked(before: Board, after: Board, expected: string[][]): Board {
  const keepsFrame = before.note.bodyLine === after.note.bodyLine && Boolean(before.footer) === Boolean(after.footer);
  if (keepsFrame && JSON.stringify(contentOf(after)) === JSON.stringify(expected)) return after;
  throw new VaultError(
    "invalid_input",
    "The board's other cards or columns would be read differently after that. Fetch the note and check its Markdown.",
  );
}

/**
 * Puts a card into a column, at `index` among the cards that are shown there, and takes `leaving` from where it was.
 * Returns the new board, and the card in it.
 */
export function putCard(board: Board, loose: LooseCard, column: Column, index: number, leaving?: Card) {
  const rows = toRows(board.note);
  const shown = column.cards.filter((card) => card.isShown && card !== leaving);
  const place = Math.min(index, shown.length);
  const [previous, next] = [shown[place - 1], shown[place]];
  // Another kind of marker would start a second list.
  const own = reopened(loose, (next ?? previous)?.opening ?? "- ");
  const first = column.cards[0];
  const { line, added } = first
    ? { line: next?.line ?? (previous ? previous.lastLine + 1 : first.line), added: own }
    : intoEmptyColumn(board, column, own);
  const isLeaving = (at: number) => leaving !== undefined && at >= leaving.line && at <= leaving.lastLine;
  const kept = (from: number, to?: number) => rows.slice(from, to).filter((_, at) => !isLeaving(from + at));
  const after = boardWith(board, [...kept(0, line), ...added, ...kept(line)]);

  const columnIndex = board.columns.indexOf(column);
  const card = after.columns[columnIndex]?.cards[place];
  const words = fold(
    loose.rows
      .map(({ text }) => text)
      .join("\n")
      .slice(loose.opening.length),
  );
  const isWhole = card !== undefined && card.lastLine - card.line + 1 === own.length && words.endsWith(fold(card.text));
  const expected = board.columns.map((each) => {
    const others = each.cards.filter((other) => other !== leaving).map(({ text }) => fold(text));
    return [each.heading, ...(each === column ? others.toSpliced(place, 0, isWhole ? fold(card.text) : "\n") : others)];
  });
  return { board: checked(board, after, expected), card: card as Card };
}

/** The plugin leaves a blank line under a heading, but not `**Complete**`. Text straight below would join the card. */
function intoEmptyColumn({ note }: Board, { headLine, completes }: Column, own: Row[]) {
  const isGap = (line: number) => line < note.lineStarts.length - 1 && isBlank(lineText(note, line));
  const hasGap = !completes && isGap(headLine + 1);
  const line = headLine + (hasGap ? 2 : 1);
  const before = completes || hasGap ? [] : [""];
  return { line, added: [...newRows(before), ...own, ...newRows(isBlank(lineText(note, line)) ? [] : [""])] };
}

function reopened({ opening, rows }: LooseCard, wanted: string): Row[] {
  const marker = /\s$/.test(wanted) ? wanted : `${wanted} `;
  const needsMore = (text: string) => !text.startsWith("\t") && !text.startsWith(" ".repeat(marker.length));
  const isTooShallow = rows.slice(1).some(({ text }) => !isBlank(text) && needsMore(text));
  const more = " ".repeat(isTooShallow ? Math.max(0, marker.length - opening.length) : 0);
  return rows.map(({ text, ending }, line) => ({
    text: line === 0 ? marker + text.slice(opening.length) : text && more + text,
    ending,
  }));
}

/** A column goes before the archive, and both before the settings block, which has to end the note. */
export function putColumn(board: Board, title: string, kind: "column" | "archive"): Board {
  const { note, columns, footer } = board;
  const archive = columns.findIndex(({ isArchive }) => isArchive);
  const rule = note.elements.findLast(({ kind, line }) => kind === "rule" && line < (columns[archive]?.headLine ?? 0));
  const rows = toRows(note);
  const line = (rule ?? footer)?.line ?? rows.length - (rows.at(-1)?.text === "" ? 1 : 0);
  const gap = line === 0 || isBlank(lineText(note, line - 1)) ? [] : [""];
  const lines = [...gap, ...(kind === "archive" ? ["***", ""] : []), `## ${title}`, ""];
  const after = boardWith(board, rows.toSpliced(line, 0, ...newRows(lines)));
  return checked(board, after, contentOf(board).toSpliced(archive < 0 ? columns.length : archive, 0, [title]));
}
