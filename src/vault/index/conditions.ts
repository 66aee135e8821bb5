import type { Area } from "../area.js";

export const WHOLE_VAULT: Area = { hidden: [], readable: [""], within: "" };

/** A piece of SQL with the values for its `?` marks. Callers' text is only ever a value. */
export interface Condition {
  sql: string;
  values: (string | number)[];
}

export function condition(sql: string, ...values: (string | number)[]): Condition {
  return { sql, values };
}

function join(parts: Condition[], operator: string, ifNone: string): Condition {
  const sql = parts.map((part) => `(${part.sql})`).join(` ${operator} `) || ifNone;
  return { sql, values: parts.flatMap((part) => part.values) };
}

export const allOf = (parts: Condition[]): Condition => join(parts, "AND", "1");
export const anyOf = (parts: Condition[]): Condition => join(parts, "OR", "0");
export const not = (part: Condition): Condition => ({ sql: `NOT (${part.sql})`, values: part.values });

/** `column` is `path` or lies under it. "0" is the character after "/". */
export function atOrUnder(column: string, path: string): Condition {
  if (path === "") return condition("1");
  return condition(`${column} = ? OR (${column} >= ? AND ${column} < ?)`, path, `${path}/`, `${path}0`);
}

/** Inclusive at both ends, either of which may be open. */
export function between(column: string, from?: string | number, to?: string | number): Condition {
  return allOf([
    ...(from === undefined ? [] : [condition(`${column} >= ?`, from)]),
    ...(to === undefined ? [] : [condition(`${column} <= ?`, to)]),
  ]);
}

/** For any table that has the columns `path` and `folded_path`. */
export function inArea({ within, hidden, readable }: Area): Condition {
  const inAny = (folders: string[]) => anyOf(folders.map((folder) => atOrUnder("folded_path", folder)));
  return allOf([atOrUnder("path", within), inAny(readable), not(inAny(hidden))]);
}
