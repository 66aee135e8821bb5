import type { Database } from "../../base/database.js";
import type { Area } from "../area.js";
import { foldName } from "../paths.js";
import type { Checkbox } from "../tasks/checkboxes.js";
import { PRIORITIES, type Priority, urgency } from "../tasks/urgency.js";
import { allOf, anyOf, between, type Condition, condition, inArea } from "./conditions.js";
import { DATE_COLUMNS, STATUS_TYPES, type TaskFilter, type TaskSort } from "./task-filter.js";

const FROM = "tasks JOIN notes ON notes.id = note_id";
const PRIORITY_RANK = `CASE priority ${PRIORITIES.map((name, rank) => `WHEN '${name}' THEN ${rank}`).join(" ")} END`;
const ORDERS: Record<TaskSort, string[]> = {
  due: ["coalesce(due, scheduled) NULLS LAST", PRIORITY_RANK],
  priority: [PRIORITY_RANK, "due NULLS LAST"],
  urgency: ["urgency(priority, due, scheduled, start, @today) DESC"],
  done: ["done DESC"],
  path: [],
};

export interface TaskListRequest {
  filter: TaskFilter;
  sort: TaskSort;
  today: string;
  offset: number;
  limit: number;
}

export interface TaskCount {
  status: string;
  priority: Priority;
  tasks: number;
  overdue: number;
}

export function taskQueries(db: Database) {
  type Day = string | null;
  db.function("urgency", (priority: Priority, due: Day, scheduled: Day, start: Day, today: string) =>
    urgency(
      { priority, dueDate: due ?? undefined, scheduledDate: scheduled ?? undefined, startDate: start ?? undefined },
      today,
    ),
  );

  const list = db.transaction((area: Area, { filter, sort, today, offset, limit }: TaskListRequest) => {
    const { sql, values } = filterCondition(area, filter);
    const rows = db
      .prepare<unknown[], Omit<Checkbox, "heading"> & { path: string; heading: string | null }>(`
        SELECT path, line, raw, occurrence, twins, heading FROM ${FROM} WHERE ${sql}
        ORDER BY ${[...ORDERS[sort], "path", "line"].join(", ")} LIMIT ? OFFSET ?`)
      .all(values, limit, offset, { today });
    const total = db.prepare<unknown[], number>(`SELECT count(*) FROM ${FROM} WHERE ${sql}`).pluck().get(values) ?? 0;
    return { total, checkboxes: rows.map((row) => ({ ...row, heading: row.heading ?? undefined })) };
  });

  function count(area: Area, filter: TaskFilter, today: string): TaskCount[] {
    const { sql, values } = filterCondition(area, filter);
    const overdue = allOf([hasStatus("incomplete"), condition("due < ?", today)]);
    return db
      .prepare<unknown[], TaskCount>(`
        SELECT status, priority, count(*) AS tasks, count(*) FILTER (WHERE ${overdue.sql}) AS overdue
        FROM ${FROM} WHERE ${sql} GROUP BY status, priority`)
      .all(overdue.values, values);
  }

  return { list: (area: Area, request: TaskListRequest) => list(area, request), count };
}

function hasStatus(status: TaskFilter["status"]): Condition {
  return anyOf(STATUS_TYPES[status].map((type) => condition("status = ?", type)));
}

function filterCondition(area: Area, { status, dates, priority, tags = [], text = "" }: TaskFilter): Condition {
  const parts = [inArea(area), hasStatus(status)];
  if (dates) parts.push(anyOf(DATE_COLUMNS[dates.field].map((column) => between(column, dates.from, dates.to))));
  if (priority) parts.push(condition("priority = ?", priority));
  for (const tag of tags)
    parts.push(condition("instr(folded_tags, ?)", ` #${foldName(tag.trim()).replace(/^#/, "")}/`));
  for (const word of foldName(text).match(/\S+/g) ?? []) parts.push(condition("instr(folded_text, ?)", word));
  return allOf(parts);
}
