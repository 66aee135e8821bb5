import { createRequire } from "node:module";
import type { Options, RRule } from "rrule";

/** A recurrence rule, such as `every 2 weeks on Monday when done`. */
export interface Rule {
  /** In the plugin's wording. */
  text: string;
  /** Whether `text` says all that was written: rrule silently stops at the first word it does not expect. */
  isWhole: boolean;
  whenDone: boolean;
  options: Partial<Options>;
}

const LONGEST_RULE = 200;
const LARGEST_INTERVAL = 100_000;
const WHEN_DONE = / when done$/i;

const require = createRequire(import.meta.url);
const rrule = (): typeof RRule => require("rrule").RRule;

// A vault has thousands of recurring tasks but few distinct rules.
const known = new Map<string, Rule | undefined>();
const MOST_KNOWN = 1000;

/** `undefined` for a rule that the plugin cannot read. */
export function readRule(written: string): Rule | undefined {
  if (written.length > LONGEST_RULE) return undefined;
  if (!known.has(written)) {
    if (known.size >= MOST_KNOWN) known.clear();
    known.set(written, parseRule(written));
  }
  return known.get(written);
}

function parseRule(written: string): Rule | undefined {
  const schedule = written.replace(WHEN_DONE, "").trim();
  const parsed = parseSchedule(schedule);
  if (!parsed) return undefined;
  const whenDone = WHEN_DONE.test(written);
  return {
    text: whenDone ? `${parsed.text} when done` : parsed.text,
    // rrule cannot read back some of its own wording, such as "every 2 years January".
    isWhole: saysTheSame(schedule, parsed.text) && parseSchedule(parsed.text)?.text === parsed.text,
    whenDone,
    options: parsed.options,
  };
}

function parseSchedule(schedule: string): Pick<Rule, "text" | "options"> | undefined {
  const RRule = rrule();
  try {
    const options = RRule.parseText(schedule);
    if (!options || (options.interval ?? 1) > LARGEST_INTERVAL) return undefined;
    const { until } = options;
    // rrule reads this day in local time and then treats it as UTC, which east of Greenwich is the day before.
    if (until) options.until = new Date(Date.UTC(until.getFullYear(), until.getMonth(), until.getDate()));
    return { options, text: new RRule(options).toText() };
  } catch {
    return undefined;
  }
}

const FILLER = new Set(["on", "in", "the", "and", "or", "day", "year"]);

function saysTheSame(written: string, reworded: string): boolean {
  const before = wordsOf(written);
  const after = wordsOf(reworded);
  const survives = (word: string) =>
    FILLER.has(word) || after.some((other) => other === word || (/^[a-z]{3}/.test(word) && other.startsWith(word)));
  // An `until` with no year comes back with the year 2001.
  return before.every(survives) && after.every((word) => !/^\d+$/.test(word) || before.includes(word));
}

function wordsOf(rule: string): string[] {
  const plain = rule
    .toLowerCase()
    .replace(/^every +1 /, "every ")
    .replaceAll("first", "1st")
    .replaceAll("second", "2nd")
    .replaceAll("third", "3rd")
    .replace(/(?<=\d)(?:st|nd|rd)\b/g, "th");
  return (plain.match(/\w+/g) ?? []).map((word) => word.replace(/s$/, ""));
}

/** The rule's first day after `day`, counting from `day`; `undefined` if it has run out or never happens. */
export function dayAfter(rule: Rule, day: string): string | undefined {
  const RRule = rrule();
  const dtstart = new Date(`${day}T00:00:00Z`);
  const schedule = new RRule({ ...rule.options, ...clampToMonthEnd(rule.options, dtstart), dtstart }, true);
  limitSearch(schedule);
  return schedule
    .after(new Date(`${day}T23:59:59Z`))
    ?.toISOString()
    .slice(0, 10);
}

/** A bare `every month` or `every year` lands on the last day of a short month, where RFC 5545 would skip it. */
function clampToMonthEnd({ freq, bymonth, bymonthday, byweekday, byweekno }: Partial<Options>, start: Date) {
  const { MONTHLY, YEARLY } = rrule();
  if ((freq !== MONTHLY && freq !== YEARLY) || bymonth || bymonthday || byweekday || byweekno) return {};
  // The earlier of the same day and the month's last day.
  const days = { bymonthday: [start.getUTCDate(), -1], bysetpos: 1 };
  return freq === YEARLY ? { ...days, bymonth: start.getUTCMonth() + 1 } : days;
}

/**
 * Given `every February on the 30th`, rrule searches until the year 9999, and it has no option to stop sooner.
 * It does read `interval` twice for each period it tries, and stops on 0. The pinned version and a test hold this.
 */
function limitSearch({ options }: RRule): void {
  const { interval, freq } = options;
  const { YEARLY, MONTHLY } = rrule();
  const periods = freq === YEARLY ? 50 : freq === MONTHLY ? 600 : 2600;
  let reads = 0;
  Object.defineProperty(options, "interval", { get: () => (reads++ < 2 * periods ? interval : 0) });
}
