import fc from "fast-check";
import { expect, test } from "vitest";
import { parseQuery } from "../../../src/vault/dataview/parse-query.js";
import type { Expression } from "../../../src/vault/dataview/syntax.js";
import { VaultError } from "../../../src/vault/errors.js";

const RUNS = { seed: 1, numRuns: 500 };
const LEVELS = [
  ["and", "or"],
  ["=", "!=", "<", "<=", ">", ">="],
  ["+", "-"],
  ["*", "/", "%"],
];

/** A tree, and how to write it with no more parentheses than it needs. */
interface Written {
  shape: unknown;
  level: number;
  text: string;
}

const atom = (shape: unknown, text: string): Written => ({ shape, text, level: 9 });
const above = (level: number, { text, level: own }: Written) => (own >= level ? text : `(${text})`);
const gap = fc.constantFrom(" ", "\n", "\r\n\t", ' // a "comment"\n');

const { written } = fc.letrec<{ written: Written }>((tie) => ({
  written: fc.oneof(
    { maxDepth: 5, depthSize: "large" },
    fc.constantFrom("a", "due-date", "from-x", "ordinal", "nullable", "日付", "🎅").map((name) => atom({ name }, name)),
    fc.integer().map((number) => atom(number, String(number))),
    fc.string().map((text) => atom(text, `"${text.replace(/["\\]/g, "\\$&")}"`)),
    tie("written").map((inner) => ({ shape: ["!", inner.shape], level: 8, text: `!${above(8, inner)}` })),
    tie("written").map((holder) => atom(["index", holder.shape, "b"], `${above(9, holder)}.b`)),
    tie("written").map((argument) => atom(["length", argument.shape], `length(${argument.text})`)),
    tie("written").map((body) => ({ shape: ["=>", body.shape], level: -1, text: `(x) => ${body.text}` })),
    {
      weight: 4,
      arbitrary: fc
        .tuple(tie("written"), fc.constantFrom(...LEVELS.flat()), gap, tie("written"))
        .map(([left, operator, space, right]) => {
          const level = LEVELS.findIndex((operators) => operators.includes(operator));
          const text = [above(level, left), operator, above(level + 1, right)].join(space);
          return { shape: [operator, left.shape, right.shape], level, text };
        }),
    },
  ),
}));

function shapeOf(node: Expression): unknown {
  if (node.kind === "fixed") return shapeOf(node.inner);
  if (node.kind === "constant") return node.value;
  if (node.kind === "name") return { name: node.name };
  if (node.kind === "not") return ["!", shapeOf(node.operand)];
  if (node.kind === "index") return ["index", shapeOf(node.holder), shapeOf(node.key)];
  if (node.kind === "builtin") return [node.name, ...node.args.map(shapeOf)];
  if (node.kind === "lambda") return ["=>", shapeOf(node.body)];
  return node.kind === "binary" ? [node.operator, shapeOf(node.left), shapeOf(node.right)] : node.kind;
}

test("any expression comes back as the tree that it was written from, in any command", () => {
  const command = fc.tuple(fc.constantFrom("WHERE", "flatten", "Group By", "LIMIT"), written);
  const property = fc.property(written, fc.array(command, { maxLength: 3 }), gap, (column, commands, space) => {
    const parts = ["TABLE", column.text, "FROM #a", ...commands.flatMap(([word, { text }]) => [word, text])];
    const query = parseQuery(parts.join(space));
    const found = [...query.columns, ...query.commands].map((part) => "expression" in part && shapeOf(part.expression));
    expect(found).toEqual([column.shape, ...commands.map(([, { shape }]) => shape)]);
  });
  fc.assert(property, RUNS);
});

test("any text is a query or is refused with a position in it", () => {
  const tokens =
    'FROM WHERE SORT GROUP BY AS ( ) [ ] [[ ]] { } : , . " \\ ! - = => | # a 1 date( dur( true falſe // \n';
  const piece = fc.oneof(fc.constantFrom(" ", ...tokens.split(" ")), fc.string({ unit: "binary", maxLength: 2 }));
  const property = fc.property(fc.constantFrom("TABLE ", "LIST ", "TASK ", ""), fc.array(piece), (type, pieces) => {
    const text = type + pieces.join("");
    try {
      expect(parseQuery(text).type).toBe(type.trim().toLowerCase());
    } catch (error) {
      expect(error).toBeInstanceOf(VaultError);
      const [, line, column] = /at line (\d+), column (\d+)/.exec((error as Error).message) ?? [];
      expect(Number(column) - 1).toBeLessThanOrEqual(text.split("\n")[Number(line) - 1]?.length as number);
    }
  });
  fc.assert(property, { ...RUNS, numRuns: 3000 });
});

test.each([
  ["LIST\nWHERE a == 1", "Expected a value but found `=` at line 2, column 10. Compare with a single =."],
  ["LIST WHERE a = 'b'", "found `'b'` at line 1, column 16. Text goes in straight double quotes."],
  ["TABLE lenght(a)", "Dataview has no function lenght() at line 1, column 7."],
  ["TABLE LOWER(a)", "Try lower()."],
  ["TABLE sum(a, b)", "sum() takes 1 argument but has 2 at line 1, column 7."],
  ["TABLE map(a, x => x)", "Write (x) => …"],
  ["TABLE dur(1y)", "dur(1y) is not valid at line 1, column 7."],
  ["LIST a, b", "LIST shows at most 1, and has another value at line 1, column 9."],
  ["LIST a AS b", "found `AS` at line 1, column 8."],
  ['LIST FROM csv("a.csv")', "csv() is not supported at line 1, column 11."],
  ["LIST WHERE a FROM #b", "FROM comes once, before the other commands."],
  ["TASK GROUP BY a FLATTEN rows", "FLATTEN after GROUP BY is not supported in a TASK query at line 1, column 17."],
  ["```dataviewjs\ndv.list([])\n```", "DataviewJS is never run."],
  [`LIST ${"(".repeat(5000)}`, "nests more than 64 deep"],
  [`LIST FROM ${"-".repeat(5000)}`, "nests more than 64 deep"],
])("refusal %#", (query, message) => {
  expect(() => parseQuery(query)).toThrow(message);
});

test("sort is a command, a field or a function by what follows it", () => {
  const counts = (text: string) => [parseQuery(text).columns.length, parseQuery(text).commands.length];
  expect(["LIST SORT a", "LIST sort FROM #a", "LIST sort(a)", "LIST sort"].map(counts).join(" ")).toBe(
    "0,1 1,0 1,0 1,0",
  );
});
