import { z } from "zod";
import { READ } from "../../base/scopes.js";
import { today } from "../../vault/dates/days.js";
import { parseDayRange } from "../../vault/dates/ranges.js";
import { VaultError } from "../../vault/errors.js";
import { tasksBlock } from "../../vault/index/tasks/block.js";
import {
  DATE_COLUMNS,
  STATUS_TYPES,
  TASK_GROUPINGS,
  TASK_SORTS,
  type TaskFilter,
} from "../../vault/index/tasks/filter.js";
import { taskRef } from "../../vault/tasks/ref.js";
import { defineAction, inputOf, shortText } from "../action.js";
import { pageArguments, pageOutput, pager } from "../paging.js";
import { priority, tags } from "../task-fields.js";
import {
  groupsOutput,
  listedGroup,
  listedTask,
  listedTaskOutput,
  summarize,
  summaryOutput,
  tableHead,
  tableRow,
} from "../task-formats.js";

const USUAL_LIMIT = 50;
/** So many fit in what the tasks leave of a result. A summary has them all. */
const MAX_GROUPS_BESIDE_TASKS = 30;

const keysOf = <Key extends string>(table: Record<Key, unknown>) => Object.keys(table) as [Key, ...Key[]];

const input = inputOf({
  status: z.enum(keysOf(STATUS_TYPES)).default("incomplete").describe("incomplete includes in-progress"),
  dateRange: shortText
    .optional()
    .describe("today, overdue, upcoming, this-week, last-month, a date, A..B, or ..today for all due by now"),
  dateField: z
    .enum(keysOf(DATE_COLUMNS))
    .optional()
    .describe("Default: due, or done for completed tasks. happens is any of due, scheduled, start"),
  folder: shortText.optional().describe("Only this folder or note"),
  tags: tags.describe("Must have all"),
  priority,
  text: z.string().max(500).optional().describe("Words in the task"),
  recurring: z.boolean().optional(),
  symbol: z.string().min(1).max(2).optional().describe("Only this checkbox character"),
  groupBy: z.enum(TASK_GROUPINGS).optional(),
  sort: z.enum(TASK_SORTS).default("due"),
  format: z
    .enum(["list", "table", "summary", "query"])
    .default("list")
    .describe("summary gives counts; query, a Tasks-plugin block"),
  ...pageArguments(USUAL_LIMIT, 500),
});

export const taskQuery = defineAction({
  name: "task_query",
  title: "List tasks",
  description: "List or count checkbox tasks across the vault. Each has a taskRef for update_task.",
  scope: READ,
  idempotent: true,
  input,
  output: z.object({
    data: z.object({
      tasks: z.array(listedTaskOutput).optional(),
      table: z.string().optional(),
      summary: summaryOutput.optional(),
      groups: groupsOutput.optional(),
      query: z.string().optional(),
      today: z.string(),
      dates: z.object({ field: z.string(), from: z.string().optional(), to: z.string().optional() }).optional(),
      ...pageOutput,
    }),
  }),
  target: (input) => input.folder,
  async run(input, context) {
    const { status, symbol, recurring, priority, tags, text, groupBy, sort, limit } = input;
    const within = input.folder && context.address(input.folder);
    const filter: TaskFilter = { status, symbol, recurring, priority, tags, text, dates: await datesOf(input) };
    // Saying how the dates were understood lets a model check them.
    const understood = { today: today(), dates: filter.dates };
    const { offset, page } = pager(input);
    const request = { filter, groupBy, sort, offset, limit };
    if (input.format === "summary") {
      const { counts, gaps } = await context.vault.countTasks(within, filter);
      const { groups } = groupBy ? await context.vault.listTasks(within, { ...request, limit: 0 }) : {};
      const paged = groups && page(groups.slice(offset, offset + limit).map(listedGroup), groups.length, gaps);
      const grouped = paged && { groups: paged.items, nextCursor: paged.data.nextCursor };
      return { data: { ...summarize(counts), ...grouped, ...understood, ...gaps } };
    }
    if (input.format === "query") {
      const area = await context.vault.withAccess((access) => access.area(within));
      const block = {
        ...request,
        ...area,
        dateRange: input.dateRange,
        limit: limit === USUAL_LIMIT ? undefined : limit,
      };
      const { total, gaps } = await context.vault.listTasks(within, { filter, sort, offset: 0, limit: 0 });
      return { data: { query: tasksBlock(block, await context.vault.taskSettings()), total, ...understood, ...gaps } };
    }
    const { tasks, total, gaps, groups } = await context.vault.listTasks(within, request);
    const listed = tasks.map((task) => listedTask(taskRef(context.noteId(task.path), task.checkbox), task));
    if (input.format === "table") {
      const { items, data } = page(listed.map(tableRow), total, gaps);
      return { data: { table: [...tableHead(groupBy !== undefined), ...items].join("\n"), ...data, ...understood } };
    }
    const { items, data } = page(listed, total, gaps);
    const counted = groups?.map(listedGroup).filter(({ group }) => items.some((task) => task.group === group));
    return { data: { tasks: items, groups: counted?.slice(0, MAX_GROUPS_BESIDE_TASKS), ...data, ...understood } };
  },
});

async function datesOf({ dateRange, dateField, status }: z.output<typeof input>): Promise<TaskFilter["dates"]> {
  if (dateRange === undefined) {
    if (dateField === undefined) return undefined;
    throw new VaultError("invalid_input", "dateField says which date dateRange looks at. Give dateRange too.");
  }
  const closedOn = status === "completed" ? "done" : status === "cancelled" ? "cancelled" : undefined;
  const field = dateField ?? closedOn ?? "due";
  const lean = ["created", "done", "cancelled"].includes(field) ? "past" : "future";
  return { field, ...(await parseDayRange(dateRange, new Date(), lean)) };
}
