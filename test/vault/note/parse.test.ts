import fc from "fast-check";
import { describe, expect, test } from "vitest";
import { lineAt, lineEnding, lineText, replaceContent } from "../../../src/vault/note/lines.js";
import { parseNote } from "../../../src/vault/note/parse.js";
import { messyNote, RUNS } from "./arbitraries.js";

const propertiesOf = (yaml: string) => parseNote(`---\n${yaml}\n---\n`).properties;

describe("frontmatter", () => {
  test("is found behind a BOM, with CRLF and trailing spaces", () => {
    const note = parseNote("\ufeff--- \r\nday: 2031-02-03\r\nat: 14:30\r\nn: 2\r\n---\t\r\nbody");
    expect(note.properties).toEqual({ day: "2031-02-03", at: "14:30", n: 2 });
    expect(note.text.slice(note.bodyStart)).toBe("body");
  });

  test.each(["---js\n{n: 1+1}\n---", "\n---\na: 1\n---", "---\na: 1"])("%j has none", (text) => {
    expect(parseNote(text)).toMatchObject({ properties: {}, bodyStart: 0 });
  });

  test.each<[string, object]>([
    ['{"a": [1]}', { a: [1] }],
    ["- a list", {}],
    ["a: 1\na: 2", { a: 2 }],
    ["a: .inf\nb: !!timestamp 2031-02-03", { a: "Infinity", b: "2031-02-03" }],
    ["a: &x [1]\nb: *x", { a: [1], b: [1] }],
    ["title: Oak: a life\nn: 1", { title: "Oak: a life", n: 1 }],
    ["aliases:\n- @oak\n- elm\nn: 1", { aliases: ["@oak", "elm"], n: 1 }],
    ["tags:\n\t- oak\nn: 1", { tags: ["oak"], n: 1 }],
    [`up:\n\t- "[[Oak]]"\n\t- 'it''s'\n\t- "a" b`, { up: ["[[Oak]]", "it's", '"a" b'] }],
    ["a: &a [*a, *a]\nn: 1", { a: "&a [*a, *a]", n: 1 }],
  ])("reads %j", (yaml, expected) => {
    expect(propertiesOf(yaml)).toEqual(expected);
  });

  test("__proto__ is an ordinary key", () => {
    expect(Object.entries(propertiesOf("__proto__: {a: 1}"))).toEqual([["__proto__", { a: 1 }]]);
  });

  test("deep nesting, alias bombs and great size leave the other keys readable", () => {
    const bomb = Array.from({ length: 30 }, (_, n) => `a${n + 1}: &a${n + 1} [${Array(9).fill(`*a${n}`)}]`).join("\n");
    for (const yaml of [`a: ${"[".repeat(60_000)}`, `a0: &a0 x\n${bomb}`, "a: b\n".repeat(500_000)]) {
      const properties = propertiesOf(`n: 1\n${yaml}`);
      expect(properties.n).toBe(1);
      expect(JSON.stringify(properties).length).toBeLessThan(70_000);
    }
  });

  test("aliases are a list or one value", () => {
    expect(parseNote("---\nAliases: [Oak, 1984, null, Oak]\n---").aliases).toEqual(["Oak", "1984"]);
    expect(parseNote("---\naliases: Oak, the tree\n---").aliases).toEqual(["Oak, the tree"]);
  });
});

test.each<[string, string[]]>([
  ["#yes (#no) $a #math b$\n```\n#code\n```", ["yes"]],
  ['---\ntags: [a, "#b", c d, null, 7]\nnote: "#no"\n---\n#A #e', ["a", "b", "e"]],
  ["---\ntags: a, b\n---", []],
  ["#123 #1a #a/b-c_d, #сад #🌱 x#no \\#no", ["1a", "a/b-c_d", "сад", "🌱"]],
  ["#a#b **#c** _#d_ ==#e== x\u00a0#f", ["a", "b", "c", "d", "e", "f"]],
  ["`a #no` ``a ` #no`` ` #a", ["a"]],
  ["[[Oak| #no]] [see #a](x #no) https://example.com/a_#no", ["a"]],
  ['%% #a %% <!-- #no --> <b style="color: #fff">', ["a"]],
  ["$5 #a and $6, $$ #no $$", ["a"]],
  ["%%\n#no\n%%\n$$\n#no\n$$\n<div>\n#no\n</div>\n\n    #no", []],
  ["|a|b|\n|-|-|\n|#a|x|\n\n>#b\n\n# H #c\n[^1]: #d", ["a", "b", "c", "d"]],
])("the tags of %j", (text, tags) => {
  expect(parseNote(text).tags).toEqual(tags);
});

test("a section runs to the next heading of its level or above", () => {
  const text = "# A\n## B ##\n```\n# no\n```\n> # no\n\nC\n---\n# D";
  expect(parseNote(text).headings.map((h) => [h.text, h.level, h.line, text.slice(h.start, h.end)])).toEqual([
    ["A", 1, 0, text.slice(0, -3)],
    ["B", 2, 1, "## B ##\n```\n# no\n```\n> # no\n\n"],
    ["C", 2, 7, "C\n---\n"],
    ["D", 1, 9, "# D"],
  ]);
});

describe("list items", () => {
  test("span their children", () => {
    expect(parseNote("- [ ] a\n\t1. [/] b\n\t   more\n\n- [x](url)\n\n").listItems).toEqual([
      { line: 0, lastLine: 2, checkbox: " " },
      { line: 1, lastLine: 2, checkbox: "/" },
      { line: 4, lastLine: 4 },
    ]);
  });

  test.each<[string, number[]]>([
    ["> [!todo] Title\n> 2. [ ] a\n> > - [ ] b", [1, 2]],
    ["text\n%%\n- [ ] no\n\n- [ ] no %%\n- [ ] a", [5]],
    ["%% inline %%\n- [ ] a", [1]],
    ["- a\n  %%\n  - [ ] no\n- [ ] b", [3]],
    ["<!--\n- [ ] no\n-->\n$$\n- [ ] no\n$$\n~~~\n- [ ] no", []],
    ["---\n- [ ] no\n---\n-[ ] no\n\n- [] no\n- [ ]no", []],
  ])("the checkboxes of %j", (text, lines) => {
    expect(parseNote(text).listItems.flatMap((item) => (item.checkbox ? item.line : []))).toEqual(lines);
  });
});

test("a block id names its paragraph, its list item, or the element above it", () => {
  const text = "one\ntwo ^p\n\n- a ^i\n\t- b\n- 2^no\n\n> q\n\n^q\n\n|a|\n|-|\n^t\n\n```\nx ^no\n```";
  expect(parseNote(text).blocks.map(({ id, line, start, end }) => [id, line, text.slice(start, end)])).toEqual([
    ["p", 0, "one\ntwo ^p"],
    ["i", 3, "- a ^i\n\t- b"],
    ["q", 7, "> q\n\n^q"],
    ["t", 11, "|a|\n|-|\n^t"],
  ]);
});

test.each([
  ["nested quotes", ">".repeat(1e6)],
  ["nested lists", `${"- ".repeat(1e5)}x`],
  ["alternating quotes", "> # h\nx\n".repeat(50_000)],
  ["HTML attributes", `x\n<a${" b".repeat(2.5e6)}`],
  ["unclosed spans", `#a${" $a [[ <!-- ]( <a".repeat(1e5)}`],
])("a heading is still found after %s", (_name, text) => {
  expect(parseNote(`${text}\n\n# End`).headings.map((heading) => heading.text)).toEqual(["End"]);
});

test("replaced content takes the note's BOM and line endings", () => {
  expect(replaceContent("\ufeffa\r\n", "\ufeffb\nc\r\nd")).toBe("\ufeffb\r\nc\r\nd");
  expect(replaceContent("a\n", "\ufeffb\r\n")).toBe("b\n");
  expect(lineEnding("")).toBe("\n");
});

describe("for any text", () => {
  const anyText = fc.oneof(messyNote, fc.string({ unit: fc.constantFrom(..."-#>`%$^[] \t\r\n\0a:\ud800") }));

  test("positions agree with the lines", () => {
    fc.assert(
      fc.property(anyText, (text) => {
        const note = parseNote(text);
        const lines = text.replace(/^\ufeff/, "").split(/\r\n|\r|\n/);
        expect(note.lineStarts.map((_, line) => lineText(note, line))).toEqual(lines);
        for (const part of [...note.headings, ...note.blocks]) {
          expect(lineAt(note, part.start)).toBe(part.line);
          expect(note.bodyStart <= part.start && part.start < part.end && part.end <= text.length).toBe(true);
        }
        for (const heading of note.headings) expect(lines[heading.line]).toContain(heading.text);
        for (const item of note.listItems) expect(lines[item.line]).toMatch(/[-*+.)]/);
        expect(JSON.parse(JSON.stringify(note.properties))).toEqual(note.properties);
      }),
      RUNS,
    );
  });

  test("a BOM and CRLF change nothing but offsets", () => {
    const meaning = (text: string) => {
      const { properties, tags, listItems, elements, headings, blocks } = parseNote(text);
      return [properties, tags, listItems, elements, headings.map((h) => h.text), blocks.map((b) => b.id)];
    };
    fc.assert(
      fc.property(messyNote, (text) => {
        expect(meaning(replaceContent("\ufeff\r\n", text))).toEqual(meaning(replaceContent("", text)));
      }),
      RUNS,
    );
  });
});
