import { MAX_FORMAT_CHARS } from "./functions/conversions.js";
import type { Expression, Query } from "./syntax.js";
import { type Types, typeOf } from "./values.js";

/** The type that an expression has on every row, or `any` if that varies. With `undefined`, it may fail. */
type Sure = keyof Types | "any" | undefined;

const FILE_FIELDS: [Sure, RegExp][] = [
  ["date", /^[cm](?:time|day)$/],
  ["number", /^size$/],
  ["string", /^(?:path|folder|name|ext)$/],
  ["array", /^(?:e?tags|aliases|inlinks|outlinks|tasks|lists)$/],
];
const TAKES_ANYTHING = /^(?:[ie]?contains|l?default|choice|string|display|typeof|list|nonnull|min|max)$/;

/** False only if it is plain that the query's columns have a value on every row. */
export function canFail({ type, columns, commands }: Query): boolean {
  const hasFile = !commands.some(
    (command) => "name" in command && (command.kind === "group" || command.name === "file"),
  );

  function sureOf(expression: Expression): Sure {
    switch (expression.kind) {
      case "constant":
        return typeOf(expression.value);
      case "fixed":
        return sureOf(expression.inner);
      case "name":
      case "link":
        return "any";
      case "index": {
        const { holder, key } = expression;
        if (!hasFile || holder.kind !== "name" || holder.name !== "file") return undefined;
        if (key.kind !== "constant" || typeof key.value !== "string") return undefined;
        return FILE_FIELDS.find(([, names]) => names.test(key.value as string))?.[0] ?? "any";
      }
      case "binary": {
        const [left, right] = [sureOf(expression.left), sureOf(expression.right)];
        if (!left || !right) return undefined;
        if (!"+-*/%".includes(expression.operator)) return "boolean";
        if (left === "number" && right === "number") return "number";
        return left === "date" && right === "date" && expression.operator === "-" ? "duration" : undefined;
      }
      case "builtin":
        return sureOfCall(expression.name, expression.args);
      default:
        return undefined;
    }
  }

  function sureOfCall(name: string, args: Expression[]): Sure {
    const types = args.map(sureOf);
    if (types.includes(undefined)) return undefined;
    if (name === "length") return types[0] === "array" || types[0] === "string" ? "number" : undefined;
    if (name !== "dateformat") return TAKES_ANYTHING.test(name) ? "any" : undefined;
    const format = args[1]?.kind === "constant" ? args[1].value : null;
    return types[0] === "date" && typeof format === "string" && format.length <= MAX_FORMAT_CHARS
      ? "string"
      : undefined;
  }

  return type === "calendar" || !columns.every(({ expression }) => sureOf(expression));
}
