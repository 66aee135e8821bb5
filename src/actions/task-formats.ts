import { z } from "zod";
import type { TaskCount, TaskGroup } from "../vault/index/tasks/queries.js";
import type { Checkbox } from "../vault/tasks/checkboxes.js";
import type { TaskFacts } from "../vault/tasks/facts.js";
import { shorten } from "./envelope.js";

const MAX_TEXT_CHARS = 2000;
const MAX_LIST_ITEMS = 20;
const MAX_LABEL_CHARS = 200;

const optionalText = z.string().optional();

export const listedTaskOutput = z.object({
  group: optionalText,
  taskRef: z.string(),
  filePath: z.string(),
  lineNumber: z.number(),
  text: z.string(),
  status: z.string(),
  /** Only for a status of the vault's own. */
  statusName: optionalText,
  priority: z.string(),
  dueDate: optionalText,
  scheduledDate: optionalText,
  startDate: optionalText,
  createdDate: optionalText,
  doneDate: optionalText,
  cancelledDate: optionalText,
  recurrence: optionalText,
  tags: z.array(z.string()),
  heading: optionalText,
  id: optionalText,
  dependsOn: z.array(z.string()).optional(),
});
type ListedTask = z.output<typeof listedTaskOutput>;

/** Lengths are bounded so that one enormous line cannot fill a result. */
export function listedTask(
  taskRef: string,
  task: { path: string; checkbox: Checkbox & { group?: string | null }; facts: TaskFacts },
): ListedTask {
  const { path, checkbox, facts } = task;
  const label = (text: string) => shorten(text, MAX_LABEL_CHARS);
  return {
    group: checkbox.group ? label(checkbox.group) : undefined,
    taskRef,
    filePath: path,
    lineNumber: checkbox.line + 1,
    text: shorten(facts.text, MAX_TEXT_CHARS),
    status: facts.status,
    statusName: " x/-".includes(facts.symbol) ? undefined : `${facts.statusName} [${facts.symbol}]`,
    priority: facts.priority,
    dueDate: facts.dueDate,
    scheduledDate: facts.scheduledDate,
    startDate: facts.startDate,
    createdDate: facts.createdDate,
    doneDate: facts.doneDate,
    cancelledDate: facts.cancelledDate,
    recurrence: facts.recurrence,
    tags: facts.tags.slice(0, MAX_LIST_ITEMS).map(label),
    heading: checkbox.heading && label(checkbox.heading),
    id: facts.id && label(facts.id),
    dependsOn: facts.dependsOn.length > 0 ? facts.dependsOn.slice(0, MAX_LIST_ITEMS).map(label) : undefined,
  };
}

export const tableLine = (cells: string[]) => `| ${cells.map((cell) => cell.replaceAll("|", "\\|")).join(" | ")} |`;
const COLUMNS = ["Task", "Status", "Priority", "Due", "Scheduled", "taskRef"];

export function tableHead(isGrouped: boolean): string[] {
  const columns = isGrouped ? ["Group", ...COLUMNS] : COLUMNS;
  return [tableLine(columns), tableLine(columns.map(() => "---"))];
}

export function tableRow(task: ListedTask): string {
  const { group, text, status, priority, dueDate = "", scheduledDate = "", taskRef } = task;
  return tableLine([...(group === undefined ? [] : [group]), text, status, priority, dueDate, scheduledDate, taskRef]);
}

export const groupsOutput = z.array(z.object({ group: z.string(), tasks: z.number(), overdue: z.number() }));

export function listedGroup(group: TaskGroup): TaskGroup {
  return { ...group, group: shorten(group.group, MAX_LABEL_CHARS) };
}

const counts = z.record(z.string(), z.number());
export const summaryOutput = z.object({ byStatus: counts, byPriority: counts, overdue: z.number() });

export function summarize(groups: TaskCount[]): { summary: z.output<typeof summaryOutput>; total: number } {
  const summary: z.output<typeof summaryOutput> = { byStatus: {}, byPriority: {}, overdue: 0 };
  let total = 0;
  for (const { status, priority, tasks, overdue } of groups) {
    summary.byStatus[status] = (summary.byStatus[status] ?? 0) + tasks;
    summary.byPriority[priority] = (summary.byPriority[priority] ?? 0) + tasks;
    summary.overdue += overdue;
    total += tasks;
  }
  return { summary, total };
}
