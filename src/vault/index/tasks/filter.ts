import type { TaskFacts } from "../../tasks/facts.js";
import type { Priority } from "../../tasks/urgency.js";

/** Which kinds of task each `status` of a query stands for. */
export const STATUS_TYPES = {
  incomplete: ["incomplete", "in-progress"],
  "in-progress": ["in-progress"],
  completed: ["completed"],
  cancelled: ["cancelled"],
  all: ["incomplete", "in-progress", "completed", "cancelled"],
} satisfies Record<string, TaskFacts["status"][]>;

/** Which of a task's dates each `dateField` looks at; one in the range is enough. */
export const DATE_COLUMNS = {
  due: ["due"],
  scheduled: ["scheduled"],
  start: ["start"],
  happens: ["due", "scheduled", "start"],
  created: ["created"],
  done: ["done"],
  cancelled: ["cancelled"],
};

export const TASK_SORTS = ["due", "priority", "urgency", "done", "path"] as const;
export type TaskSort = (typeof TASK_SORTS)[number];

export const TASK_GROUPINGS = [
  "status",
  "priority",
  "note",
  "folder",
  "heading",
  "tag",
  "due",
  "scheduled",
  "done",
] as const;
export type TaskGrouping = (typeof TASK_GROUPINGS)[number];

export interface TaskFilter {
  status: keyof typeof STATUS_TYPES;
  /** The character between the brackets. */
  symbol?: string;
  recurring?: boolean;
  dates?: { field: keyof typeof DATE_COLUMNS; from?: string; to?: string };
  priority?: Priority;
  /** A task needs all of them; `a` includes `a/b`. */
  tags?: string[];
  /** Words that the description has to hold, in any order. */
  text?: string;
}
