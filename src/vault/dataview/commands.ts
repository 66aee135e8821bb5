import { VaultError } from "../errors.js";
import { compare } from "./compare.js";
import { evaluate } from "./evaluate.js";
import type { NoteEntry } from "./library.js";
import type { Run } from "./run.js";
import { type Command, type Named, positionIn } from "./syntax.js";
import { type Fields, fieldsOf, isTruthy, Mismatch, typeOf, type Value, withField } from "./values.js";

export interface Row {
  /** Its note's path, or its group's key. */
  id: Value;
  fields: Fields;
  /** The rows of a group. */
  members?: Row[];
  task?: { note: NoteEntry; line: number };
}

/** Rows that were left out because an expression did not suit their values, and the first reason. */
export interface Skipped {
  rows: number;
  reason: string;
}

const ROW_BYTES = 400;

/** Applies commands to rows. As in Dataview, a row on which an expression fails is dropped, unless all do. */
export class Commands {
  skipped: Skipped | undefined;

  constructor(
    private readonly query: string,
    private readonly run: Run,
  ) {}

  async apply(command: Command, rows: Row[]): Promise<Row[]> {
    const { run } = this;
    switch (command.kind) {
      case "where":
        return this.map(rows, (row) => (isTruthy(evaluate(command.expression, row.fields, run)) ? row : undefined));
      case "sort":
        return this.sort(rows, command);
      case "group":
        return this.group(rows, command);
      case "flatten":
        return this.flatten(rows, command);
      case "limit": {
        const [count] = await this.map([fieldsOf([])], (none) => {
          const value = evaluate(command.expression, none, run);
          if (typeof value === "number") return value;
          throw new Mismatch(`LIMIT takes a number but has ${typeOf(value)}`, command.expression.at);
        });
        return rows.slice(0, count);
      }
    }
  }

  /** Leaves out the rows for which `change` gives `undefined`. */
  async map<From, To>(rows: From[], change: (row: From) => To | undefined): Promise<To[]> {
    const results: To[] = [];
    let first: Mismatch | undefined;
    let failures = 0;
    await this.run.budget.forEach(rows, (row) => {
      try {
        const result = change(row);
        if (result !== undefined) results.push(result);
      } catch (thrown) {
        if (!(thrown instanceof Mismatch)) throw thrown;
        first ??= thrown;
        failures++;
      }
    });
    if (!first) return results;
    const advice = /\bnull\b/.test(first.problem) ? " A missing field is null: see default() and nonnull()." : "";
    const reason = `${first.problem} at ${positionIn(this.query, first.at ?? 0)}.${advice}`;
    if (failures === rows.length) throw new VaultError("invalid_input", reason);
    this.skipped ??= { rows: 0, reason };
    this.skipped.rows += failures;
    return results;
  }

  private async sort(rows: Row[], { keys }: Extract<Command, { kind: "sort" }>): Promise<Row[]> {
    const { run } = this;
    const keyed = await this.map(rows, (row) => {
      run.budget.makeItems(keys.length);
      return { row, values: keys.map(({ expression }) => evaluate(expression, row.fields, run)) };
    });
    const sorted = await run.budget.sorted(keyed, (a, b) => {
      for (let at = 0; at < keys.length; at++) {
        const order = compare(a.values[at] as Value, b.values[at] as Value, run.budget);
        if (order !== 0) return keys[at]?.isDescending ? -order : order;
      }
      return 0;
    });
    return sorted.map(({ row }) => row);
  }

  private async group(rows: Row[], { name, expression }: Named): Promise<Row[]> {
    const { budget } = this.run;
    const keyed = await this.map(rows, (row) => ({ row, key: evaluate(expression, row.fields, this.run) }));
    const groups: { key: Value; members: Row[] }[] = [];
    await budget.forEach(await budget.sorted(keyed, (a, b) => compare(a.key, b.key, budget)), ({ row, key }) => {
      const last = groups.at(-1);
      if (last && compare(last.key, key, budget) === 0) last.members.push(row);
      else groups.push({ key, members: [row] });
    });
    return this.map(groups, ({ key, members }) => {
      budget.allocate(2 * ROW_BYTES);
      const fields = fieldsOf(Object.entries({ key, rows: members.map((member) => member.fields) }));
      return { id: key, fields: withField(fields, name, key), members };
    });
  }

  private async flatten(rows: Row[], { name, expression }: Named): Promise<Row[]> {
    const flattened: Row[] = [];
    await this.map(rows, (row) => {
      const value = evaluate(expression, row.fields, this.run);
      const items = Array.isArray(value) ? value : [value];
      this.run.budget.holdRows(flattened.length + items.length);
      this.run.budget.allocate(items.length * ROW_BYTES);
      for (const item of items) flattened.push({ ...row, fields: withField(row.fields, name, item) });
    });
    return flattened;
  }
}
