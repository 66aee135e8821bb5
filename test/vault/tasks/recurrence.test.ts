import { afterEach, describe, expect, it, vi } from "vitest";
import { dayAfter, type Rule, readRule } from "../../../src/vault/tasks/rule.js";
import { updateTasks } from "../../../src/vault/tasks/update.js";
import { added, complete, context, refusal, targetsIn } from "./support.js";

const next = (rule: string, day: string) => dayAfter(readRule(rule) as Rule, day);

afterEach(() => vi.unstubAllEnvs());

it.each([
  "every week call Sam",
  "every day on Monday",
  "every Monday at noon or so",
  "every 2 years in March",
  "every week until January 18",
])("keeps the wording of %s, which rrule would not write back whole", (rule) => {
  expect(complete(`- [ ] a 🔁 ${rule}`).split("\n").at(-1)).toBe(`- [x] a 🔁 ${rule} ✅ 2027-01-15`);
});

it("keeps an until date east of Greenwich", () => {
  vi.stubEnv("TZ", "Pacific/Auckland");
  expect(readRule("every day until March 3, 2027")?.text).toBe("every day until March 3, 2027");
  expect(next("every day until March 3, 2027", "2027-03-02")).toBe("2027-03-03");
  expect(next("every day until March 3, 2027", "2027-03-03")).toBeUndefined();
});

it("says why a task did not recur, and then does not delete it", () => {
  const text = "- [ ] a 🔁 daily 🏁 delete\n- [ ] b 🔁 every February on the 30th";
  const result = updateTasks(text, targetsIn(text), { status: "completed" }, context());
  expect(result.updated.map(({ task, next, notice }) => [task?.line, next, notice])).toEqual([
    [0, undefined, "There is no next occurrence: the task's recurrence or its date cannot be read."],
    [1, undefined, "There is no next occurrence: the task's recurrence gives no later day."],
  ]);
});

describe("the search for the next day", () => {
  it.each([
    ["every February on the 29th", "2096-02-29", "2104-02-29"],
    ["every month on Friday the 13th", "2027-08-13", "2028-10-13"],
    ["every minute", "2027-01-15", "2027-01-16"],
    ["every 100 years", "2027-01-15", "2127-01-15"],
  ])("reaches %s", (rule, from, day) => expect(next(rule, from)).toBe(day));

  it.each([
    "every February on the 30th",
    "every week on the 30th in February",
    "every minute on the 31st in April",
    "every month on the 300th",
    "every 99999 years",
  ])("ends for %s", (rule) => expect(next(rule, "2027-01-15")).toBeUndefined());

  it("is cut short, where rrule alone would go on", () => {
    // The next Monday that is a 29 February is 17 years, and over 6,000 tries, away.
    const rule = "every hour on Monday the 29th in February";
    expect(next(rule, "2043-01-15")).toBe("2044-02-29");
    expect(next(rule, "2027-01-15")).toBeUndefined();
  });

  it("does not read an absurd interval or length", () => {
    expect(readRule(`every ${"9".repeat(30)} days`)).toBeUndefined();
    expect(readRule(`every Monday${", Monday".repeat(100)}`)).toBeUndefined();
  });
});

describe("a caller's rule", () => {
  it.each([
    ["daily", "every day"],
    ["Weekly on Mon and Thu", "every week on Monday, Thursday"],
    ["monthly when done", "every month when done"],
    ["quarterly", "every 3 months"],
    ["every other week", "every 2 weeks"],
    ["every other Friday", "every 2 weeks on Friday"],
    ["🔁 every three days", "every 3 days"],
    ["weekdays", "every weekday"],
    ["on Mondays and Fridays", "every week on Monday, Friday"],
    ["every weekend", "every week on Saturday, Sunday"],
    ["every month on the last day", "every month on the last"],
    ["every year on March 3rd", "every March on the 3rd"],
    ["yearly on January 15", "every January on the 15th"],
    ["every week until March 1, 2027", "every week until March 1, 2027"],
  ])("%s becomes %s", (recurrence, rule) => expect(added({ text: "a", recurrence })).toBe(`- [ ] a 🔁 ${rule}`));

  it.each([
    ["biweekly", /"every weekday"/],
    ["", /"every weekday"/],
    ["every day except Sunday", /"every weekday"/],
    ["every month on 15", /"every weekday"/],
    ["every day for 3 times", /would never end/],
    ["every February on the 30th", /gives no day after 2027-01-15/],
  ])("%s is refused", (recurrence, advice) => expect(refusal(() => added({ text: "a", recurrence }))).toMatch(advice));
});
