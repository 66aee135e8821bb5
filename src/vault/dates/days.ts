import { DAY } from "../../base/durations.js";

/** A day is a calendar date written `YYYY-MM-DD`, so that days sort and compare as text. */

/** The calendar day in the process's time zone. */
export function today(now: Date = new Date()): string {
  return dayAt(Date.UTC(now.getFullYear(), now.getMonth(), now.getDate()));
}

// Arithmetic is done in UTC, where every day has 24 hours.
export function addDays(day: string, count: number): string {
  return dayAt(Date.parse(day) + count * DAY);
}

/** Negative when `to` is the earlier day. */
export function daysBetween(from: string, to: string): number {
  return (Date.parse(to) - Date.parse(from)) / DAY;
}

/** Weeks in dates and ranges run from Monday to Sunday, whatever the locale, as in the Tasks plugin. */
export function mondayOf(day: string): string {
  return addDays(day, -((new Date(day).getUTCDay() + 6) % 7));
}

export function isValidDay(text: string): boolean {
  if (!/^\d{4}-\d\d-\d\d$/.test(text)) return false;
  const time = Date.parse(text);
  return !Number.isNaN(time) && dayAt(time) === text;
}

/** The day's first instant in the process's time zone. */
export function startOfDay(day: string): Date {
  return new Date(`${day}T00:00:00`);
}

function dayAt(utcTime: number): string {
  return new Date(utcTime).toISOString().slice(0, 10);
}
