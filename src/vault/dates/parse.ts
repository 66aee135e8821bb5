import { addDays, isValidDay, today } from "./days.js";
import { type Lean, type Reading, readEnglish, refuseDate } from "./english.js";

const DAYS_FROM_TODAY = new Map([
  ["day before yesterday", -2],
  ["yesterday", -1],
  ["today", 0],
  ["tomorrow", 1],
  ["day after tomorrow", 2],
]);

const YEAR_FIRST =
  /^(\d{4})[-/.](\d\d?)[-/.](\d\d?)(?:[T ](\d\d:\d\d(?::\d\d(?:\.\d{1,9})?)?) ?(Z|[+-]\d\d:?\d\d)?)?$/i;

/** One day, from ISO or plain English. Text that is partly understood, vague or ambiguous is refused. */
export async function parseDay(text: string, now: Date = new Date(), lean: Lean = "future"): Promise<string> {
  return (await readDate(text, now)).day(lean);
}

export async function readDate(input: string, now: Date): Promise<Reading> {
  const text = input.trim();
  const offset = DAYS_FROM_TODAY.get(text.toLowerCase().replace(/^the /, ""));
  if (offset !== undefined) return { day: () => addDays(today(now), offset) };
  return readIso(text) ?? readEnglish(text, now);
}

function readIso(text: string): Reading | undefined {
  const [, year, month = "", dayOfMonth = "", time, zone = ""] = YEAR_FIRST.exec(text) ?? [];
  if (year === undefined) return undefined;
  const day = `${year}-${month.padStart(2, "0")}-${dayOfMonth.padStart(2, "0")}`;
  if (!isValidDay(day)) throw refuseDate(text, "is not in the calendar");
  if (time === undefined) return { day: () => day };
  const instant = Date.parse(`${day}T${time}${zone.toUpperCase()}`);
  if (Number.isNaN(instant)) throw refuseDate(text, "has an impossible time of day");
  return { day: () => today(new Date(instant)), instant: () => instant };
}
