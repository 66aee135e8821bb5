import type { Database } from "../../../base/database.js";
import type { Area } from "../../area.js";
import { foldName } from "../../paths.js";
import type { Checkbox } from "../../tasks/checkboxes.js";
import { type Priority, urgency } from "../../tasks/urgency.js";
import { allOf, anyOf, between, type Condition, condition, inArea } from "../conditions.js";
import { folderIn, statementsOf } from "../database.js";
import { DATE_COLUMNS, STATUS_TYPES, type TaskFilter, type TaskGrouping, type TaskSort } from "./filter.js";

const ORDERS: Record<TaskSort, string[]> = {
  due: ["next_date", "priority_rank"],
  priority: ["priority_rank", "due NULLS LAST"],
  urgency: ["urgency(priority, due, scheduled, start, @today) DESC"],
  done: ["done DESC"],
  path: [],
};

const NO_GROUP = "none";
/** What names a task's group, the column that it comes from, and what puts the groups in order. */
const GROUPS: Record<TaskGrouping, { name: string; column?: string; order?: string }> = {
  status: { name: "status", order: "is_open DESC, status DESC" },
  priority: { name: "priority", order: "priority_rank" },
  note: { name: "path" },
  folder: { name: `coalesce(nullif(${folderIn("tasks.path")}, ''), '/')`, column: "path" },
  heading: { name: "heading" },
  tag: { name: "tag", column: "folded_tags" },
  due: { name: "due" },
  scheduled: { name: "scheduled" },
  done: { name: "done" },
};

/** A task is under each of its tags, so those are `joined` to it. */
function grouping(groupBy: TaskGrouping) {
  const { name, column = name, order = `${name} NULLS LAST` } = GROUPS[groupBy];
  return {
    column,
    joined: groupBy === "tag" ? ", task_tags(folded_tags)" : "",
    name: `coalesce(${name}, '${NO_GROUP}')`,
    order,
  };
}

type TaskRow = Omit<Checkbox, "heading"> & { path: string; heading: string | null; group: string | null };

export interface TaskListRequest {
  groupBy?: TaskGrouping;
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

export interface TaskGroup {
  group: string;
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

  db.table("task_tags", {
    columns: ["tag"],
    *rows(foldedTags) {
      const tags = new Set(String(foldedTags).match(/#\S*(?=\/( |$))/g));
      for (const tag of tags.size > 0 ? tags : [null]) yield [tag];
    },
  });

  function groups(area: Area, filter: TaskFilter, groupBy: TaskGrouping, today: string): TaskGroup[] {
    const { sql, values } = filterCondition(area, filter);
    const { column, joined, name, order } = grouping(groupBy);
    const overdue = overdueOn(today);
    // Counting first means that each distinct set of tags, and each note's path, is taken apart only once.
    const counted = `
      SELECT ${column}, is_open, priority_rank, count(*) AS count, count(*) FILTER (WHERE ${overdue.sql}) AS overdue
      FROM tasks WHERE ${sql} GROUP BY 1`;
    return prepared<TaskGroup>(`
        SELECT ${name} AS "group", sum(count) AS tasks, sum(overdue) AS overdue
        FROM (${counted}) AS tasks ${joined} GROUP BY 1 ORDER BY ${order}`).all(overdue.values, values);
  }

  const list = db.transaction((area: Area, { filter, groupBy, sort, today, offset, limit }: TaskListRequest) => {
    const { sql, values } = filterCondition(area, filter);
    const { joined = "", name = "NULL", order = [] } = groupBy ? grouping(groupBy) : {};
    const orders = [order, ORDERS[sort], "path", "line"].flat().join(", ");
    const rows = prepared<TaskRow>(`
        SELECT path, line, raw, occurrence, twins, heading, ${name} AS "group" FROM tasks ${joined} WHERE ${sql}
        ORDER BY ${orders} LIMIT ? OFFSET ?`).all(values, limit, offset, { today });
    const grouped = groupBy && groups(area, filter, groupBy, today);
    const total =
      grouped?.reduce((sum, { tasks }) => sum + tasks, 0) ??
      (prepared<number>(`SELECT count(*) FROM tasks WHERE ${sql}`).pluck().get(values) as number);
    const checkboxes = rows.map((row) => ({ ...row, heading: row.heading ?? undefined }));
    return { total, checkboxes, groups: grouped };
  });

  function count(area: Area, filter: TaskFilter, today: string): TaskCount[] {
    const { sql, values } = filterCondition(area, filter);
    const overdue = overdueOn(today);
    return prepared<TaskCount>(`
        SELECT status, priority, count(*) AS tasks, count(*) FILTER (WHERE ${overdue.sql}) AS overdue
        FROM tasks WHERE ${sql} GROUP BY status, priority`).all(overdue.values, values);
  }

  return { list: (area: Area, request: TaskListRequest) => list(area, request), count };
}

function overdueOn(today: string): Condition {
  return allOf([hasStatus("incomplete"), condition("due < ?", today)]);
}

function hasStatus(status: TaskFilter["status"]): Condition {
  if (status === "incomplete") return condition("is_open = 1");
  return anyOf(STATUS_TYPES[status].map((type) => condition("status = ?", type)));
}

function filterCondition(area: Area, filter: TaskFilter): Condition {
  const { status, symbol, recurring, dates, priority, tags = [], text = "" } = filter;
  const parts = [inArea(area), hasStatus(status)];
  if (dates) parts.push(anyOf(DATE_COLUMNS[dates.field].map((column) => between(column, dates.from, dates.to))));
  // True of every task that is due in the range, and it lets the index find them.
  if (dates?.field === "due") parts.push(between("next_date", dates.from, dates.to));
  if (symbol !== undefined) parts.push(condition("symbol = ?", symbol));
  if (recurring !== undefined) parts.push(condition("recurs = ?", Number(recurring)));
  if (priority) parts.push(condition("priority = ?", priority));
  for (const tag of tags)
    parts.push(condition("instr(folded_tags, ?)", ` #${foldName(tag.trim()).replace(/^#/, "")}/`));
  for (const word of foldName(text).match(/\S+/g) ?? []) parts.push(condition("instr(folded_text, ?)", word));
  return allOf(parts);
}
