import { DateTime, Duration } from "luxon";
import { normalized } from "../../base/unicode.js";
import { noteTitle } from "../paths.js";
import type { Run } from "./run.js";
import { toText, wikilink } from "./text.js";
import { durationInWords, hasClockTime } from "./time.js";
import { Fields, Link, type Value } from "./values.js";

export type Cell = null | boolean | number | string | Cell[] | { [key: string]: Cell };

/** A row fits in a result even when a Markdown table has to escape every character of it. */
const MAX_ROW_CHARS = 14_000;
const MAX_DEPTH = 20;

/** Turns a row's values into JSON. What is cut for length ends in `…`. */
export function toCells(values: Value[], run: Run): { cells: Cell[]; chars: number; isCut: boolean } {
  let chars = 0;
  let limit = 0;
  let isCut = false;

  function text(whole: string): string {
    let kept = whole.slice(0, Math.max(100, limit - chars));
    while (kept.length > 20 && chars + JSON.stringify(kept).length > limit + 100) kept = kept.slice(0, kept.length / 2);
    chars += JSON.stringify(kept).length + 1;
    if (kept.length === whole.length) return whole;
    isCut = true;
    return `${kept.toWellFormed()}…`;
  }

  function several<Item, Result>(
    items: Item[],
    depth: number,
    each: (item: Item) => Result,
    rest: (note: string) => Result,
  ) {
    const results: Result[] = [];
    chars += 3;
    for (const item of items) {
      if (chars >= limit || depth >= MAX_DEPTH) {
        isCut = true;
        return [...results, rest(text(`… ${items.length - results.length} more`))];
      }
      results.push(each(item));
    }
    return results;
  }

  function cell(value: Value, depth: number): Cell {
    if (value === null || typeof value === "boolean" || Number.isFinite(value)) {
      chars += String(value).length + 1;
      return value as Cell;
    }
    if (Array.isArray(value)) return several(value, depth, (item) => cell(item, depth + 1), String);
    if (!(value instanceof Fields)) return text(plainText(value, run));
    const entry = (key: string): [string, Cell] => [text(key), cell(value.get(key) ?? null, depth + 1)];
    return Object.fromEntries(several(value.keys(), depth, entry, (note): [string, Cell] => [note, null]));
  }

  const cells = values.map((value, at) => {
    // Each column leaves a little room for those after it.
    limit = MAX_ROW_CHARS - Math.min(MAX_ROW_CHARS / values.length, 1000) * (values.length - 1 - at);
    return cell(value, 0);
  });
  return { cells, chars, isCut };
}

function plainText(value: Value, run: Run): string {
  if (value instanceof Duration) return durationInWords(value) || "0 seconds";
  if (value instanceof DateTime) {
    return (hasClockTime(value) ? value.toISO({ suppressMilliseconds: true }) : value.toISODate()) as string;
  }
  if (!(value instanceof Link)) return toText(value, run);
  const { display } = value.written;
  const repeatsTitle = normalized(display ?? "") === normalized(noteTitle(value.target));
  return wikilink(value, value.target, repeatsTitle ? undefined : display);
}
