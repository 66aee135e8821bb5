import { compare, isEqual } from "../compare.js";
import { index } from "../operators.js";
import type { Run } from "../run.js";
import { joined, toText } from "../text.js";
import { Fields, fieldsOf, isTruthy, type Value } from "../values.js";
import { define, valuesIn, variadic } from "./define.js";

export const COLLECTIONS = {
  contains: define(["any", "any*"], ([whole, part], run) => contains(whole, part, run, (text) => text)),
  icontains: define(["any", "any*"], ([whole, part], run) => contains(whole, part, run, (text) => text.toLowerCase())),
  econtains: define(["any", "any*"], ([whole, part], run) =>
    Array.isArray(whole)
      ? whole.some((item) => isEqual(item, part, run.budget))
      : contains(whole, part, run, (text) => text),
  ),
  extract: variadic(([holder = null, ...keys], run) =>
    keys.every((key) => typeof key === "string") ? extract(holder, keys, run) : undefined,
  ),
  length: define(["any"], ([value]) => {
    if (value instanceof Fields) return value.keys().length;
    if (typeof value === "string" || Array.isArray(value)) return value.length;
    return value === null ? 0 : undefined;
  }),
  sort: define(["any", "function?"], ([items, keyOf = (item: Value) => item], run) => {
    if (!Array.isArray(items)) return items;
    const keyed = counted(items, run).map((item) => ({ item, key: keyOf(item) }));
    return keyed.sort((a, b) => compare(a.key, b.key, run.budget)).map(({ item }) => item);
  }),
  reverse: define(["any"], ([value], run) => {
    if (typeof value === "string")
      return counted([...value], run)
        .reverse()
        .join("");
    return Array.isArray(value) ? counted(value, run).toReversed() : value;
  }),
  unique: define(["array"], ([items], run) => {
    const order = (a: Value, b: Value) => compare(a, b, run.budget);
    const sorted = counted(items, run).toSorted(order);
    return sorted.filter((item, at) => at === 0 || order(sorted[at - 1] as Value, item) !== 0);
  }),
  nonnull: variadic((args, run) => counted(valuesIn(args, run), run).filter((item) => item !== null)),
  firstvalue: define(["array"], ([items]) => items.find((item) => item !== null) ?? null),
  filter: define(["array", "function"], ([items, test], run) =>
    counted(items, run).filter((item) => isTruthy(test(item))),
  ),
  map: define(["array", "function"], ([items, change], run) => counted(items, run).map((item) => change(item))),
  flat: define(["array", "number?"], ([items, depth = 1], run) => flat(items, depth, run)),
  slice: define(["array", "number?", "number?"], ([items, start, end], run) => counted(items.slice(start, end), run)),
  join: define(["any", "string*?"], ([items, separator = ", "], run) =>
    joined(Array.isArray(items) ? items : [items], separator, run, (item) => toText(item, run)),
  ),
};

function counted<Item>(items: Item[], run: Run): Item[] {
  run.budget.makeItems(items.length);
  return items;
}

/** A list contains what any of its items contains, so `contains(["abc"], "b")` holds. */
function contains(whole: Value, part: Value, run: Run, fold: (text: string) => string): boolean {
  run.budget.step();
  if (Array.isArray(whole)) return whole.some((item) => contains(item, part, run, fold));
  if (typeof part !== "string") return isEqual(whole, part, run.budget);
  if (whole instanceof Fields) return whole.get(part) !== undefined;
  if (typeof whole !== "string") return false;
  run.budget.search(whole, part);
  return fold(whole).includes(fold(part));
}

function extract(holder: Value, keys: string[], run: Run): Value {
  run.budget.makeItems(4 + keys.length);
  if (Array.isArray(holder)) return holder.map((item) => extract(item, keys, run));
  return fieldsOf(keys.map((key) => [key, index(holder, key, run)]));
}

function flat(items: Value[], depth: number, run: Run): Value[] {
  return counted(items, run).flatMap((item) =>
    Array.isArray(item) && depth >= 1 ? counted(flat(item, depth - 1, run), run) : [item],
  );
}
