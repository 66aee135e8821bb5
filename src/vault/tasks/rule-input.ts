import { VaultError } from "../errors.js";
import { dayAfter, readRule } from "./rule.js";

const NUMBERS = ["one", "two", "three", "four", "five", "six", "seven", "eight", "nine", "ten", "eleven", "twelve"];

/** Everyday wordings with only one meaning. "Biweekly" has two, and is refused. */
const TRANSLATIONS: [RegExp, string][] = [
  [/^🔁\uFE0F? ?/, ""],
  [/\.$/, ""],
  [/^each /, "every "],
  [/^daily\b/, "every day"],
  [/^(week|month|year)ly\b/, "every $1"],
  [/^annually\b/, "every year"],
  [/^(?:fortnightly|every fortnight)\b/, "every 2 weeks"],
  [/^(?:quarterly|every quarter)\b/, "every 3 months"],
  [/^(?:on )?(\w+days|weekends)\b/, "every $1"],
  [/^every weekends?\b/, "every week on saturday, sunday"],
  [/^every other (mon|tues|wednes|thurs|fri|satur|sun)day\b/, "every 2 weeks on $1day"],
  [/^every other /, "every 2 "],
  [/\b(mon|tues|wednes|thurs|fri|satur|sun)days\b/g, "$1day"],
  // Any suffix will do: the rule is reworded afterwards.
  [
    /^every (?:year on )?(jan|feb|mar|apr|may|jun|jul|aug|sep|oct|nov|dec)[a-z]* (\d\d?)(?:st|nd|rd|th)?\b/,
    "every $1 on the $2th",
  ],
  [/\bfourth\b/g, "4th"],
  ...NUMBERS.map((word, index): [RegExp, string] => [new RegExp(`^every ${word} `), `every ${index + 1} `]),
];

/** A caller's rule in the plugin's wording. Refuses one that would not repeat, counting from `day`, as it says. */
export function checkRule(given: string, day: string): string {
  const refusal = (reason: string) =>
    new VaultError("invalid_input", `The recurrence ${JSON.stringify(given.slice(0, 80))} ${reason}`);
  const plain = given.trim().toLowerCase().replace(/\s+/g, " ");
  const rule = readRule(TRANSLATIONS.reduce((text, [from, to]) => text.replace(from, to), plain));
  if (!rule?.isWhole) {
    throw refusal(
      'is not one that the Tasks plugin can read. Use wording such as "every day", "every weekday", "every 2 weeks ' +
        'on Monday, Thursday", "every month on the last Friday", "every January on the 15th" or "every week when done".',
    );
  }
  if (rule.options.count) {
    throw refusal('would never end, as the Tasks plugin does not count. Use "until January 31, 2030" instead.');
  }
  if (!dayAfter(rule, day)) throw refusal(`gives no day after ${day}. Choose a rule that does.`);
  return rule.text;
}
