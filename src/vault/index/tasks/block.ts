import { VaultError } from "../../errors.js";
import { isNotePath } from "../../paths.js";
import type { TaskSettings } from "../../tasks/settings.js";
import type { TaskFilter, TaskGrouping, TaskSort } from "./filter.js";

export interface BlockRequest {
  filter: TaskFilter;
  /** The range as the caller wrote it. Where the plugin has words for it, the block keeps moving with the calendar. */
  dateRange?: string;
  /** A folder or note, spelled as on disk. */
  within: string;
  sort: TaskSort;
  groupBy?: TaskGrouping;
  limit?: number;
}

const STATUS_LINES: Record<TaskFilter["status"], string> = {
  incomplete: "not done",
  "in-progress": "status.type is IN_PROGRESS",
  completed: "status.type is DONE",
  cancelled: "status.type is CANCELLED",
  all: "status.type is not NON_TASK",
};
const GROUP_NAMES: Partial<Record<TaskGrouping, string>> = { status: "status.type", note: "path", tag: "tags" };
const MOVING = /^(today|tomorrow|yesterday|(last|this|next) (week|month|quarter|year))$/;

/** A query block for the Tasks plugin that shows what the filter finds. */
export function tasksBlock(request: BlockRequest, settings: TaskSettings): string {
  const { filter, dateRange = "", within, sort, groupBy, limit } = request;
  const { status, symbol, dates, priority, recurring, tags = [], text = "" } = filter;
  const lines = [
    STATUS_LINES[status],
    symbol !== undefined && symbolLine(symbol, settings),
    ...(dates ? dateLines(dates, dateRange) : []),
    within !== "" && `path regex matches /^${literal(within)}${isNotePath(within) ? "$" : "\\/"}/`,
    priority && `priority is ${priority}`,
    recurring !== undefined && (recurring ? "is recurring" : "is not recurring"),
    ...tags.map((tag) => `tags regex matches /^#${literal(tag.trim().replace(/^#/, ""))}(\\/|$)/i`),
    ...(text.match(/\S+/g) ?? []).map(wordLine),
    groupBy && `group by ${GROUP_NAMES[groupBy] ?? groupBy}`,
    `sort by ${sort}${sort === "done" ? " reverse" : ""}`,
    limit && `limit ${limit}`,
  ];
  return ["```tasks", ...lines.filter(Boolean), "```"].join("\n");
}

/** Also keeps the plugin from seeing `{{`, whose content it would run, or a line break. */
function literal(text: string): string {
  return text.replace(/[\\^$.*+?()[\]{}|/%<]/g, "\\$&").replace(/[\r\n]/g, " ");
}

function wordLine(word: string): string {
  return literal(word) === word ? `description includes ${word}` : `description regex matches /${literal(word)}/i`;
}

function symbolLine(symbol: string, { statuses }: TaskSettings): string {
  const status = statuses.find((known) => known.symbol === symbol);
  if (status) return `status.name regex matches /^${literal(status.name)}$/`;
  throw new VaultError("invalid_input", `A query can name only the statuses in the Tasks settings, not [${symbol}].`);
}

function dateLines({ field, from, to }: NonNullable<TaskFilter["dates"]>, dateRange: string): string[] {
  const name = field === "start" ? "starts" : field;
  const said = dateRange.toLowerCase().replace(/[\s_-]+/g, " ");
  const [first = "", last = first] = said.split(/\.{2,3}/).map((end) => end.trim());
  const [start, end] = movingEnds(first, last);
  const edges = [from && `${name} on or after ${start ?? from}`, to && `${name} on or before ${end ?? to}`];
  const lines =
    first === last && MOVING.test(first) ? [`${name} ${first}`] : edges.filter((edge) => edge !== undefined);
  // The plugin lets a task with no start date pass every test of it.
  return field === "start" && lines.length > 0 ? ["has start date", ...lines] : lines;
}

function movingEnds(first: string, last: string): (string | undefined)[] {
  if (first === "overdue" && last === first) return [undefined, "yesterday"];
  if (first === "upcoming" && last === first) return ["tomorrow"];
  const [, direction, count] = (first === last && /^(last|past|next) (\d+) days?$/.exec(first)) || [];
  if (direction === "next") return ["today", `${Number(count) - 1} days later`];
  if (direction) return [`${Number(count) - 1} days ago`, "today"];
  return [first, last].map((end) => (MOVING.test(end) ? end : undefined));
}
