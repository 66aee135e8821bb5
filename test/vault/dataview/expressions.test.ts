import { expect, test, vi } from "vitest";
import { Budget } from "../../../src/vault/dataview/budget.js";
import { queried } from "./support.js";

const FILES = { "Here.md": "", "Shelf/Other.md": "rating:: 4\nday:: 2020-05-05" };

test("operators", async () => {
  const table = {
    "1 + 2 * 3 - 7 % 4": 4,
    "true or false and false": false,
    "1 / 0": "Infinity",
    'null < 0 and "a" < "B" and [1, 2] < [2] and {a: 1} = {a: 1}': true,
    "missing and missing * 2": false,
    '"a" + [1, [2]] + null + date(2020-01-02) + [[Other#H]]': "a1, [2]\\-January 02, 2020[[Other#H|Other > H]]",
    '2 * "ab"': "abab",
    "[1] + [2]": [1, 2],
    "{a: 1} + {a: 2, b: 3}": { a: 2, b: 3 },
    "date(2021-01-31) + dur(1 mo 2h)": "2021-02-28T02:00:00+00:00",
    "date(2021-03-15) - date(2020-01-01T10:00)": "1 year, 2 months, 1 week, 6 days, 14 hours",
    "date(2020-01-01) - null": null,
    "(dur(1 h) * 3 - dur(30m)).hours": 2.5,
    "dur(1d) = dur(24 hours)": true,
    "[date(2021-01-10).week, date(2021-01-10).weekyear, date(2021-01-10).weekday]": [2, 1, 7],
    "date(sow).weekday + date(eoy).day + (date(tomorrow) - date(yesterday)).days": 34,
    '[{a: 1}, {b: 1}, "text", [{a: 3}]].a': [1, null, [3]],
    "[[other]].rating + [[Other]].file.day.month": 9,
    "[[Other]] = [[Shelf/Other.md|x]] and [[]] = file.link and this.file = file": true,
    "((x) => (y) => x + y)(1)(2)": 3,
    '[constructor, row["__proto__"], {}.toString, file.constructor, date(now).c, dur(1d).values]': Array(6).fill(null),
    'object("__proto__", 1)["__proto__"]': 1,
    "1 +\n true": "invalid_input: Cannot work out number + boolean at line 2, column 3.",
    "lower(1)": "invalid_input: Cannot work out lower(number) at line 2, column 1.",
    "dur(1d) / 0": "invalid_input: The duration is out of range at line 2, column 9.",
    "date(now) + dur(999999999 years)": "invalid_input: The date is out of range at line 2, column 11.",
  };
  expect(await (await queried(FILES)).answers(table)).toEqual(table);
});

test("functions", async () => {
  const table = {
    '[date("12/31/2022", "MM/dd/yyyy"), date("86400", "X"), date([[Other]]), date("soon")]': [
      "2022-12-31",
      "1970-01-02",
      "2020-05-05",
      null,
    ],
    'localtime(date("2020-01-01T10:00:00+02:00"))': "2020-01-01T08:00:00+00:00",
    'dateformat(striptime(date(2020-03-04T05:06)), "ccc d MMM yy HH")': "Wed 4 Mar 20 00",
    'durationformat(dur("3 days, 7 hours"), "hh\'h\'")': "79h",
    '[number("a-1.5b"), number("b"), string(dur(90 m)), typeof([]), typeof(elink("u"))]': [
      -1.5,
      null,
      "1 hour, 30 minutes",
      "array",
      "widget",
    ],
    '[link("Other", "it"), embed([[a.png]]), elink("u", "t")]': ["[[Shelf/Other.md|it]]", "![[a.png]]", "[t](u)"],
    "meta([[Other#^b|d]])": { display: "d", embed: false, path: "Other", subpath: "b", type: "block" },
    '[round(1.256, 2), round([1.5]), trunc(-1.5), floor(-1.5), ceil(1.2), currencyformat(1234.5, "EUR")]': [
      1.26,
      [2],
      -1,
      -2,
      2,
      "€1,234.50",
    ],
    "[min(null, 2, 1), max([1, 3]), sum([1, 2]), sum([]), product([2, 3]), average([1, 2])]": [1, 3, 3, null, 6, 1.5],
    '[reduce([9, 2], "-"), reduce([1, null, 2], (a, b) => a + b), minby([1, 2], (k) => 0 - k), maxby([1, 2], (k) => k)]':
      [7, 3, 2, 2],
    "[all([]), all(1, 0), any([1, 2], (x) => x > 1), any(null, (x) => true), none([0])]": [
      true,
      false,
      true,
      false,
      true,
    ],
    '[contains(["abc"], "b"), econtains(["abc"], "b"), icontains("A", "a"), contains({a: 1}, "a")]': [
      true,
      false,
      true,
      true,
    ],
    'containsword(["Un été!", "étés"], "ÉTÉ")': [true, false],
    '[extract({a: 1, b: 2}, "a"), length("ab"), length(null), firstvalue([null, 1]), nonnull([null, 0])]': [
      { a: 1 },
      2,
      0,
      1,
      [0],
    ],
    "reverse(sort(unique(flat(array(3, list(1, list(3, 2))), 2)), (x) => 0 - x))": [1, 2, 3],
    'join(slice(map(filter([1, 2, 3, 4], (x) => x > 1), (x) => x * 2), 1), "-")': "6-8",
    '[regextest("\\d", "a1"), regexmatch("a|b", "ax"), regextest("a", null), regexreplace("a1", "(\\d)", "<$1>")]': [
      true,
      false,
      false,
      "a<1>",
    ],
    'split("a b c", "( )(x)?", 4)': ["a", " ", "", "b"],
    '[replace("aa", "a", "$&"), lower(["A"]), upper(null), startswith("ab", "a"), endswith("ab", "a")]': [
      "$&$&",
      ["a"],
      null,
      true,
      false,
    ],
    '[padleft("a", 3, "0"), padright("a", 2), substring("hello", 2, 4), truncate("Hello there", 8)]': [
      "00a",
      "a ",
      "ll",
      "Hello...",
    ],
    'display(["**a** [b](u) [[c|d]]", [[Other]]])': "a b d, Other",
    "[default([1, null], 2), ldefault([null], 2), choice(missing, missing * 2, 0), choice([1, 0], 5, 6)]": [
      [1, 2],
      [null],
      0,
      [5, 6],
    ],
    '[hash("s", file.name) = hash("s", "Here"), hash("s", "a", 1) = hash("s", "a", 2)]': [true, false],
  };
  expect(await (await queried(FILES)).answers(table)).toEqual(table);
});

test("a query that would run away is refused, and the next is answered", async () => {
  const { answers, rows, value } = await queried(FILES);
  const range = (count: number) => `split("x" * ${count}, "")`;
  const refusal = (reason: string) => expect.stringMatching(new RegExp(`^too_large: .*${reason}`));
  const table = {
    'padleft("", 999999999999)': refusal("million characters"),
    '"x" * (1 / 0)': refusal("million characters"),
    'replace("x" * 9999, "x", "x" * 9999)': refusal("million characters"),
    'regexreplace("x" * 9999, "", "$\'")': refusal("million characters"),
    [`reduce(${range(99)}, (a, b) => a + a)`]: refusal("million characters"),
    [`map(${range(999)}, (x) => padleft(x, 4000000))`]: refusal("memory"),
    'contains("x" * 999999, "x" * 99999)': refusal("very long text"),
    'regextest("(x+)+y", "x" * 99)': refusal("takes too long"),
    "((f) => (f)(f))((f) => (f)(f))": refusal("64 deep"),
    [`string(reduce(${range(50_000)}, (a, b) => [a]))`]: refusal("nests too deeply"),
  };
  expect(await answers(table)).toEqual(table);
  expect(await rows(`LIST FLATTEN ${range(999)} AS a FLATTEN ${range(999)} AS b`)).toEqual(refusal("500,000 rows"));
  expect(JSON.stringify(await value(`reduce(${range(99)}, (a, b) => [a, a])`)).length).toBeLessThan(15_000);
});

test("a query has five seconds, not counting the reading of notes", () => {
  const clock = vi.spyOn(performance, "now").mockReturnValue(0);
  const budget = new Budget();
  budget.untimed(() => clock.mockReturnValue(60_000));
  expect(() => budget.step(1000)).not.toThrow();
  clock.mockReturnValue(65_001);
  expect(() => budget.step(1000)).toThrow("takes more than 5 s");
  clock.mockRestore();
});
