import type { ParsedComponents } from "chrono-node";
import { VaultError } from "../errors.js";
import { addDays, isValidDay, mondayOf, today } from "./days.js";

/** Which day a bare `friday` or `March 3` is: the coming one, or the latest. Today counts as both. */
export type Lean = "future" | "past";

export interface Reading {
  /** `from` is where the search for a bare weekday or a date with no year starts. */
  day(lean: Lean, from?: string): string;
  /** Set when the text gives a time of day. */
  instant?(lean: Lean): number;
}

export const STEPS: Record<string, number> = { last: -1, this: 0, next: 1 };

const MAX_LENGTH = 100;
const WEEKDAY = /\b(?:mon|tue|wed|thu|fri|sat|sun)(?!th)/;
const VAGUE = /\b(?:few|several|couple|about|around|roughly|approximately|weekend|weekday)\b|~/;
const SPAN = /^(?:this|next|last|past|within) (?:\w+ )?(?:day|week|month|quarter|year)s?$/;
const ORDER_UNKNOWN = /\d[/-]\d|\d\.\d+\.\d|^\d+\.\d+\.?$/;
const MONTHS_AWAY = /^(?:in (a|one|\d{1,3}) (month|year)s?|(a|one|\d{1,3}) (month|year)s? (ago|from now))$/;

export function refuseDate(text: string, problem: string): VaultError {
  const shown = text.length > MAX_LENGTH ? `${text.slice(0, MAX_LENGTH)}…` : text;
  return new VaultError(
    "invalid_input",
    `"${shown}" ${problem}. Write a date as YYYY-MM-DD, or in words such as "tomorrow", "next friday" or "in 3 days".`,
  );
}

/** chrono-node guesses freely, so only a reading that covers the whole text and names one day is taken. */
export async function readEnglish(text: string, now: Date): Promise<Reading> {
  if (text.length > MAX_LENGTH) throw refuseDate(text, "is too long to be a date");
  const words = text.toLowerCase().replace(/\s+/g, " ");
  if (ORDER_UNKNOWN.test(words)) throw refuseDate(text, "is ambiguous, as the day or the month may come first");
  if (VAGUE.test(words) || SPAN.test(words)) throw refuseDate(text, "does not name one day");
  const shifted = monthsAway(words, now);
  if (shifted) return { day: () => shifted };

  const { casual } = await import("chrono-node/en");
  const [result] = casual.parse(words, now);
  if (result?.text !== words) throw refuseDate(text, "is not a date that can be understood");
  const { start, end } = result;
  const lacksDay = !start.isCertain("day") && (start.isCertain("month") || start.isCertain("year"));
  if (end || lacksDay) throw refuseDate(text, "does not name one day");
  const date = start.date();
  if (Number.isNaN(date.getTime()) || !isValidDay(today(date))) throw refuseDate(text, "is too far away");

  const search = searchFor(start, words, now);
  const namesWeekday = WEEKDAY.test(words) && !start.isCertain("timezoneOffset");
  const day: Reading["day"] = (lean, from = today(now)) => {
    const found = search ? search(lean, from) : today(date);
    if (namesWeekday && new Date(found).getUTCDay() !== start.get("weekday")) {
      throw refuseDate(text, `has the wrong weekday for ${found}`);
    }
    return found;
  };
  if (!start.isCertain("hour")) return { day };
  return { day, instant: (lean) => (search ? onDay(date, day(lean)) : date.getTime()) };
}

/** A month after 31 January is the last day of February. */
function monthsAway(words: string, now: Date): string | undefined {
  const [, amount, unit, direction] = MONTHS_AWAY.exec(words)?.filter((part) => part !== undefined) ?? [];
  if (amount === undefined) return undefined;
  const count = /\d/.test(amount) ? Number(amount) : 1;
  const month = now.getMonth() + count * (unit === "year" ? 12 : 1) * (direction === "ago" ? -1 : 1);
  const date = new Date(now.getFullYear(), month + 1, 0);
  date.setDate(Math.min(now.getDate(), date.getDate()));
  return today(date);
}

/** Finds the day for text that leaves the week or the year open. */
function searchFor(start: ParsedComponents, words: string, now: Date) {
  if (start.isCertain("year")) return undefined;
  const isDate = (day: Date) => day.getUTCMonth() + 1 === start.get("month") && day.getUTCDate() === start.get("day");
  if (start.isCertain("day")) return (lean: Lean, from: string) => nearest(from, lean, isDate);
  if (!start.isCertain("weekday")) return undefined;

  const isWeekday = (day: Date) => day.getUTCDay() === start.get("weekday");
  const step = STEPS[/\b(last|this|next) week\b/.exec(words)?.[1] ?? ""];
  if (step !== undefined) return () => nearest(addDays(mondayOf(today(now)), 7 * step), "future", isWeekday);
  return /\b(?:next|last|past)\b/.test(words)
    ? undefined
    : (lean: Lean, from: string) => nearest(from, lean, isWeekday);
}

function nearest(from: string, lean: Lean, fits: (day: Date) => boolean): string {
  const step = lean === "future" ? 1 : -1;
  const date = new Date(from);
  let count = 0;
  for (; !fits(date); count += step) date.setUTCDate(date.getUTCDate() + step);
  return addDays(from, count);
}

function onDay(time: Date, day: string): number {
  const date = new Date(day);
  return new Date(time).setFullYear(date.getUTCFullYear(), date.getUTCMonth(), date.getUTCDate());
}
