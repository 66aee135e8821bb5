import { VaultError } from "../errors.js";
import { parseNote } from "../note/parse.js";
import { changeTask, type TaskChange } from "./change.js";
import { type Checkbox, findCheckboxes } from "./checkboxes.js";
import type { TaskContext } from "./input.js";
import { formatTaskLine, parseTaskLine, passesFilter } from "./line.js";
import { moveToSection } from "./move.js";
import { type Row, rowsOfItem, toRows, toText } from "./rows.js";
import { findTargets, type TaskTarget } from "./targets.js";

export type { TaskChange, TaskTarget };

export interface UpdatedTask<Line = Checkbox> {
  /** Absent if the task was deleted on completion. */
  task?: Line;
  /** The new occurrence of a recurring task. */
  next?: Line;
  /** Why the task did not recur, or was not deleted, although its line asks for that. */
  notice?: string;
}

/** Makes one change to every target, or refuses. `updated` has an entry for each target, placed in the new text. */
export function updateTasks(
  text: string,
  targets: TaskTarget[],
  change: TaskChange,
  options: TaskContext & { noteId: string },
): { text: string; updated: UpdatedTask[] } {
  const note = parseNote(text);
  const checkboxes = findCheckboxes(note);
  const targetLines = findTargets(checkboxes, targets, options).map(({ line }) => line);
  const wanted = new Set(targetLines);
  const items = new Map(note.listItems.filter(({ line }) => wanted.has(line)).map((item) => [item.line, item]));

  const results = new Map<number, UpdatedTask<Row>>();
  const oldRows = toRows(note);
  let rows = oldRows.flatMap((row, line) => {
    const item = items.get(line);
    if (!item) return [row];
    const result = changeRow(row, rowsOfItem(oldRows, item).length > 1, change, options);
    results.set(line, result);
    const pair = options.settings.recurrenceOnNextLine ? [result.task, result.next] : [result.next, result.task];
    return pair.filter((changed) => changed !== undefined);
  });
  const changed = [...results.values()].flatMap(({ task, next }) => [task, next]).filter((row) => row !== undefined);
  const write = () => toText(rows, note);
  if (change.targetSection !== undefined) rows = moveToSection(write(), rows, new Set(changed), change.targetSection);

  const newText = write();
  const found = new Map(findCheckboxes(parseNote(newText)).map((checkbox) => [rows[checkbox.line], checkbox]));
  const untouched = checkboxes.filter(({ line }) => !wanted.has(line)).map(({ line }) => oldRows[line]);
  if (![...changed, ...untouched].every((row) => found.has(row))) {
    throw new VaultError(
      "invalid_input",
      "After this change a task would no longer be a list item, or would be inside a code block or comment, so " +
        "nothing was changed. Fetch the note and check the text around the task and at its destination.",
    );
  }
  const updated = targetLines.map((line) => {
    const { task, next, notice } = results.get(line) ?? {};
    return { task: task && found.get(task), next: next && found.get(next), notice };
  });
  return { text: newText, updated };
}

function changeRow(row: Row, hasChildren: boolean, change: TaskChange, context: TaskContext): UpdatedTask<Row> {
  const { taskFormat, globalFilter } = context.settings;
  const old = parseTaskLine(row.text, taskFormat);
  if (!old) throw new Error("A target is not a task line.");
  const { task, next, isDeleted, notice } = changeTask(old, hasChildren, change, context);
  const rebuilt = formatTaskLine(task, taskFormat);
  if (rebuilt === formatTaskLine(old, taskFormat)) return { task: row };
  if (!passesFilter(rebuilt, globalFilter)) {
    throw new VaultError(
      "invalid_input",
      `Without ${globalFilter}, this vault's global filter, the line would no longer be a task. Leave it in.`,
    );
  }
  return {
    task: isDeleted ? undefined : { ...row, text: rebuilt },
    next: next && { ...row, text: formatTaskLine(next, taskFormat) },
    notice,
  };
}
