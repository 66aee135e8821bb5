import { VaultError } from "../errors.js";
import { checkStep, takeSteps } from "../note/edit-steps.js";
import { fold } from "../note/sections.js";
import { toRows } from "../tasks/rows.js";
import { putCard, putColumn } from "./arrange.js";
import { type Board, type Column, columnIfAny, findColumn, isArchiveName } from "./board.js";
import { type CardChange, newCard, setCompleted, setDate } from "./card-text.js";
import { checkIsNoSubtask, findCard } from "./find-card.js";
import type { BoardSettings } from "./settings.js";

/** What each operation needs, and what else it takes. */
const ARGUMENTS = {
  add: [
    ["card", "column"],
    ["position", "date"],
  ],
  move: [
    ["card", "column"],
    ["from", "position"],
  ],
  complete: [["card"], ["from"]],
  reopen: [["card"], ["from"]],
  set_date: [["card", "date"], ["from"]],
  add_column: [["column"], []],
} satisfies Record<string, [string[], string[]]>;

export const BOARD_OPS = Object.keys(ARGUMENTS) as (keyof typeof ARGUMENTS)[];

export interface BoardOperation {
  op: keyof typeof ARGUMENTS;
  /** A new card's text, or words that name an existing one. */
  card?: string;
  /** The column in which to look for the card. */
  from?: string;
  column?: string;
  /** From 1. */
  position?: number;
  /** `YYYY-MM-DD`, or `null` for none. */
  date?: string | null;
}

const LONGEST_ECHO = 200;

/** Applies all the operations in order, or throws. `touched` says where each left its card. */
export function editBoardText(start: Board, operations: BoardOperation[], path: string, settings: BoardSettings) {
  let board = start;
  const touched = takeSteps(operations, "Operation", (operation) => {
    const [needs, takes] = ARGUMENTS[operation.op];
    checkStep(operation, operation.op, needs, takes);
    const { card, notice, ...change } = apply(board, operation, path, settings);
    board = change.board;
    if (operation.op === "add_column") return { column: operation.column };
    const column = board.columns.find(({ cards }) => card && cards.includes(card));
    if (!card || !column) return { notice: "The card was deleted on completion, as its line asked." };
    const isOver = operation.column !== undefined && column.cards.length > (column.limit ?? column.cards.length);
    const warning = isOver ? `The column now has ${column.cards.length} cards, over its limit of ${column.limit}.` : "";
    return {
      card: card.text.slice(0, LONGEST_ECHO).split("\n", 1)[0],
      column: column.title.slice(0, LONGEST_ECHO),
      position: column.cards.indexOf(card) + 1,
      completed: settings.isCompleted(card),
      notice: [notice, warning].filter(Boolean).join(" ") || undefined,
    };
  });
  return { text: board.note.text, touched };
}

function apply(board: Board, operation: BoardOperation, path: string, settings: BoardSettings): CardChange {
  const { op, card: words = "", column: name = "", from, position, date } = operation;
  const indexIn = ({ isArchive }: Column) => (position ?? (settings.addsOnTop && !isArchive ? 1 : Infinity)) - 1;
  if (op === "add_column") return { board: addColumn(board, name.trim()) };
  if (op === "add") {
    const column = findColumn(board, name);
    return putCard(board, newCard(words, date ?? undefined, column.completes, settings), column, indexIn(column));
  }
  if (op === "set_date") return setDate(board, findCard(board, words, from).card, date ?? null, settings);
  if (op !== "move") {
    const isDone = op === "complete";
    const { card } = findCard(board, words, from, (other) => settings.isCompleted(other) !== isDone);
    checkIsNoSubtask(card, words);
    return setCompleted(board, card, isDone, path, settings);
  }

  const ready = isArchiveName(name) && !columnIfAny(board, name) ? putColumn(board, name.trim(), "archive") : board;
  const target = findColumn(ready, name);
  const arrived = new Set(target.cards);
  const { card, column } = findCard(ready, words, from, (other) => !arrived.has(other));
  if (column === target && position === undefined) return { board: ready, card };
  // As on a drag in the plugin. A recurring card leaves its next occurrence behind.
  const ticks = column !== target && !target.isArchive && (column.completes || target.completes);
  const ticked = ticks ? setCompleted(ready, card, target.completes, path, settings) : { board: ready, card };
  if (!ticked.card) return ticked;
  const { line, lastLine, opening } = ticked.card;
  const loose = { opening, rows: toRows(ticked.board.note).slice(line, lastLine + 1) };
  const destination = ticked.board.columns[ready.columns.indexOf(target)] as Column;
  return { ...ticked, ...putCard(ticked.board, loose, destination, indexIn(target), ticked.card) };
}

function addColumn(board: Board, title: string): Board {
  if (title === "" || /[\r\n]/.test(title))
    throw new VaultError("invalid_input", "A column's title is one line of text.");
  if (board.columns.some((column) => [column.title, column.heading].map(fold).includes(fold(title)))) {
    throw new VaultError("conflict", `The board has a column "${title}" already.`);
  }
  return putColumn(board, title, "column");
}
