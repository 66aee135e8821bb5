import type { DateTime } from "luxon";
import type { Budget } from "./budget.js";
import { ExternalLink, Fields, Link, typeOf, type Value } from "./values.js";

/** Collation is quadratic in a run of combining marks, so it decides only by the start of a text. */
const MAX_COLLATED_CHARS = 1000;
const collator = new Intl.Collator("en");

function alphabetically(a: string, b: string): number {
  return collator.compare(a.slice(0, MAX_COLLATED_CHARS), b.slice(0, MAX_COLLATED_CHARS)) || (a < b ? -1 : 1);
}

/** A total order. Null comes first, and values of different types go by the names of their types. */
export function compare(a: Value, b: Value, budget: Budget): number {
  budget.scan(typeof a === "string" ? a.length : 0);
  if (a === b) return 0;
  if (a === null || b === null) return a === null ? -1 : 1;
  const [type, otherType] = [typeOf(a), typeOf(b)];
  if (type !== otherType) return type < otherType ? -1 : 1;
  if (typeof a === "string") return alphabetically(a, b as string);
  if (typeof a === "function") return 0;
  if (typeof a !== "object") return Number(a) - Number(b) || Number(Number.isNaN(b)) - Number(Number.isNaN(a));
  if (Array.isArray(a)) return compareLists(a, b as Value[], budget);
  if (a instanceof Link) {
    const { target, written } = b as Link;
    return compare(a.target, target, budget) || compare(a.written.fragment ?? null, written.fragment ?? null, budget);
  }
  if (a instanceof Fields) return compareObjects(a, b as Fields, budget);
  if (a instanceof ExternalLink) return compare(a.url, (b as ExternalLink).url, budget);
  return a.toMillis() - (b as DateTime).toMillis();
}

export function isEqual(a: Value, b: Value, budget: Budget): boolean {
  if (typeof a !== "string") return compare(a, b, budget) === 0;
  budget.scan(a.length);
  return a === b;
}

function compareLists(a: Value[], b: Value[], budget: Budget): number {
  for (let at = 0; at < a.length && at < b.length; at++) {
    const order = compare(a[at] as Value, b[at] as Value, budget);
    if (order !== 0) return order;
  }
  return a.length - b.length;
}

function compareObjects(a: Fields, b: Fields, budget: Budget): number {
  if (a.identity !== undefined || b.identity !== undefined) {
    return compare(a.identity ?? null, b.identity ?? null, budget);
  }
  const keys = a.keys().sort();
  const valuesOf = (fields: Fields) => keys.map((key) => fields.get(key) ?? null);
  return compareLists(keys, b.keys().sort(), budget) || compareLists(valuesOf(a), valuesOf(b), budget);
}
