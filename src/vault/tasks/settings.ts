import { z } from "zod";
import type { ConfigReader } from "../config.js";
import { writeFields } from "./fields.js";

const statusSchema = z.object({
  symbol: z.string().regex(/^.$/u),
  name: z.string().catch(""),
  nextStatusSymbol: z.string().catch("x"),
  type: z.enum(["TODO", "IN_PROGRESS", "ON_HOLD", "DONE", "CANCELLED", "NON_TASK"]).catch("TODO"),
});

export type Status = z.infer<typeof statusSchema>;

/** The plugin saves rows that the user has not filled in yet, so a bad entry is skipped and the rest still count. */
function listOf<Item>(item: z.ZodType<Item>, fallback: Item[]) {
  return z
    .array(z.unknown())
    .transform((entries): Item[] => entries.flatMap((entry) => item.safeParse(entry).data ?? []))
    .catch(fallback);
}

const CORE_STATUSES: Status[] = [
  { symbol: " ", name: "Todo", nextStatusSymbol: "x", type: "TODO" },
  { symbol: "x", name: "Done", nextStatusSymbol: " ", type: "DONE" },
];

const CUSTOM_STATUSES: Status[] = [
  { symbol: "/", name: "In Progress", nextStatusSymbol: "x", type: "IN_PROGRESS" },
  { symbol: "-", name: "Cancelled", nextStatusSymbol: " ", type: "CANCELLED" },
];

const statusesSchema = z
  .object({ coreStatuses: listOf(statusSchema, CORE_STATUSES), customStatuses: listOf(statusSchema, CUSTOM_STATUSES) })
  .transform(({ coreStatuses, customStatuses }) => [...coreStatuses, ...customStatuses])
  // The first definition of a symbol wins.
  .transform((all) => all.filter((status) => all.find(({ symbol }) => symbol === status.symbol) === status))
  .catch([...CORE_STATUSES, ...CUSTOM_STATUSES]);

const settingsSchema = z
  .object({
    taskFormat: z.enum(["tasksPluginEmoji", "dataview"]).catch("tasksPluginEmoji"),
    globalFilter: z.string().catch(""),
    setCreatedDate: z.boolean().catch(false),
    setDoneDate: z.boolean().catch(true),
    setCancelledDate: z.boolean().catch(true),
    recurrenceOnNextLine: z.boolean().catch(false),
    removeScheduledDateOnRecurrence: z.boolean().catch(false),
    useFilenameAsScheduledDate: z.boolean().catch(false),
    filenameAsScheduledDateFormat: z.string().catch(""),
    filenameAsDateFolders: listOf(z.string().min(1), []),
    statusSettings: statusesSchema,
  })
  .transform(({ statusSettings, ...rest }) => ({ ...rest, statuses: statusSettings }));

/** The Tasks plugin's settings that affect reading or writing a line. Plain JSON data. */
export type TaskSettings = z.infer<typeof settingsSchema>;

export const DEFAULT_TASK_SETTINGS: TaskSettings = settingsSchema.parse({});

export async function loadTaskSettings(readConfig: ConfigReader): Promise<TaskSettings> {
  return settingsSchema.catch(DEFAULT_TASK_SETTINGS).parse(await readConfig("plugins/obsidian-tasks-plugin/data.json"));
}

/** For a model that is about to read or write this vault's task lines. */
export function describeTaskFormat({ taskFormat, globalFilter }: TaskSettings): string {
  const fields = writeFields({ priority: ["high"], recurrence: ["every week"], dueDate: ["2030-01-31"] }, taskFormat);
  const example = `- [ ] ${`${globalFilter} Water the ferns`.trim()}${fields}`;
  const name = taskFormat === "dataview" ? "Dataview" : "emoji";
  const filter = globalFilter && ` Only checkboxes that contain ${JSON.stringify(globalFilter)} are tasks.`;
  return `Tasks use the Tasks plugin's ${name} format, with fields last: \`${example}\`.${filter}`;
}
