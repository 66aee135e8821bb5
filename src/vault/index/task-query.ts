import type { Database } from "../../base/database.js";
import type { Area } from "../area.js";
import { foldName } from "../paths.js";
import type { Checkbox } from "../tasks/checkboxes.js";
import { type Priority, urgency } from "../tasks/urgency.js";
import { allOf, anyOf, between, type Condition, condition, inArea } from "./conditions.js";
import { statementsOf } from "./database.js";
import { DATE_COLUMNS, STATUS_TYPES, type TaskFilter, type TaskSort } from "./task-filter.js";

const ORDERS: Record<TaskSort, string[]> = {
  due: ["next_date", "priority_rank"],
  priority: ["priority_rank", "due NULLS LAST"],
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
  const prepared = statementsOf(db);
  type Day = string | null;
  db.function("urgency", (priority: Priority, due: Day, scheduled: Day, start: Day, today: string) =>
    urgency(
      { priority, dueDate: due ?? undefined, scheduledDate: scheduled ?? undefined, startDate: start ?? undefined },
      today,
    ),
  );

  const list = db.transaction((area: Area, { filter, sort, today, offset, limit }: TaskListRequest) => {
    const { sql, values } = filterCondition(area, filter);
    const rows = prepared<Omit<Checkbox, "heading"> & { path: string; heading: string | null }>(`
        SELECT path, line, raw, occurrence, twins, heading FROM tasks WHERE ${sql}
        ORDER BY ${[...ORDERS[sort], "path", "line"].join(", ")} LIMIT ? OFFSET ?`).all(values, limit, offset, {
      today,
    });
    const total = prepared<number>(`SELECT count(*) FROM tasks WHERE ${sql}`).pluck().get(values) ?? 0;
    return { total, checkboxes: rows.map((row) => ({ ...row, heading: row.heading ?? undefined })) };
  });

  function count(area: Area, filter: TaskFilter, today: string): TaskCount[] {
    const { sql, values } = filterCondition(area, filter);
    const overdue = allOf([hasStatus("incomplete"), condition("due < ?", today)]);
    return prepared<TaskCount>(`
        SELECT status, priority, count(*) AS tasks, count(*) FILTER (WHERE ${overdue.sql}) AS overdue
        FROM tasks WHERE ${sql} GROUP BY status, priority`).all(overdue.values, values);
  }

  return { list: (area: Area, request: TaskListRequest) => list(area, request), count };
}

function hasStatus(status: TaskFilter["status"]): Condition {
  if (status === "incomplete") return condition("is_open = 1");
  return anyOf(STATUS_TYPES[status].map((type) => condition("status = ?", type)));
}

function filterCondition(area: Area, { status, dates, priority, tags = [], text = "" }: TaskFilter): Condition {
  const parts = [inArea(area), hasStatus(status)];
  if (dates) parts.push(anyOf(DATE_COLUMNS[dates.field].map((column) => between(column, dates.from, dates.to))));
  // True of every task that is due in the range, and it lets the index find them.
  if (dates?.field === "due") parts.push(between("next_date", dates.from, dates.to));
  if (priority) parts.push(condition("priority = ?", priority));
  for (const tag of tags)
    parts.push(condition("instr(folded_tags, ?)", ` #${foldName(tag.trim()).replace(/^#/, "")}/`));
  for (const word of foldName(text).match(/\S+/g) ?? []) parts.push(condition("instr(folded_text, ?)", word));
  return allOf(parts);
}
