import { addDays, daysBetween, isValidDay } from "../dates/days.js";
import type { Fields } from "./fields.js";
import { dayAfter, type Rule, readRule } from "./rule.js";
import type { TaskSettings } from "./settings.js";

/** The date that a rule counts from, as written. */
export function referenceDay(fields: Fields, settings: TaskSettings): string | undefined {
  const { dueDate, scheduledDate, startDate } = fields;
  const fallback = settings.removeScheduledDateOnRecurrence
    ? (startDate ?? scheduledDate)
    : (scheduledDate ?? startDate);
  return (dueDate ?? fallback)?.[0];
}

/** The task's rule, unless it is unreadable or counts from a day that does not exist. */
export function ruleOf(fields: Fields, settings: TaskSettings): Rule | undefined {
  const written = fields.recurrence?.[0];
  if (!written) return undefined;
  const reference = referenceDay(fields, settings);
  return reference && !isValidDay(reference) ? undefined : readRule(written);
}

/** The fields of the next occurrence; `undefined` if there is none. */
export function nextFields(fields: Fields, settings: TaskSettings, today: string, doneDay = today): Fields | undefined {
  const rule = ruleOf(fields, settings);
  const reference = referenceDay(fields, settings);
  const next = rule && dayAfter(rule, rule.whenDone ? doneDay : (reference ?? today));
  if (!next) return undefined;
  const shift = (days: string[] | undefined) =>
    days?.map((day) => (reference && isValidDay(day) ? addDays(next, daysBetween(reference, day)) : day));
  const dropsScheduled = settings.removeScheduledDateOnRecurrence && (fields.dueDate ?? fields.startDate);
  return {
    priority: fields.priority,
    recurrence: fields.recurrence,
    onCompletion: fields.onCompletion,
    createdDate: settings.setCreatedDate ? [today] : undefined,
    startDate: shift(fields.startDate),
    scheduledDate: dropsScheduled ? undefined : shift(fields.scheduledDate),
    dueDate: shift(fields.dueDate),
  };
}
