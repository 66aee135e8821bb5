import type { ParsedComponents } from "chrono-node";
import { VaultError } from "../errors.js";
import { addDays, isValidDay, today } from "./days.js";

/** Which day a bare `friday` or `March 3` is: the coming one, or the latest. Today counts as both. */
export type Lean = "future" | "past";

export interface Reading {
  /** `from` is where the search for a bare weekday or a date with no year starts. */
  day(lean: Lean, from?: string): string;
  /** Set when the text gives a time of day. */
  instant?(lean: Lean): number;
}

const MAX_LENGTH = 100;
const WEEKDAY = /\b(?:mon|tue|wed|thu|fri|sat|sun)(?!th)/;
const VAGUE = /\b(?:few|several|couple|about|around|roughly|approximately|weekend|weekday)\b|~/;
const SPAN = /^(?:this|next|last|past|within) /;
const ORDER_UNKNOWN = /\d[/-]\d|\d\.\d+\.\d|^\d+\.\d+\.?$/;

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
  if (
    VAGUE.test(words) ||
    (SPAN.test(words) && !WEEKDAY.test(words) && /(?:day|week|month|quarter|year)s?$/.test(words))
  ) {
    throw refuseDate(text, "does not name one day");
  }

  const { casual } = await import("chrono-node/en");
  const [result] = casual.parse(words, now);
  if (result?.text !== words) throw refuseDate(text, "is not a date that can be understood");
  const { start, end } = result;
  if (
    end ||
    (start.isCertain("month") && !start.isCertain("day")) ||
    (start.isCertain("year") && !start.isCertain("month"))
  ) {
    throw refuseDate(text, "does not name one day");
  }

  const date = start.date();
  if (Number.isNaN(date.getTime()) || !isValidDay(today(date))) throw refuseDate(text, "is too far away");
  const fits = floatingTest(start, words);
  const day: Reading["day"] = (lean, from = today(now)) => {
    const found = fits ? nearest(from, lean, fits) : today(date);
    if (
      WEEKDAY.test(words) &&
      !start.isCertain("timezoneOffset") &&
      new Date(found).getUTCDay() !== start.get("weekday")
    ) {
      throw refuseDate(text, `has the wrong weekday for ${found}`);
    }
    return found;
  };
  if (!start.isCertain("hour")) return { day };
  return { day, instant: (lean) => (fits ? onDay(date, day(lean)) : date.getTime()) };
}

/** For text that leaves the week or the year open, the test for a day that it could mean. */
function floatingTest(start: ParsedComponents, words: string): ((day: Date) => boolean) | undefined {
  if (start.isCertain("year") || /\b(?:next|last|past|week)\b/.test(words)) return undefined;
  if (start.isCertain("day")) {
    return (day) => day.getUTCMonth() + 1 === start.get("month") && day.getUTCDate() === start.get("day");
  }
  return start.isCertain("weekday") ? (day) => day.getUTCDay() === start.get("weekday") : undefined;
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
