import { isValidDay } from "../dates/days.js";
import { VaultError } from "../errors.js";
import type { FieldName, Fields } from "./fields.js";
import { referenceDay } from "./recurrence.js";
import { checkRule } from "./rule-input.js";
import type { TaskSettings } from "./settings.js";
import type { Priority } from "./urgency.js";

/** Fields that a caller sets; `null` clears one. */
export interface FieldChange {
  dueDate?: string | null;
  scheduledDate?: string | null;
  startDate?: string | null;
  doneDate?: string;
  recurrence?: string | null;
  priority?: Priority;
}

export interface TaskContext {
  path: string;
  settings: TaskSettings;
  today: string;
}

const LONGEST_TEXT = 10_000;
// Models often send the list marker and checkbox along with the text.
const LEADING_MARKUP = /^(?:(?:[-*+]|\d+[.)]) +\[(.)\](?!\()|\[([ x])\](?= |$)|[-*+] )/u;

/** Checks a caller's text for a task, and takes off any checkbox that came with it. */
export function splitTaskText(text: string): { body: string; symbol?: string } {
  if (text.length > LONGEST_TEXT) {
    throw new VaultError("too_large", `A task's text is at most ${LONGEST_TEXT} characters. Put the rest in a note.`);
  }
  const line = text.trim();
  if (/[\n\r\u2028\u2029]/.test(line)) {
    throw new VaultError("invalid_input", "A task's text is one line. Make a separate task of each line.");
  }
  const [markup = "", boxed, bare] = LEADING_MARKUP.exec(line) ?? [];
  return { body: line.slice(markup.length), symbol: boxed ?? bare };
}

export function checkDescription(description: string, { globalFilter }: TaskSettings): void {
  if (description.replace(globalFilter, "").trim() === "") {
    throw new VaultError("invalid_input", "The task's text is empty. Say what is to be done.");
  }
}

/** Lays a caller's fields, whether written in the text or given as arguments, over the task's own. */
export function mergeFields(own: Fields, inText: Fields, change: FieldChange, context: TaskContext): Fields {
  const { dueDate, scheduledDate, startDate, doneDate, recurrence } = change;
  const priority = change.priority === "none" ? null : change.priority;
  const fields = { ...own };
  const set = (name: FieldName, argument: string | null | undefined, check: (value: string) => string) => {
    const values = new Set(inText[name]?.map(check));
    if (argument !== undefined) values.add(argument === null ? "none" : check(argument));
    if (values.size > 1) {
      throw new VaultError("invalid_input", `${name} is given as ${[...values].join(" and as ")}. Give it once.`);
    }
    if (argument === null) fields[name] = undefined;
    else if (values.size > 0) fields[name] = [...values];
  };
  for (const [name, day] of [
    ["dueDate", dueDate],
    ["scheduledDate", scheduledDate],
    ["startDate", startDate],
    ["createdDate"],
    ["doneDate", doneDate],
    ["cancelledDate"],
  ] as const) {
    set(name, day, checkDay);
  }
  for (const name of ["id", "dependsOn", "onCompletion"] as const) set(name, undefined, String);
  set("priority", priority, String);
  const reference = referenceDay(fields, context.settings);
  set("recurrence", recurrence, (rule) =>
    checkRule(rule, reference && isValidDay(reference) ? reference : context.today),
  );
  return fields;
}

function checkDay(day: string): string {
  if (isValidDay(day)) return day;
  throw new VaultError(
    "invalid_input",
    `${JSON.stringify(day.slice(0, 40))} is not a day. Use a real YYYY-MM-DD date.`,
  );
}
