import type { Database } from "../../../base/database.js";
import { foldName } from "../../paths.js";
import type { Checkbox } from "../../tasks/checkboxes.js";
import { readTask } from "../../tasks/facts.js";
import type { TaskSettings } from "../../tasks/settings.js";
import { PRIORITIES } from "../../tasks/urgency.js";
import { STATUS_TYPES } from "./filter.js";

const DERIVED =
  "status, symbol, recurs, is_open, priority, priority_rank, next_date, due, scheduled, start, created, done, cancelled, folded_text, folded_tags";
const DERIVED_MARKS = DERIVED.replace(/\w+/g, "?");

export type TaskRows = ReturnType<typeof taskRows>;

/** The settings that the rows follow are kept beside them, since other processes fill the same table. */
export function taskRows(db: Database, defaults: TaskSettings) {
  const selectSettings = db.prepare<[], string>("SELECT value FROM facts WHERE name = 'task settings'").pluck();
  const saveSettings = db.prepare("REPLACE INTO facts VALUES ('task settings', ?)");
  const insert = db.prepare(`
    INSERT INTO tasks (note_id, path, folded_path, line, raw, occurrence, twins, heading, ${DERIVED})
    VALUES (?, ?, ?, ?, ?, ?, ?, ?, ${DERIVED_MARKS})`);
  const update = db.prepare(`UPDATE tasks SET (${DERIVED}) = (${DERIVED_MARKS}) WHERE id = ?`);
  const selectAll = db.prepare<[], { id: number; raw: string; path: string }>("SELECT id, raw, path FROM tasks");

  function add(noteId: number, path: string, checkboxes: Checkbox[]): void {
    if (checkboxes.length === 0) return;
    const saved = selectSettings.get();
    const settings: TaskSettings = saved ? JSON.parse(saved) : defaults;
    const foldedPath = foldName(path);
    for (const { line, raw, occurrence, twins, heading } of checkboxes) {
      insert.run(noteId, path, foldedPath, line, raw, occurrence, twins, heading ?? null, derive(raw, path, settings));
    }
  }

  const rederive = db.transaction((settings: TaskSettings) => {
    saveSettings.run(JSON.stringify(settings));
    for (const { id, raw, path } of selectAll.all()) update.run(derive(raw, path, settings), id);
  });

  function follow(settings: TaskSettings): void {
    const saved = selectSettings.get() ?? JSON.stringify(defaults);
    if (saved !== JSON.stringify(settings)) rederive.immediate(settings);
  }

  return { add, follow };
}

function derive(raw: string, path: string, settings: TaskSettings): (string | number | null)[] {
  const task = readTask(raw, path, settings);
  return [
    task?.status,
    task?.symbol,
    task && Number(task.recurrence !== undefined),
    task && Number(STATUS_TYPES.incomplete.some((type) => type === task.status)),
    task?.priority,
    task && PRIORITIES.indexOf(task.priority),
    task?.dueDate ?? task?.scheduledDate ?? "~",
    task?.dueDate,
    task?.scheduledDate,
    task?.startDate,
    task?.createdDate,
    task?.doneDate,
    task?.cancelledDate,
    task && foldName(task.text),
    // Each ends in a slash, so that " #a/" finds both #a and #a/b.
    task?.tags.map((tag) => ` ${foldName(tag)}/`).join(""),
  ].map((value) => value ?? null);
}
