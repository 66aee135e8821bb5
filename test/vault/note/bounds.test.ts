import fc from "fast-check";
import { expect, test } from "vitest";
import { parse } from "yaml";
import { insertText } from "../../../src/vault/note/insert.js";
import { parseNote } from "../../../src/vault/note/parse.js";
import { readPlainYaml } from "../../../src/vault/note/plain-yaml.js";

test("what the quick reader takes for plain YAML, the full parser reads the same", () => {
  const pieces = `a é 庭 true True NULL null ~ 0 07 12 1.5 2027-01-04 e3 : # , [ ] { " ' \\ - & * ! | > % ?`.split(" ");
  const value = fc.string({ unit: fc.constantFrom(...pieces, " ", " ", "a", "a", "\t", "\u00a0"), maxLength: 4 });
  const start = fc.constantFrom("a: ", "b: ", "b:", "c:\n- ", "null: ", "toString: ", "- ", "-", "  - ", "  ", "");
  const shaped = fc.oneof(
    value,
    fc.array(value, { maxLength: 2 }).map((items) => `[${items.join(", ")}]`),
    value.map((text) => `"${text}"`),
  );
  const line = fc.tuple(start, shaped).map((parts) => `${parts.join("")}\n`);
  let accepted = 0;
  fc.assert(
    fc.property(fc.string({ unit: line, minLength: 1, maxLength: 3 }), (yaml) => {
      const quick = readPlainYaml(yaml);
      if (!quick) return;
      accepted++;
      expect(quick).toEqual(parse(yaml, { uniqueKeys: false }) ?? {});
    }),
    { seed: 4, numRuns: Number(process.env.FUZZ_RUNS ?? 10_000) },
  );
  expect(accepted).toBeGreaterThan(200);
}, 600_000);

test.each([
  ["lines", "a\n".repeat(200_001)],
  ["table cells", `|a|b|c|d|e|f|g|\n|-|-|-|-|-|-|-|\n${"|a|b|c|d|e|f|g|\n".repeat(90_000)}`],
])("a note with too many %s keeps its properties, and no text is put into it", (_, body) => {
  const note = parseNote(`---\ntags: [log]\n---\n${body}`);
  expect([note.isOutlined, note.tags]).toEqual([false, ["log"]]);
  expect(() => insertText(note, "b", { mode: "append" })).toThrow("more than 200,000 lines");
});
