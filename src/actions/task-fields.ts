import { z } from "zod";
import { parseDay } from "../vault/dates/parse.js";
import { PRIORITIES } from "../vault/tasks/urgency.js";
import { shortText } from "./action.js";

export const MAX_TASKS_PER_CALL = 100;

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
