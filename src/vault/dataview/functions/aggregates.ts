import { compare } from "../compare.js";
import { operate } from "../operators.js";
import type { Run } from "../run.js";
import type { Operator } from "../syntax.js";
import { isTruthy, Mismatch, type Value } from "../values.js";
import { define, valuesIn, variadic } from "./define.js";

const REDUCERS = new Map<Value, Operator>(
  Object.entries({ "+": "+", "-": "-", "*": "*", "/": "/", "&": "and", "|": "or" } as const),
);

export const AGGREGATES = {
  min: variadic((args, run) => extreme(valuesIn(args, run), (value) => value, "least", run)),
  max: variadic((args, run) => extreme(valuesIn(args, run), (value) => value, "greatest", run)),
  minby: define(["array", "function"], ([items, keyOf], run) => extreme(items, keyOf, "least", run)),
  maxby: define(["array", "function"], ([items, keyOf], run) => extreme(items, keyOf, "greatest", run)),
  sum: define(["any"], ([items], run) => folded(items, "+", run)),
  product: define(["any"], ([items], run) => folded(items, "*", run)),
  average: define(["any"], ([items], run) => {
    const sum = folded(items, "+", run);
    return Array.isArray(items) && sum !== null ? operate("/", sum, items.length, run) : sum;
  }),
  reduce: define(["array", "any"], ([items, how], run) => {
    if (typeof how === "function") {
      return items.length === 0 ? null : items.reduce((result, item) => (item === null ? result : how(result, item)));
    }
    const operator = REDUCERS.get(how);
    if (!operator) throw new Mismatch('reduce() takes a lambda or one of "+", "-", "*", "/", "&" and "|"');
    return folded(items, operator, run);
  }),
  all: quantifier((items, holds) => items.every(holds)),
  any: quantifier((items, holds) => items.some(holds)),
  none: quantifier((items, holds) => !items.some(holds)),
};

function folded(items: Value, operator: Operator, run: Run): Value {
  if (!Array.isArray(items)) return items;
  return items.length === 0 ? null : items.reduce((result, item) => operate(operator, result, item, run));
}

/** Null keys are passed over. Of equals, the first is the least and the last the greatest. */
function extreme(items: Value[], keyOf: (item: Value) => Value, end: "least" | "greatest", run: Run): Value {
  let [best = null] = items;
  let bestKey: Value = null;
  for (const item of items) {
    const key = keyOf(item);
    if (key === null) continue;
    if (bestKey === null || compare(key, bestKey, run.budget) < 0 === (end === "least")) [best, bestKey] = [item, key];
  }
  return best;
}

function quantifier(decide: (items: Value[], holds: (item: Value) => boolean) => boolean) {
  return variadic((args, run) => {
    const [items = null, test] = args;
    if (args.length !== 2 || typeof test !== "function") return decide(valuesIn(args, run), isTruthy);
    return decide(items === null ? [] : valuesIn([items], run), (item) => isTruthy(test(item)));
  });
}
