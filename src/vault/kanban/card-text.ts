import { today } from "../dates/days.js";
import { VaultError } from "../errors.js";
import { withoutOuterBlanks } from "../note/edit-splice.js";
import { isBlank, withLineEnding } from "../note/lines.js";
import { parseNote } from "../note/parse.js";
import { findCheckboxes } from "../tasks/checkboxes.js";
import { readTask } from "../tasks/facts.js";
import { splitTaskText } from "../tasks/input.js";
import { formatTaskLine, parseTaskLine } from "../tasks/line.js";
import { taskKey } from "../tasks/ref.js";
import { toRows } from "../tasks/rows.js";
import { updateTasks } from "../tasks/update.js";
import { boardWith, type LooseCard, newRows } from "./arrange.js";
import { type Board, type Card, readBoard } from "./board.js";
import type { BoardSettings } from "./settings.js";

/** A board after a change to one card. The card is absent if the Tasks plugin deletes it on completion. */
export interface CardChange {
  board: Board;
  card?: Card;
  notice?: string;
}

/** Further lines are indented under the first, as the plugin does. */
export function newCard(text: string, day: string | undefined, isDone: boolean, settings: BoardSettings): LooseCard {
  const [first = "", ...rest] = withoutOuterBlanks(withLineEnding(text, "\n")).split("\n");
  const { body, symbol = " " } = splitTaskText(first);
  if (isBlank(body)) throw new VaultError("invalid_input", "card is empty. Give the new card's text.");
  const line = `- [${isDone ? "x" : symbol}] ${body.trim()}`;
  const margin = /^[ \t]*/.exec(rest.find((text) => !isBlank(text)) ?? "")?.[0] ?? "";
  const nested = rest.map((text) =>
    isBlank(text) ? "" : settings.indent + text.slice(text.startsWith(margin) ? margin.length : 0),
  );
  const lines = [line, ...nested];
  return { opening: "- ", rows: newRows(day === undefined ? lines : withDate(lines, day, settings)) };
}

/** A date that the card has changes where it stands. `null` takes it away. */
function withDate(lines: string[], day: string | null, settings: BoardSettings): string[] {
  const written = day === null ? "" : settings.writeDate(day);
  const text = lines.join("\n");
  const found = settings.findDate(text);
  if (found) {
    const before = text.slice(0, found.start);
    return ((written ? before + written : before.replace(/(?<=\S) $/, "")) + text.slice(found.end)).split("\n");
  }
  const line = lines[0] as string;
  if (day === null) return lines;
  // The fields of the Tasks plugin, and a block id, count only at the end of the line.
  const { taskFormat } = settings.tasks;
  const task = parseTaskLine(line, taskFormat);
  if (!task)
    return lines.with(
      0,
      line.trimEnd().replace(/( \^[A-Za-z0-9-]+)?$/, (id) => ` ${written}${id}`),
    );
  return lines.with(0, formatTaskLine({ ...task, description: `${task.description} ${written}` }, taskFormat));
}

function rewritten(board: Board, card: Card, rewrite: (lines: string[]) => string[]): CardChange {
  const rows = toRows(board.note);
  const own = rows.slice(card.line, card.lastLine + 1);
  const lines = rewrite(own.map(({ text }) => text));
  for (const [at, row] of own.entries()) row.text = lines[at] as string;
  const after = boardWith(board, rows);
  return { board: after, card: cardAt(after, card.line) };
}

function cardAt({ columns }: Board, line: number | undefined): Card | undefined {
  return columns.flatMap(({ cards }) => cards).find((card) => card.line === line);
}

export function setDate(board: Board, card: Card, day: string | null, settings: BoardSettings): CardChange {
  return rewritten(board, card, (lines) => withDate(lines, day, settings));
}

/** Only the card's own box changes. With the Tasks plugin, its line changes just as `update_task` would change it. */
export function setCompleted(
  board: Board,
  card: Card,
  isDone: boolean,
  path: string,
  settings: BoardSettings,
): CardChange {
  if (settings.isCompleted(card) === isDone) return { board, card };
  const checkbox = findCheckboxes(board.note).find(({ line }) => line === card.line);
  // To the Tasks plugin a capital X is an open task.
  if (settings.usesTasksPlugin && checkbox && card.checkbox !== "X" && readTask(checkbox.raw, path, settings.tasks)) {
    const target = { ref: { noteId: path, key: taskKey(checkbox) } };
    const context = { path, noteId: path, settings: settings.tasks, today: today() };
    const { text, updated } = updateTasks(
      board.note.text,
      [target],
      { status: isDone ? "completed" : "incomplete" },
      context,
    );
    const after = readBoard(parseNote(text));
    const { task, next, notice } = updated[0] ?? {};
    const recurs = next && "It recurs, so its next occurrence is a new card where it was.";
    return { board: after, card: cardAt(after, task?.line), notice: notice ?? recurs };
  }
  const box = isDone ? "[x]" : "[ ]";
  return rewritten(board, card, ([first = "", ...rest]) => {
    const text = first.slice(card.opening.length);
    const boxed = card.checkbox === undefined ? `${box} ${text}` : box + text.slice(card.checkbox.length + 2);
    return [card.opening.replace(/(?<=\S)$/, " ") + boxed, ...rest];
  });
}
