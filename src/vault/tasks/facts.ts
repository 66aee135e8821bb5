import { isValidDay } from "../dates/days.js";
import { filenameDate } from "./filename-date.js";
import { parseTaskLine, passesFilter, pluginTags } from "./line.js";
import { ruleOf } from "./recurrence.js";
import type { TaskSettings } from "./settings.js";
import { STATE_OF_TYPE, statusOf } from "./statuses.js";
import type { Priority } from "./urgency.js";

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
