import { DateTime, Duration, IANAZone } from "luxon";
import { sha256 } from "../../../base/secrets.js";
import { index } from "../operators.js";
import type { Run } from "../run.js";
import { toText } from "../text.js";
import { readDate, readDuration, relativeDate, validDate } from "../time.js";
import { ExternalLink, fieldsOf, isTruthy, Link, Mismatch, remembered, typeOf, type Value } from "../values.js";
import { define, variadic } from "./define.js";

export const MAX_FORMAT_CHARS = 200;
const ZONE_BYTES = 40_000;

const list = variadic((items, run) => {
  run.budget.makeItems(items.length);
  return items;
});

const currencyFormat = remembered((currency) => new Intl.NumberFormat("en-US", { style: "currency", currency }));

export const CONVERSIONS = {
  list,
  array: list,
  object: variadic((args, run) => {
    const keys = args.filter((_, at) => at % 2 === 0);
    if (args.length % 2 !== 0 || !keys.every((key) => typeof key === "string")) return undefined;
    run.budget.makeItems(4 + args.length);
    return fieldsOf(keys.map((key, at) => [key, args[2 * at + 1] as Value]));
  }),
  date: define(["any*", "string?"], ([value, format], run) => {
    if (value === null || value instanceof DateTime) return value;
    if (value instanceof Link) return dateOfLink(value, run);
    if (typeof value !== "string") return undefined;
    return format === undefined ? (readDate(value) ?? relativeDate(value) ?? null) : formattedDate(value, format, run);
  }),
  dur: define(["any*"], ([value]) => {
    if (value === null || value instanceof Duration) return value;
    return typeof value === "string" ? (readDuration(value.trim()) ?? null) : undefined;
  }),
  number: define(["any*"], ([value]) => {
    if (value === null || typeof value === "number") return value;
    if (typeof value !== "string") return undefined;
    const found = /-?\d+(?:\.\d+)?/.exec(value);
    return found && Number(found[0]);
  }),
  string: define(["any"], ([value], run) => toText(value, run)),
  link: define(["any*", "string*?", "boolean?"], ([target, display, isEmbed], run) => {
    if (target instanceof Link) return display === undefined ? target : target.with({ display });
    if (typeof target === "string") return new Link({ path: target, display, isEmbed }, run.resolve);
    return target === null ? null : undefined;
  }),
  embed: define(["link*", "boolean*?"], ([link, isEmbed = true]) => link.with({ isEmbed })),
  elink: define(["string*", "string?"], ([url, display = url]) => new ExternalLink(url, display)),
  typeof: define(["any"], ([value]) => typeOf(value)),
  meta: define(["link"], ([{ path, written }]) => {
    const { display = null, isEmbed = false, fragment } = written;
    const type = fragment === undefined ? "file" : fragment.startsWith("^") ? "block" : "header";
    const subpath = fragment?.replace(/^\^/, "") ?? null;
    return fieldsOf(Object.entries({ display, embed: isEmbed, path, subpath, type }));
  }),

  default: define(["any*", "any*"], ([value, fallback]) => value ?? fallback),
  ldefault: define(["any", "any"], ([value, fallback]) => value ?? fallback),
  choice: define(["any*", "any", "any"], ([condition, ifTrue, ifFalse]) => (isTruthy(condition) ? ifTrue : ifFalse)),
  hash: define(["string", "any?", "number?"], ([seed, text = "", variant = 0], run) =>
    sha256(JSON.stringify([seed, toText(text, run), variant])).readUIntBE(0, 6),
  ),

  round: define(["number*", "number?"], ([number, digits = 0]) =>
    digits > 0 ? Number(number.toFixed(Math.min(digits, 100))) : Math.round(number),
  ),
  trunc: define(["number*"], ([number]) => Math.trunc(number)),
  floor: define(["number*"], ([number]) => Math.floor(number)),
  ceil: define(["number*"], ([number]) => Math.ceil(number)),
  currencyformat: define(["number*", "string?"], ([number, currency = "USD"]) => {
    if (!/^[a-z]{3}$/i.test(currency)) throw new Mismatch("A currency is three letters, such as EUR");
    return currencyFormat(currency.toUpperCase()).format(number);
  }),

  striptime: define(["date*"], ([{ year, month, day }]) => validDate(DateTime.local(year, month, day))),
  localtime: define(["date*"], ([date]) => validDate(date.toLocal())),
  dateformat: define(["date*", "string"], ([date, format], run) => date.toFormat(checked(format, run))),
  durationformat: define(["duration*", "string"], ([duration, format], run) => duration.toFormat(checked(format, run))),
};

function checked(format: string, run: Run): string {
  if (format.length > MAX_FORMAT_CHARS) throw new Mismatch(`A format has over ${MAX_FORMAT_CHARS} characters`);
  run.budget.makeItems(format.length);
  return format;
}

function dateOfLink(link: Link, run: Run): Value {
  const { display = "", path } = link.written;
  return readDate(display) ?? readDate(path) ?? index(index(link, "file", run), "day", run);
}

function formattedDate(text: string, format: string, run: Run): DateTime {
  // Luxon writes these two tokens but does not read them.
  if (/^x$/i.test(format) && /^-?\d{1,16}$/.test(text)) {
    return validDate(DateTime.fromMillis(Number(text) * (format === "X" ? 1000 : 1)));
  }
  // Luxon reads by a regular expression, in which each run of a token's letters may take more or fewer digits.
  const isSimple = (checked(format, run).match(/([a-z])\1*/gi)?.length ?? 0) <= 16 && text.length <= MAX_FORMAT_CHARS;
  run.budget.step(100);
  if (format.includes("z")) {
    // Luxon keeps a formatter for each spelling of a zone that it meets.
    IANAZone.resetCache();
    run.budget.allocate(ZONE_BYTES);
  }
  try {
    const date = isSimple ? DateTime.fromFormat(text, format) : undefined;
    if (date?.isValid) return date;
  } catch {
    // The format's tokens contradict one another.
  }
  throw new Mismatch(`A text is not a date in the format ${format}`);
}
