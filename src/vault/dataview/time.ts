import { DateTime, Duration, type DurationUnit, FixedOffsetZone, Settings } from "luxon";
import { DAY, HOUR, MINUTE, SECOND } from "../../base/durations.js";
import { Mismatch } from "./values.js";

// Answers must not depend on the server's language.
Settings.defaultLocale = "en-US";

const UNITS = ["years", "months", "weeks", "days", "hours", "minutes", "seconds", "milliseconds"] as const;
const SPELLINGS: [DurationUnit, string][] = [
  ["years", "year years yr yrs"],
  ["months", "month months mo mos"],
  ["weeks", "week weeks wk wks w"],
  ["days", "day days d"],
  ["hours", "hour hours hr hrs h"],
  ["minutes", "minute minutes min mins m"],
  ["seconds", "second seconds sec secs s"],
];
const UNIT_BY_SPELLING = new Map(SPELLINGS.flatMap(([unit, all]) => all.split(" ").map((one) => [one, unit])));
const MAX_CHARS = 200;
const MAX_AMOUNT = 1e25;

const zoneNames = new Map<string, string>();

const CLOCK = String.raw`T(\d\d)(?::(\d\d)(?::(\d\d)(?:\.(\d{3}))?)?)?(Z|[+-]\d\d?(?::\d\d)?|\[[\w/+-]{1,40}\])?`;
const DATE = new RegExp(String.raw`^(\d{4})-(\d\d)(?:-(\d\d)(?:${CLOCK})?)?$`);
const DURATION_PART = /(-?\d{1,12}(?:\.\d+)?)\s*([a-z]+)(?:\s*,?\s*(?=[-\d])|$)/y;

/** ISO 8601 from the month on. Without an offset it is in the process's time zone. */
export function readDate(text: string): DateTime | undefined {
  const found = DATE.exec(text);
  if (!found) return undefined;
  const [year, month, day, hour, minute, second, millisecond] = found.slice(1, 8).map((part) => part && Number(part));
  const parts = { year, month, day, hour, minute, second, millisecond } as Record<string, number | undefined>;
  const zone = zoneOf(found[8]);
  const date = zone === null ? undefined : DateTime.fromObject(parts, { zone });
  return date?.isValid ? date : undefined;
}

function zoneOf(written: string | undefined) {
  if (written === undefined) return undefined;
  if (written === "Z") return FixedOffsetZone.utcInstance;
  return written.startsWith("[") ? zoneNamed(written.slice(1, -1).toLowerCase()) : `UTC${written}`;
}

/** Its usual spelling, since Luxon keeps a formatter for each one that it meets. Null if there is no such zone. */
function zoneNamed(timeZone: string): string | null {
  try {
    const name = zoneNames.get(timeZone) ?? new Intl.DateTimeFormat("en", { timeZone }).resolvedOptions().timeZone;
    zoneNames.set(timeZone, name);
    return name;
  } catch {
    return null;
  }
}

/** The day in a name such as `2021-04-18 Meeting` or `20210418`. */
export function dayIn(name: string): DateTime | undefined {
  const found = /(\d{4})-(\d\d)-(\d\d)/.exec(name) ?? /(\d{4})(\d\d)(\d\d)/.exec(name);
  return found ? readDate(found.slice(1).join("-")) : undefined;
}

/** `now`, `today`, `tomorrow`, `yesterday`, and the start or end of this week, month or year: `sow`, `end-of-year`. */
export function relativeDate(word: string): DateTime | undefined {
  if (word === "now") return DateTime.now();
  const days = ["yesterday", "today", "tomorrow"].indexOf(word) - 1;
  if (days >= -1) return DateTime.now().startOf("day").plus({ days });
  const [, edge, span] = /^([se])o([wmy])$/.exec(word) ?? /^(start|end)-of-(week|month|year)$/.exec(word) ?? [];
  const unit = (["week", "month", "year"] as const).find((name) => span && name.startsWith(span));
  return unit && (edge?.startsWith("s") ? DateTime.now().startOf(unit) : DateTime.now().endOf(unit));
}

export function readDuration(text: string): Duration | undefined {
  if (text === "" || text.length > MAX_CHARS) return undefined;
  const amounts: Partial<Record<DurationUnit, number>> = {};
  for (DURATION_PART.lastIndex = 0; DURATION_PART.lastIndex < text.length; ) {
    const [, amount, spelling = ""] = DURATION_PART.exec(text) ?? [];
    const unit = UNIT_BY_SPELLING.get(spelling);
    if (!unit) return undefined;
    amounts[unit] = (amounts[unit] ?? 0) + Number(amount);
  }
  return Duration.fromObject(amounts);
}

/** In the largest units that fit: 90 minutes become 1 hour and 30 minutes. */
export function balanced(duration: Duration): Duration {
  return duration.shiftTo(...UNITS).normalize();
}

/** The calendar's part of a difference is slow to work out, so what is `known` for two days is used again. */
export function timeBetween(a: DateTime, b: DateTime, known: Map<string, Duration | null>): Duration {
  const sign = a <= b ? 1 : -1;
  const [earlier, later] = sign > 0 ? [a, b] : [b, a];
  const [from, to] = [earlier, later].map((date) => date.toMillis() + date.offset * MINUTE) as [number, number];
  const rest = (to - from) % DAY;
  const key = `${Math.floor(from / DAY)} ${Math.floor((to - from) / DAY)} ${sign} ${later.zone.type === "system" || later.zone.name}`;
  const exactly = () => balanced(b.diff(a, [...UNITS]));
  if (rest < 0 || !earlier.zone.equals(later.zone)) return exactly();
  if (!known.has(key)) {
    const isSteady = [-3, 3].every((days) => later.zone.offset(later.toMillis() + days * DAY) === later.offset);
    known.set(key, isSteady ? exactly() : null);
  }
  const [hours, minutes, seconds] = [rest / HOUR, (rest % HOUR) / MINUTE, (rest % MINUTE) / SECOND].map(
    (amount) => sign * Math.floor(amount),
  );
  return known.get(key)?.set({ hours, minutes, seconds, milliseconds: sign * (rest % 1000) }) ?? exactly();
}

export function scaled(duration: Duration, factor: number): Duration {
  return balanced(duration.mapUnits((amount) => checked(amount * factor)));
}

export function summed(a: Duration, b: Duration): Duration {
  return balanced(a.plus(b).mapUnits(checked));
}

function checked(amount: number): number {
  if (Math.abs(amount) < MAX_AMOUNT) return amount;
  throw new Mismatch("The duration is out of range");
}

export function validDate(date: DateTime): DateTime {
  if (!date.isValid) throw new Mismatch("The date is out of range");
  return date;
}

export function hasClockTime({ hour, minute, second }: DateTime): boolean {
  return hour + minute + second > 0;
}

/** Empty for no time at all. */
export function durationInWords(duration: Duration): string {
  const amounts = balanced(duration);
  return UNITS.map((unit) => [Number(amounts.get(unit).toFixed(3)), unit] as const)
    .filter(([amount]) => amount !== 0)
    .map(([amount, unit]) => `${amount} ${Math.abs(amount) === 1 ? unit.slice(0, -1) : unit}`)
    .join(", ");
}

export function datePart(date: DateTime, name: string): number | null {
  // Dataview's own meanings: `weekyear` is the week of the year, and `week` that of the month.
  if (name === "weekyear") return date.weekNumber;
  if (name === "week") return Math.floor(date.day / 7) + 1;
  const unit = (["year", "month", "day", "weekday", "hour", "minute", "second", "millisecond"] as const).find(
    (part) => part === name,
  );
  return unit ? date[unit] : null;
}

/** The whole duration in one unit. */
export function durationPart(duration: Duration, name: string): number | null {
  const unit = UNITS.find((plural) => plural === name || plural === `${name}s`);
  return unit ? duration.as(unit) : null;
}
