import type { Budget } from "./budget.js";
import { type Fields, FieldsBy, keepingObjects, type Value } from "./values.js";

export interface Written {
  keys: string[];
  valueAt(at: number): Value;
}

/**
 * The fields that a note or a list item spells out. A repeated key gives a list. A name that no key has exactly
 * stands for the keys with that canonical form. Given a name, `writtenFor` may leave out other keys.
 */
export function writtenFields(
  writtenFor: (name?: string) => Written,
  { budget, canonicalOf }: { budget: Budget; canonicalOf(key: string): string },
): Fields {
  const get = keepingObjects((name) => {
    const { keys, valueAt } = writtenFor(name);
    budget.step(keys.length);
    const isExact = keys.includes(name);
    const values: Value[] = [];
    keys.forEach((key, at) => {
      if ((isExact ? key : canonicalOf(key)) === name) values.push(valueAt(at));
    });
    if (values.length < 2) return values[0];
    budget.makeItems(values.length);
    return values;
  });
  return new FieldsBy(get, () => {
    const { keys } = writtenFor();
    budget.makeItems(keys.length);
    return [...new Set([...keys, ...keys.map(canonicalOf).filter(Boolean)])];
  });
}
