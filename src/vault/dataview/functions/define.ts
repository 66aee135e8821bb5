import type { Run } from "../run.js";
import { type Types, typeOf, type Value } from "../values.js";

export interface Builtin {
  least: number;
  most: number;
  /** Gives `undefined` for arguments of the wrong types. */
  call(args: Value[], run: Run): Value | undefined;
}

type Kinds = Types & { any: Value };

/** A type. With `*`, a list of them is taken too, and gives a list of results. With `?`, it may be left out. */
type Parameter = `${keyof Kinds}${"" | "*"}${"" | "?"}`;

type ArgumentFor<Written> = Written extends `${infer Required}?`
  ? ArgumentFor<Required> | undefined
  : Written extends `${infer Kind}*`
    ? ArgumentFor<Kind>
    : Kinds[Written & keyof Kinds];

type Arguments<Parameters extends Parameter[]> = { [At in keyof Parameters]: ArgumentFor<Parameters[At]> };

/** A null for a typed parameter makes the result `ifNull`, or for an optional one counts as left out. */
export function define<const Parameters extends Parameter[]>(
  written: Parameters,
  body: (args: Arguments<Parameters>, run: Run) => Value | undefined,
  ifNull: Value = null,
): Builtin {
  const parameters = written.map((text) => ({
    kind: text.replace(/\W/g, ""),
    spreads: text.includes("*"),
    isOptional: text.includes("?"),
  }));

  function call(args: Value[], run: Run): Value | undefined {
    const isSpread = (value: Value, at: number): value is Value[] =>
      Array.isArray(value) && parameters[at]?.spreads === true;
    if (args.some(isSpread)) {
      const length = Math.min(...args.filter(isSpread).map((list) => list.length));
      run.budget.makeItems(length);
      const argsAt = (item: number) => args.map((value, at) => (isSpread(value, at) ? (value[item] as Value) : value));
      const results = Array.from({ length }, (_, item) => call(argsAt(item), run));
      return results.includes(undefined) ? undefined : (results as Value[]);
    }
    const given: (Value | undefined)[] = [];
    for (const { kind, isOptional } of parameters) {
      const value = args[given.length] ?? null;
      if (kind !== "any" && value === null && !isOptional) return ifNull;
      if (kind !== "any" && value !== null && typeOf(value) !== kind) return undefined;
      run.budget.scan(typeof value === "string" || Array.isArray(value) ? value.length : 0);
      given.push(value === null && isOptional ? undefined : value);
    }
    return run.budget.made(body(given as Arguments<Parameters>, run));
  }

  return { least: parameters.filter(({ isOptional }) => !isOptional).length, most: parameters.length, call };
}

export function variadic(body: (args: Value[], run: Run) => Value | undefined): Builtin {
  return { least: 0, most: Number.POSITIVE_INFINITY, call: body };
}

/** For a function that takes its values either one by one or as a single list. */
export function valuesIn(args: Value[], run: Run): Value[] {
  const values = args.length === 1 && Array.isArray(args[0]) ? args[0] : args;
  run.budget.step(values.length);
  return values;
}
