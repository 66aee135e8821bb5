import { daysBetween, isValidDay } from "../dates/days.js";
import { filenameDate } from "./filename-date.js";
import { parseTaskLine, passesFilter, pluginTags } from "./line.js";
import { ruleOf } from "./recurrence.js";
import type { TaskSettings } from "./settings.js";
import { STATE_OF_TYPE, statusOf } from "./statuses.js";

export const PRIORITIES = ["highest", "high", "medium", "none", "low", "lowest"] as const;

export type Priority = (typeof PRIORITIES)[number];

/** What the Tasks plugin makes of a line. A date that does not exist, or an unreadable rule, is absent. */
export interface TaskFacts {
  /** The plugin's description: the global filter and tags are in it, the fields are not. */
  text: string;
  status: (typeof STATE_OF_TYPE)[keyof typeof STATE_OF_TYPE];
  symbol: string;
  statusName: string;
  priority: Priority;
  dueDate?: string;
  /** May come from the note's name. */
  scheduledDate?: string;
  startDate?: string;
  createdDate?: string;
  doneDate?: string;
  cancelledDate?: string;
  recurrence?: string;
  /** Each with its `#`, and without the global filter. */
  tags: string[];
  id?: string;
  dependsOn: string[];
}

/** `undefined` if the line is not a task, or lacks the global filter. */
export function readTask(raw: string, path: string, settings: TaskSettings): TaskFacts | undefined {
  const task = passesFilter(raw, settings.globalFilter) && parseTaskLine(raw, settings.taskFormat);
  if (!task) return undefined;
  const { fields } = task;
  const status = statusOf(task.symbol, settings);
  const isDated = fields.dueDate ?? fields.scheduledDate ?? fields.startDate;
  return {
    text: task.description,
    status: STATE_OF_TYPE[status.type],
    symbol: task.symbol,
    statusName: status.name,
    priority: (fields.priority?.[0] ?? "none") as Priority,
    dueDate: validDay(fields.dueDate),
    scheduledDate: isDated ? validDay(fields.scheduledDate) : filenameDate(path, settings),
    startDate: validDay(fields.startDate),
    createdDate: validDay(fields.createdDate),
    doneDate: validDay(fields.doneDate),
    cancelledDate: validDay(fields.cancelledDate),
    recurrence: ruleOf(fields, settings)?.text,
    tags: pluginTags(task.description).filter((tag) => tag !== settings.globalFilter),
    id: fields.id?.[0],
    dependsOn: fields.dependsOn?.[0]?.split(",").map((id) => id.trim()) ?? [],
  };
}

function validDay(days: string[] | undefined): string | undefined {
  const day = days?.[0];
  return day && isValidDay(day) ? day : undefined;
}

const PRIORITY_SCORE: Record<Priority, number> = { highest: 9, high: 6, medium: 3.9, none: 1.95, low: 0, lowest: -1.8 };

/** The score by which the plugin sorts tasks; higher is more urgent. */
export function urgency(
  task: Pick<TaskFacts, "priority" | "dueDate" | "scheduledDate" | "startDate">,
  today: string,
): number {
  let score = PRIORITY_SCORE[task.priority];
  if (task.dueDate) {
    const daysOverdue = Math.min(7, Math.max(-14, daysBetween(task.dueDate, today)));
    score += 12 * (0.2 + (0.8 * (daysOverdue + 14)) / 21);
  }
  if (task.scheduledDate && task.scheduledDate <= today) score += 5;
  if (task.startDate && task.startDate > today) score -= 3;
  return score;
}
