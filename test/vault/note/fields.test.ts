import fc from "fast-check";
import { describe, expect, it } from "vitest";
import { canonicalKey, inlineFields } from "../../../src/vault/note/fields.js";
import { parseNote } from "../../../src/vault/note/parse.js";

const fieldsOf = (text: string) => inlineFields(parseNote(text));

describe("inline fields", () => {
  it.each([
    ["Basic Field:: a value ", [["Basic Field", "a value", "Basic Field:: a value"]]],
    ["> - **Bold**:: [[A|b]]", [["Bold", "[[A|b]]", "**Bold**:: [[A|b]]"]]],
    ["1. __it__::x", [["it", "x", "__it__::x"]]],
    ["_id:: `a::b`", [["_id", "`a::b`", "_id:: `a::b`"]]],
    ["%%\nhidden::\n%%", [["hidden", "", "hidden::"]]],
    ["- [ ] call (who:: [[Al]] (boss))", [["who", "[[Al]] (boss)", "(who:: [[Al]] (boss))"]]],
    ["a:: 1 [🎅:: [b:: 2]]", [["🎅", "[b:: 2]", "[🎅:: [b:: 2]]"]]],
    ["| a |\n|---|\n| [n:: 1] |", [["n", "1", "[n:: 1]"]]],
  ])("reads %j", (text, expected) => {
    expect(fieldsOf(text).map(({ key, value, start, end }) => [key, value, text.slice(start, end)])).toEqual(expected);
  });

  it.each([
    "```\na:: 1\n```",
    "- item\n  ```\n  [a:: 1]\n  ```",
    "> ~~~\n> a:: 1",
    "    a:: 1",
    "`a:: 1` and ``[b:: `2`]``",
    "---\na:: 1\n---\n",
    "Well, a:: 1",
    "- [ ] a:: 1",
    "see [a:: 1",
    "[:: 1]",
  ])("finds none in %j", (text) => {
    expect(fieldsOf(text)).toEqual([]);
  });

  it("gives the canonical key", () => {
    expect(["Due  Date", "**Noe\u0308l**", "a/b_c", "xmas🎄"].map(canonicalKey)).toEqual([
      "due-date",
      "noël",
      "ab_c",
      "xmas🎄",
    ]);
  });

  it("gives exact positions that never overlap, whatever the text", () => {
    const piece = fc.constantFrom(..."a|é|::| |[|]|(|)|`|\\|\n|\r\n|- |> |**|\ufeff|---\n|%%".split("|"));
    const property = fc.property(fc.array(piece, { maxLength: 40, size: "max" }), (pieces) => {
      const text = pieces.join("");
      let previousEnd = 0;
      for (const { value, line, start, end, valueStart, valueEnd } of fieldsOf(text)) {
        expect(text.slice(valueStart, valueEnd)).toBe(value);
        expect(text.slice(0, end).split("\n").length - 1).toBe(line);
        expect(previousEnd <= start && start < valueStart && valueEnd <= end).toBe(true);
        previousEnd = end;
      }
    });
    fc.assert(property, { seed: 1, numRuns: 2000 });
  });
});
