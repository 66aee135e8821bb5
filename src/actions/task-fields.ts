import { z } from "zod";
import { parseDay } from "../vault/dates/parse.js";
import type { Checkbox } from "../vault/tasks/checkboxes.js";
import { PRIORITIES } from "../vault/tasks/urgency.js";
import { shortText } from "./action.js";
import { shorten } from "./envelope.js";

export const MAX_TASKS_PER_CALL = 100;

const MAX_LINES_SHOWN = 20;
const MAX_LINE_CHARS = 300;

/** The first tasks as they now stand, so that a model can see how its dates were understood without asking again. */
export function writtenLines(tasks: Checkbox[]): string[] {
  return tasks.slice(0, MAX_LINES_SHOWN).map(({ raw }) => shorten(raw.trim(), MAX_LINE_CHARS));
}

export const priority = z.enum(PRIORITIES).optional();
export const tags = z.array(shortText).max(50).optional();

export const taskFields = {
  dueDate: shortText.optional(),
  scheduledDate: shortText.optional(),
  startDate: shortText.optional(),
  priority,
  recurrence: shortText.optional(),
};

const DATE_FIELDS = ["dueDate", "scheduledDate", "startDate"] as const;
type Fields = { [Name in (typeof DATE_FIELDS)[number] | "recurrence"]?: string };

/** The dates as days and the rule as given, with `cleared` in place of `none`. */
export async function resolveFields<Cleared>(given: Fields, cleared: Cleared) {
  const resolved: { [Name in keyof Fields]?: string | Cleared } = {};
  for (const name of [...DATE_FIELDS, "recurrence"] as const) {
    const value = given[name];
    if (value === undefined) continue;
    if (value.trim().toLowerCase() === "none") resolved[name] = cleared;
    else resolved[name] = name === "recurrence" ? value : await parseDay(value);
  }
  return resolved;
}
