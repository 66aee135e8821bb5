import { afterEach, expect, test, vi } from "vitest";
import { addDays, daysBetween, isValidDay, startOfDay, today } from "../../../src/vault/dates/days.js";
import { parseDay } from "../../../src/vault/dates/parse.js";
import { parseDayRange, parseInstant } from "../../../src/vault/dates/ranges.js";

const FRIDAY = new Date("2027-01-15T10:00Z");

afterEach(() => vi.unstubAllEnvs());

test("days follow the process's time zone, across a change of the clocks", async () => {
  vi.stubEnv("TZ", "America/Denver");
  const now = new Date("2031-03-02T03:00Z");
  expect([today(now), await parseDay("in 8 days", now), await parseDay(now.toISOString())]).toEqual([
    "2031-03-01",
    "2031-03-09",
    "2031-03-01",
  ]);
  expect(startOfDay("2031-03-09")).toEqual(new Date("2031-03-09T07:00Z"));
  expect(await parseInstant("2031-03-09", "end")).toBe(Date.parse("2031-03-10T05:59:59.999Z"));
  expect([addDays("2031-03-08", 2), daysBetween("2031-03-10", "2031-03-08")]).toEqual(["2031-03-10", -2]);
});

test("only real days are valid", () => {
  expect(["2028-02-29", "2027-02-29", "2027-13-01", "2027-1-1"].map(isValidDay)).toEqual([true, false, false, false]);
});

test.each([
  [" Today ", "2027-01-15", "2027-01-15"],
  ["the day after tomorrow", "2027-01-17", "2027-01-17"],
  ["2027/3/4", "2027-03-04", "2027-03-04"],
  ["friday", "2027-01-15", "2027-01-15"],
  ["Monday", "2027-01-18", "2027-01-11"],
  ["next friday", "2027-01-22", "2027-01-22"],
  ["last friday", "2027-01-08", "2027-01-08"],
  ["monday this week", "2027-01-11", "2027-01-11"],
  ["sunday next week", "2027-01-24", "2027-01-24"],
  ["March 3", "2027-03-03", "2026-03-03"],
  ["10 jan", "2028-01-10", "2027-01-10"],
  ["March 3rd, 2020", "2020-03-03", "2020-03-03"],
  ["in 3 days", "2027-01-18", "2027-01-18"],
  ["in a year", "2028-01-15", "2028-01-15"],
  ["2 months ago", "2026-11-15", "2026-11-15"],
  ["tomorrow at 5pm", "2027-01-16", "2027-01-16"],
  ["end of next month", "2027-02-28", "2027-02-28"],
])("%j is %s looking ahead and %s looking back", async (text, future, past) => {
  expect([await parseDay(text, FRIDAY), await parseDay(text, FRIDAY, "past")]).toEqual([future, past]);
});

test("a month from a long month's end stays in the next month", async () => {
  expect(await parseDay("in 1 month", new Date("2027-01-31T10:00Z"))).toBe("2027-02-28");
});

test.each([
  ["03/04", "ambiguous"],
  ["3.4.2027", "ambiguous"],
  ["2027-02-30", "not in the calendar"],
  ["2027-02-03T25:00", "impossible time"],
  ["next week", "does not name one day"],
  ["march", "does not name one day"],
  ["in a few days", "does not name one day"],
  ["monday to friday", "does not name one day"],
  ["friday march 3 2027", "wrong weekday"],
  ["not tomorrow", "not a date"],
  ["", "not a date"],
  ["in 99999 years", "does not name one day"],
  ["tomorrow ".repeat(20), "too long"],
])("%j is refused", async (text, problem) => {
  await expect(parseDay(text, FRIDAY)).rejects.toMatchObject({
    code: "invalid_input",
    message: expect.stringMatching(`${problem}.*YYYY-MM-DD`),
  });
});

test.each([
  ["yesterday", "2027-01-14", "2027-01-14"],
  ["overdue", undefined, "2027-01-14"],
  ["upcoming", "2027-01-16", undefined],
  ["all-time", undefined, undefined],
  ["this-week", "2027-01-11", "2027-01-17"],
  ["Next Week", "2027-01-18", "2027-01-24"],
  ["next-month", "2027-02-01", "2027-02-28"],
  ["last-quarter", "2026-10-01", "2026-12-31"],
  ["this_year", "2027-01-01", "2027-12-31"],
  ["last 7 days", "2027-01-09", "2027-01-15"],
  ["2028-02", "2028-02-01", "2028-02-29"],
  ["2027-01-01 .. tomorrow", "2027-01-01", "2027-01-16"],
  ["today..", "2027-01-15", undefined],
  ["..this-week", undefined, "2027-01-17"],
  ["monday..friday", "2027-01-18", "2027-01-22"],
])("the range %j", async (text, from, to) => {
  expect(await parseDayRange(text, FRIDAY)).toEqual({ from, to });
});

test("a range of weekdays can look back", async () => {
  expect(await parseDayRange("monday..saturday", FRIDAY, "past")).toEqual({ from: "2027-01-04", to: "2027-01-09" });
});

test.each(["..", "today..today..today", "tomorrow..today", "soon"])("the range %j is refused", async (text) => {
  await expect(parseDayRange(text, FRIDAY)).rejects.toMatchObject({ code: "invalid_input" });
});

test.each<[string, "start" | "end", string]>([
  ["2027-01-02T03:04:05.678+02:00", "end", "2027-01-02T01:04:05.678Z"],
  ["2 hours ago", "start", "2027-01-15T08:00:00.000Z"],
  ["monday", "start", "2027-01-11T00:00:00.000Z"],
  ["monday 9am", "end", "2027-01-11T09:00:00.000Z"],
  ["last-month", "end", "2026-12-31T23:59:59.999Z"],
])("the instant %j, at its %s", async (text, edge, expected) => {
  expect(new Date(await parseInstant(text, edge, FRIDAY)).toISOString()).toBe(expected);
});
