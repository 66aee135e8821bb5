import { VaultError } from "../errors.js";
import { FUNCTIONS } from "./functions/all.js";
import type { Builtin } from "./functions/define.js";
import { index, operate } from "./operators.js";
import { FileFields } from "./page.js";
import type { Run } from "./run.js";
import type { Expression } from "./syntax.js";
import { type Fields, fieldsOf, isTruthy, Link, Mismatch, typeOf, type Value, withField } from "./values.js";

const MAX_CALL_DEPTH = 64;
const IGNORE_ORDER = new Set(["length", "contains", "icontains", "econtains"]);

type Of<Kind> = Extract<Expression, { kind: Kind }>;

export function evaluate(expression: Expression, row: Fields, run: Run): Value {
  run.budget.step();
  try {
    return valueFor(expression, row, run);
  } catch (thrown) {
    if (thrown instanceof Mismatch) thrown.at ??= expression.at;
    throw thrown;
  }
}

function valueFor(expression: Expression, row: Fields, run: Run): Value {
  switch (expression.kind) {
    case "constant":
      return expression.value;
    case "fixed":
      if (!run.fixed.has(expression)) {
        run.fixed.set(expression, evaluate(expression.inner, row, run));
        run.budget.keep();
      }
      return run.fixed.get(expression) as Value;
    case "link":
      run.budget.makeItems(2);
      return new Link(expression.link, run.resolve, true);
    case "name":
      if (expression.name === "row") return row;
      return (expression.name === "this" ? run.pageAt(run.origin) : row.get(expression.name)) ?? null;
    case "list":
      return evaluateAll(expression.items, row, run);
    case "object":
      run.budget.makeItems(4 + expression.entries.length);
      return fieldsOf(expression.entries.map(([key, item]) => [key, evaluate(item, row, run)]));
    case "not":
      return !isTruthy(evaluate(expression.operand, row, run));
    case "binary":
      return binary(expression, row, run);
    case "index":
      return index(evaluate(expression.holder, row, run), evaluate(expression.key, row, run), run);
    case "builtin":
      return callBuiltin(expression, row, run);
    case "lambda":
      return lambda(expression, row, run);
    case "call": {
      const callee = evaluate(expression.callee, row, run);
      if (typeof callee !== "function") throw new Mismatch(`Cannot call ${typeOf(callee)}`);
      return callee(...evaluateAll(expression.args, row, run));
    }
  }
}

function evaluateAll(expressions: Expression[], row: Fields, run: Run): Value[] {
  run.budget.makeItems(expressions.length);
  return expressions.map((expression) => evaluate(expression, row, run));
}

/** Once the left side of AND or OR decides, the right is left alone, so `rating AND rating * 2 > 5` is safe. */
function binary({ operator, left, right }: Of<"binary">, row: Fields, run: Run): Value {
  const first = evaluate(left, row, run);
  if (operator === "and" && !isTruthy(first)) return false;
  if (operator === "or" && isTruthy(first)) return true;
  return operate(operator, first, evaluate(right, row, run), run);
}

function callBuiltin({ name, args }: Of<"builtin">, row: Fields, run: Run): Value {
  const builtin = FUNCTIONS.get(name) as Builtin;
  const values: Value[] = [];
  for (const argument of args) {
    // Likewise, choice() works out only the branch that it takes.
    const [condition = null] = values;
    const isUnused = name === "choice" && !Array.isArray(condition) && values.length === (isTruthy(condition) ? 2 : 1);
    if (values.length === 0 && IGNORE_ORDER.has(name)) values.push(inAnyOrder(argument, row, run));
    else values.push(isUnused ? null : evaluate(argument, row, run));
  }
  const result = builtin.call(values, run);
  if (result === undefined) throw new Mismatch(`Cannot work out ${name}(${values.map(typeOf).join(", ")})`);
  return result;
}

/** The index knows where a note's links lead, but not their labels or which are embeds, which go last. */
function inAnyOrder(list: Expression, row: Fields, run: Run): Value {
  const isOutlinks = list.kind === "index" && list.key.kind === "constant" && list.key.value === "outlinks";
  const holder = isOutlinks && list.holder.kind === "name" ? evaluate(list.holder, row, run) : null;
  return holder instanceof FileFields ? holder.bareOutlinks() : evaluate(list, row, run);
}

function lambda({ parameters, body }: Of<"lambda">, row: Fields, run: Run): Value {
  run.budget.makeItems(4);
  return (...args) => {
    if (run.depth >= MAX_CALL_DEPTH) {
      throw new VaultError("too_large", `The query's lambdas call one another more than ${MAX_CALL_DEPTH} deep.`);
    }
    run.depth++;
    try {
      run.budget.step(parameters.length);
      const scope = parameters.reduce((outer, name, at) => withField(outer, name, args[at] ?? null), row);
      return evaluate(body, scope, run);
    } finally {
      run.depth--;
    }
  };
}
