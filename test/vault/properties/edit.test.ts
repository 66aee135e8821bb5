import fc from "fast-check";
import { describe, expect, test } from "vitest";
import { parse, stringify } from "yaml";
import { parseNote } from "../../../src/vault/note/parse.js";
import { editListProperty, editProperties, type PropertyEdit } from "../../../src/vault/properties/edit.js";
import { renderFrontmatter } from "../../../src/vault/properties/render.js";

const note = (yaml: string) => `---\n${yaml}\n---\nBody\n`;

describe("editProperties", () => {
  test.each<[string, string, PropertyEdit, string]>([
    ["adds a line", "# keep\nn: 1.50\nat: 14:30", { set: { done: true } }, "# keep\nn: 1.50\nat: 14:30\ndone: true"],
    ["keeps spacing and a comment", "a:   1  # why\nb: 2", { set: { a: 3 } }, "a:   3  # why\nb: 2"],
    ["keeps the quotes", `a: 'x'\nb: "y"`, { set: { a: "it's", b: "z" } }, `a: 'it''s'\nb: "z"`],
    ["keeps the spelling of an equal value", "a: 1.50", { set: { a: 1.5 } }, "a: 1.50"],
    ["fills an empty value", "a: # why\nb:", { set: { a: 1, b: "x" } }, "a: 1 # why\nb: x"],
    ["empties a value", "a: 1\nb: 2", { set: { a: null } }, "a:\nb: 2"],
    ["quotes links, not dates", "a: 1", { set: { a: "[[B]]", d: "2031-02-03" } }, 'a: "[[B]]"\nd: 2031-02-03'],
    ["quotes text that looks otherwise", "a: 1", { set: { a: "1", b: "no", c: "x: y" } }, 'a: "1"\nb: "no"\nc: "x: y"'],
    ["matches a name in another case", "Status: a", { set: { status: "b" } }, "Status: b"],
    [
      "keeps a comment above the value",
      "a:\n  # why\n  x\nb: 2",
      { set: { a: ["x", "y"] } },
      "a:\n  # why\n  - x\n  - y\nb: 2",
    ],
    ["keeps a flow list", "l: [a, 'b'] # c", { set: { l: ["b", "x, y"] } }, `l: ['b', "x, y"] # c`],
    [
      "keeps items' comments",
      "l:\n- a # 1\n# 2\n- b\n- c\nz: 1",
      { set: { l: ["n", "a", "c"] } },
      "l:\n- n\n- a # 1\n# 2\n- c\nz: 1",
    ],
    ["empties a block list", "l: # c\n  - a\nz: 1", { set: { l: [] } }, "l: [] # c\nz: 1"],
    ["indents a new list like the others", "l:\n- a", { set: { m: ["b"] } }, "l:\n- a\nm:\n- b"],
    ["turns a value into a list", "l: a # c", { set: { l: ["a", "b"] } }, "l: # c\n  - a\n  - b"],
    ["replaces a block scalar", "s: | # c\n  one\n  two\n\n# z\nz: 1", { set: { s: "x" } }, "s: x # c\n\n# z\nz: 1"],
    ["adds after a block scalar", "s: >\n  one\n", { set: { z: 1 } }, "s: >\n  one\nz: 1\n"],
    ["removes a list", "a: 1\nl:\n  - x\n  -\n# z\nz: 1", { unset: ["l", "none"] }, "a: 1\n# z\nz: 1"],
    ["sets the repeated key that counts", "a: 1\na: 2", { set: { a: 3 } }, "a: 1\na: 3"],
    ["removes every repeat", "a: 1\nb: 1\na: 2", { unset: ["a"] }, "b: 1"],
    ["follows an indented mapping", "  a: 1", { set: { b: ["x"] } }, "  a: 1\n  b:\n    - x"],
    ["stays before an end marker", "a: 1\n...", { set: { b: 2 } }, "a: 1\nb: 2\n..."],
    ["works beside anchors", "a: &x 1\nb: *x", { set: { c: 2 } }, "a: &x 1\nb: *x\nc: 2"],
    ["works beside broken YAML", "t: a: b\nn: 1", { set: { n: 2, m: 3 } }, "t: a: b\nn: 2\nm: 3"],
    ["mends a broken entry", "t: a: b\n# c\nn: 1", { set: { t: "a: b" } }, 't: "a: b"\n# c\nn: 1'],
    [
      "edits JSON",
      '{"a": 1, "l": ["x"]}',
      { set: { l: ["x", "y"], b: "z" }, unset: ["a"] },
      '{"l": ["x", "y"], "b": "z"}',
    ],
    ["edits JSON on several lines", '{\n  "a": 1.0\n}', { set: { b: 2 } }, '{\n  "a": 1.0,\n  "b": 2\n}'],
  ])("%s", (_, before, edit, after) => {
    expect(editProperties(note(before), edit)).toBe(note(after));
    const dressed = (yaml: string) => `\ufeff${note(yaml).replaceAll("\n", "\r\n")}`;
    expect(editProperties(dressed(before), edit)).toBe(dressed(after));
  });

  test.each([
    ["", "---\na: 1\n---\n"],
    ["\ufeffText\r\n", "\ufeff---\r\na: 1\r\n---\r\nText\r\n"],
    ["---\n---", "---\na: 1\n---"],
    ["---\n# c\n---\n", "---\n# c\na: 1\n---\n"],
    ["---\n\nA rule.", "---\na: 1\n---\n---\n\nA rule."],
  ])("gives %j its first property", (before, after) => {
    expect(editProperties(before, { set: { a: 1 } })).toBe(after);
  });

  test("takes the fences with the last property, unless the body would become frontmatter", () => {
    expect(editProperties(`\ufeff${note("a: 1")}`, { unset: ["a"] })).toBe("\ufeffBody\n");
    expect(editProperties("---\na: 1\n---\n---\nb: 2\n---\n", { unset: ["a"] })).toBe("---\n---\n---\nb: 2\n---\n");
  });

  test.each([
    [note("a: &x 1\nb: *x"), /anchors/],
    [note("Just a sentence."), /is not properties/],
    [note("- a\n- b"), /is not properties/],
    ["---\na: 1\nBody", /no closing/],
    [note(`b: ${"x".repeat(70_000)}`), /limited to 65,536/],
  ])("refuses what it cannot change safely: %#", (text, message) => {
    expect(() => editProperties(text, { set: { a: 2 } })).toThrow(message);
  });

  const awkward = fc.constantFrom(
    ..."ab1 :#-'\"[]{},\n\t\\|>&*!%@`~é\u0085\u2028",
    "null",
    "true",
    "---",
    "0x1",
    "1e3",
  );
  const text = fc.string({ unit: awkward, maxLength: 5 });
  const key = fc.oneof(fc.constantFrom("a", "b", "c", "__proto__"), text.filter(Boolean));
  const scalar = fc.oneof(text, fc.integer(), fc.boolean(), fc.constant(null));
  const value = fc.oneof(scalar, fc.array(scalar, { maxLength: 3 }), fc.dictionary(fc.constantFrom("x", "y"), scalar));
  const properties = fc.dictionary(key, value, { maxKeys: 4 }).map((held) => JSON.parse(JSON.stringify(held)));

  test("changes the named properties and no others, whatever the style", () => {
    const style = fc.constantFrom<(held: object) => string>(
      (held) => JSON.stringify(held),
      (held) => JSON.stringify(held, null, 2),
      (held) => stringify(held, { indentSeq: false, nullStr: "", blockQuote: false }).trimEnd(),
      (held) => stringify(held, { defaultStringType: "QUOTE_SINGLE", collectionStyle: "flow" }).trimEnd(),
      (held) =>
        renderFrontmatter({ ...held, z: 1 })
          .slice(4, -5)
          .replaceAll("\n", " # c\n"),
    );
    const held = properties.filter((some) => !Object.keys(some).some((name) => name.includes("\n")));
    const check = fc.property(held, style, properties, fc.array(key), (start, write, set, unset) => {
      const before = note(write(start));
      const kept = Object.entries(parseNote(before).properties).filter(([name]) => !unset.includes(name));
      const after = editProperties(before, { set, unset });
      const yaml = after.startsWith("---") ? after.slice(4, -"---\nBody\n".length) : "";
      expect(parse(yaml) ?? {}).toEqual(Object.fromEntries([...kept, ...Object.entries(set)]));
      expect(after.endsWith("Body\n")).toBe(true);
    });
    fc.assert(check, { seed: 1, numRuns: 400 });
  });
});

describe("editListProperty", () => {
  test.each([
    ["l: [a, old]", "l: [a, new]"],
    ["l: [a,b]", "l: [a,b,new]"],
    ["l: []", "l: [new]"],
    ['l: ["a"]', 'l: ["a", "new"]'],
    ["L:\n    - OLD\n    - a # c", "L:\n    - a # c\n    - new"],
    ["l:\n  - \nz: 1", "l:\n  - new\nz: 1"],
    ["l: a", "l:\n  - a\n  - new"],
    ["l: 007", "l:\n  - 007\n  - new"],
    ["l: [New]", "l: [New]"],
    ['l:\n\t- "[[a]]"\n\t- 007', 'l:\n  - "[[a]]"\n  - "007"\n  - new'],
    ["l:\n\t- a", "l:\n  - a\n  - new"],
    ["z: 1", "z: 1\nl:\n  - new"],
  ])("%j", (before, after) => {
    expect(editListProperty(note(before), "l", { add: ["new", "NEW"], remove: ["old"] })).toBe(note(after));
  });
});

test.each([
  ["l: [#a,\n  #b,\n  c]", /not valid YAML/],
  ['l:\n\t- "a" # why', /not valid YAML/],
  ["l: [\n  a, # why\n  old\n  ]", /comment/],
])("a list is left alone if part of it would be lost: %j", (yaml, message) => {
  const edit = yaml.includes("old") ? { remove: ["old"] } : { add: ["new"] };
  expect(() => editListProperty(note(yaml), "l", edit)).toThrow(message);
});

test("renderFrontmatter lays properties out as Obsidian does", () => {
  const properties = { day: "2031-02-03", up: ["[[A]]"], none: [], skipped: undefined, by: { name: "x" } };
  expect(renderFrontmatter(properties)).toBe('---\nday: 2031-02-03\nup:\n  - "[[A]]"\nnone: []\nby:\n  name: x\n---\n');
  expect(renderFrontmatter({})).toBe("");
});
