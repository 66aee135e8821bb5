import type { Value, WrittenLink } from "./values.js";

export type Arithmetic = "+" | "-" | "*" | "/" | "%";
export type Operator = Arithmetic | "=" | "!=" | "<" | "<=" | ">" | ">=" | "and" | "or";

/** `at` is an offset into the query, for messages. */
export type Expression = { at: number } & (
  | { kind: "constant"; value: Value }
  /** Made of constants alone, so the same for every row. */
  | { kind: "fixed"; inner: Expression }
  | { kind: "link"; link: WrittenLink }
  | { kind: "name"; name: string }
  | { kind: "list"; items: Expression[] }
  | { kind: "object"; entries: [string, Expression][] }
  | { kind: "not"; operand: Expression }
  | { kind: "binary"; operator: Operator; left: Expression; right: Expression }
  | { kind: "index"; holder: Expression; key: Expression }
  | { kind: "builtin"; name: string; args: Expression[] }
  | { kind: "call"; callee: Expression; args: Expression[] }
  | { kind: "lambda"; parameters: string[]; body: Expression }
);

export type Source =
  | { kind: "tag" | "path"; name: string }
  | { kind: "incoming" | "outgoing"; link: WrittenLink }
  | { kind: "not"; operand: Source }
  | { kind: "and" | "or"; left: Source; right: Source };

/** Without `AS`, the name is the expression as written. */
export interface Named {
  name: string;
  expression: Expression;
}

export type Command =
  | { kind: "where" | "limit"; expression: Expression }
  | { kind: "sort"; keys: { expression: Expression; isDescending: boolean }[] }
  | ({ kind: "group" | "flatten" } & Named);

export interface Query {
  type: "table" | "list" | "task" | "calendar";
  /** Whether the first column is the note, or the group's key. */
  showsId: boolean;
  columns: Named[];
  source?: Source;
  commands: Command[];
  /** Where it first speaks of the note that it stands in, as `this` or `[[]]`. */
  thisAt?: number;
}

/** Such as `line 2, column 7`. */
export function positionIn(query: string, at: number): string {
  const lines = query.slice(0, at).split("\n");
  return `line ${lines.length}, column ${(lines.at(-1) as string).length + 1}`;
}
