import { DateTime, Duration } from "luxon";
import { compare, isEqual } from "./compare.js";
import type { Run } from "./run.js";
import type { Arithmetic, Operator } from "./syntax.js";
import { toText } from "./text.js";
import { datePart, durationPart, scaled, summed, timeBetween, validDate } from "./time.js";
import { Fields, fieldsOf, isTruthy, Link, Mismatch, typeOf, type Value } from "./values.js";

const ON_NUMBERS: Record<Arithmetic, (a: number, b: number) => number> = {
  "+": (a, b) => a + b,
  "-": (a, b) => a - b,
  "*": (a, b) => a * b,
  "/": (a, b) => a / b,
  "%": (a, b) => a % b,
};

export function operate(operator: Operator, a: Value, b: Value, run: Run): Value {
  switch (operator) {
    case "and":
      return isTruthy(a) && isTruthy(b);
    case "or":
      return isTruthy(a) || isTruthy(b);
    case "=":
      return isEqual(a, b, run.budget);
    case "!=":
      return !isEqual(a, b, run.budget);
    case "<":
      return compare(a, b, run.budget) < 0;
    case "<=":
      return compare(a, b, run.budget) <= 0;
    case ">":
      return compare(a, b, run.budget) > 0;
    case ">=":
      return compare(a, b, run.budget) >= 0;
  }
  const result = calculate(operator, a, b, run);
  if (result === undefined) throw new Mismatch(`Cannot work out ${typeOf(a)} ${operator} ${typeOf(b)}`);
  return run.budget.made(result);
}

function calculate(operator: Arithmetic, a: Value, b: Value, run: Run): Value | undefined {
  run.budget.step();
  if (typeof a === "number" && typeof b === "number") return ON_NUMBERS[operator](a, b);
  if (a === null && b === null) return null;
  if (operator === "*") return multiply(a, b, run) ?? multiply(b, a, run);
  if (operator === "/") return a instanceof Duration && typeof b === "number" ? scaled(a, 1 / b) : undefined;
  if (operator === "%") return undefined;
  if ((a === null && b instanceof DateTime) || (a instanceof DateTime && b === null)) return null;
  return operator === "+" ? add(a, b, run) : subtract(a, b, run);
}

function add(a: Value, b: Value, run: Run): Value | undefined {
  if (typeof a === "string" || typeof b === "string") {
    const [left, right] = [toText(a, run), toText(b, run)];
    run.budget.makeText(left.length + right.length);
    return left + right;
  }
  if (Array.isArray(a) && Array.isArray(b)) {
    run.budget.makeItems(a.length + b.length);
    return a.concat(b);
  }
  if (a instanceof Fields && b instanceof Fields) {
    const entries = a.entries().concat(b.entries());
    run.budget.makeItems(entries.length);
    return fieldsOf(entries);
  }
  if (a instanceof Duration && b instanceof Duration) return summed(a, b);
  if (a instanceof DateTime && b instanceof Duration) return validDate(a.plus(b));
  return a instanceof Duration && b instanceof DateTime ? validDate(b.plus(a)) : undefined;
}

function subtract(a: Value, b: Value, run: Run): Value | undefined {
  if (a instanceof Duration && b instanceof Duration) return summed(a, b.negate());
  if (a instanceof DateTime && b instanceof Duration) return validDate(a.minus(b));
  return a instanceof DateTime && b instanceof DateTime ? timeBetween(b, a, run.differences) : undefined;
}

function multiply(value: Value, factor: Value, run: Run): Value | undefined {
  if (typeof factor !== "number") return undefined;
  if (value instanceof Duration) return scaled(value, factor);
  if (typeof value !== "string") return undefined;
  if (value === "" || !(factor > 0)) return "";
  run.budget.makeText(value.length * factor);
  return value.repeat(factor);
}

/** `holder[key]`. A name asked of a list is asked of each item, and one asked of a link is asked of its note. */
export function index(holder: Value, key: Value, run: Run): Value {
  if (holder === null || key === null) return null;
  const value = typeof key === "string" ? named(holder, key, run) : numbered(holder, key);
  if (value !== undefined) return value;
  const wanted = typeof key === "string" ? `the field ${key.slice(0, 100)}` : `an item by ${typeOf(key)}`;
  throw new Mismatch(`Cannot take ${wanted} from ${typeOf(holder)}`);
}

function named(holder: Value, name: string, run: Run): Value | undefined {
  if (holder instanceof Fields) return holder.get(name) ?? null;
  if (holder instanceof Link) return run.pageAt(holder.target)?.get(name) ?? null;
  if (holder instanceof DateTime) return datePart(holder, name);
  if (holder instanceof Duration) return durationPart(holder, name);
  if (!Array.isArray(holder)) return typeof holder === "string" ? undefined : null;
  run.budget.makeItems(holder.length);
  return holder.map((item) => named(item, name, run)).filter((value) => value !== undefined);
}

function numbered(holder: Value, key: Value): Value | undefined {
  if (typeof key !== "number") return undefined;
  if (typeof holder === "string" || Array.isArray(holder)) return holder[key] ?? null;
  return typeof holder === "object" ? undefined : null;
}
