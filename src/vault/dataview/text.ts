import { DateTime, Duration } from "luxon";
import { noteTitle } from "../paths.js";
import type { Run } from "./run.js";
import { durationInWords, hasClockTime } from "./time.js";
import { ExternalLink, Fields, Link, type Value } from "./values.js";

/** A value as Dataview writes it into text. */
export function toText(value: Value, run: Run, isNested = false): string {
  run.budget.step();
  if (typeof value === "string") return value;
  if (value === null) return run.settings.renderNullAs;
  if (Array.isArray(value)) {
    const items = joined(value, ", ", run, (item) => toText(item, run, true));
    return isNested ? `[${items}]` : items;
  }
  if (value instanceof Fields) {
    return `{ ${joined(value.entries(), ", ", run, ([key, item]) => `${key}: ${toText(item, run, true)}`)} }`;
  }
  if (value instanceof Link) return wikilink(value, value.path, linkLabel(value));
  if (value instanceof ExternalLink) return `[${value.display}](${value.url})`;
  if (value instanceof DateTime) {
    return value.toFormat(hasClockTime(value) ? run.settings.defaultDateTimeFormat : run.settings.defaultDateFormat);
  }
  if (value instanceof Duration) return durationInWords(value);
  return typeof value === "function" ? "<function>" : String(value);
}

export function joined<Item>(items: Item[], separator: string, run: Run, write: (item: Item) => string): string {
  let length = 0;
  const texts = items.map((item) => {
    const text = write(item);
    length += text.length + separator.length;
    run.budget.scan(text.length);
    return text;
  });
  run.budget.makeText(length);
  return texts.join(separator);
}

export function wikilink({ written: { isEmbed, fragment } }: Link, path: string, label?: string): string {
  return `${isEmbed ? "!" : ""}[[${path}${fragment ? `#${fragment}` : ""}${label ? `|${label}` : ""}]]`;
}

export function linkLabel({ path, written: { display, fragment } }: Link): string {
  return display || noteTitle(path) + (fragment ? ` > ${fragment.replace(/^\^/, "")}` : "");
}
