import { VaultError } from "../errors.js";
import { addDays, mondayOf, startOfDay, today } from "./days.js";
import { type Lean, STEPS } from "./english.js";
import { readDate } from "./parse.js";

/** Both ends are included. A missing end is open. */
export interface DayRange {
  from?: string;
  to?: string;
}

const MONTHS_IN: Record<string, number> = { month: 1, quarter: 3, year: 12 };

/** A named range, one day, or `A..B` with either end left out. `A` and `B` may be named ranges themselves. */
export async function parseDayRange(text: string, now: Date = new Date(), lean: Lean = "future"): Promise<DayRange> {
  const ends = text.split(/\.{2,3}/, 3).map((end) => end.trim());
  const [first = "", last = first] = ends;
  if (ends.length > 2 || (first === "" && last === "")) {
    throw new VaultError("invalid_input", 'Write a range as "A..B", "A.." or "..B", or name one, such as "this-week".');
  }
  const edge = async (end: string, side: keyof DayRange, searchFrom?: string) => {
    if (end === "") return undefined;
    const named = namedRange(end, today(now));
    return named ? named[side] : (await readDate(end, now)).day(lean, searchFrom);
  };

  let from = await edge(first, "from");
  let to = await edge(last, "to");
  if (from && to && from > to) {
    // Said on a Wednesday, "monday..friday" still means one week.
    if (lean === "future") to = await edge(last, "to", from);
    else from = await edge(first, "from", to);
  }
  if (from && to && from > to) {
    throw new VaultError(
      "invalid_input",
      `The range runs backwards, from ${from} to ${to}. Put the earlier day first.`,
    );
  }
  return { ...(from && { from }), ...(to && { to }) };
}

/** Epoch milliseconds. Of a day or a named range, the first or the last. Bare weekdays and dates lean to the past. */
export async function parseInstant(text: string, edge: "start" | "end", now: Date = new Date()): Promise<number> {
  let range = namedRange(text.trim(), today(now));
  if (!range) {
    const reading = await readDate(text, now);
    if (reading.instant) return reading.instant("past");
    range = { from: reading.day("past"), to: reading.day("past") };
  }
  if (edge === "start") return range.from ? startOfDay(range.from).getTime() : Number.MIN_SAFE_INTEGER;
  return range.to ? startOfDay(range.to).setHours(24, 0, 0, 0) - 1 : Number.MAX_SAFE_INTEGER;
}

function namedRange(text: string, day: string): DayRange | undefined {
  const name = text.toLowerCase().replace(/[\s_-]+/g, " ");
  if (name === "all time") return {};
  if (name === "overdue") return { to: addDays(day, -1) };
  if (name === "upcoming") return { from: addDays(day, 1) };

  const [, which, unit] = /^(last|this|next) (week|month|quarter|year)$/.exec(name) ?? [];
  if (which && unit) {
    const step = STEPS[which] as number;
    if (unit !== "week") return monthsAround(day, MONTHS_IN[unit] as number, step);
    const from = addDays(mondayOf(day), 7 * step);
    return { from, to: addDays(from, 6) };
  }

  // These count today as one of the days.
  const [, direction, count] = /^(last|past|next) ([1-9]\d{0,3}) days?$/.exec(name) ?? [];
  if (direction === "next") return { from: day, to: addDays(day, Number(count) - 1) };
  if (direction) return { from: addDays(day, 1 - Number(count)), to: day };

  return /^[1-9]\d{3}-(?:0[1-9]|1[0-2])$/.test(text) ? monthsAround(`${text}-01`, 1, 0) : undefined;
}

/** The calendar period of `length` months that is `step` periods after the one holding `day`. */
function monthsAround(day: string, length: number, step: number): DayRange {
  const date = new Date(day);
  const year = date.getUTCFullYear();
  const month = (Math.floor(date.getUTCMonth() / length) + step) * length;
  return { from: today(new Date(year, month, 1)), to: today(new Date(year, month + length, 0)) };
}
