import fc from "fast-check";
import { expect, test } from "vitest";
import { findExternalLinks, findLinks, type Link, writtenPath } from "../../../src/vault/note/links.js";
import { findCanvasLinks } from "../../../src/vault/note/links-canvas.js";
import { parseNote } from "../../../src/vault/note/parse.js";
import { proseSpans } from "../../../src/vault/note/prose.js";
import { findInlineTags } from "../../../src/vault/note/tags.js";

const linksOf = (text: string) => findLinks(parseNote(text));
const slice = (text: string, { start, end }: { start: number; end: number }) => text.slice(start, end);

test.each<[string, string, Partial<Link>]>([
  ["[[Oak]]", "Oak", { kind: "wikilink", path: "Oak", isEmbed: false }],
  ["![[ Trees/Oak #Bark#Old| the oak ]]", "Trees/Oak", { isEmbed: true, fragment: "Bark#Old", label: "the oak" }],
  ["[[#^ring]]", "", { path: "", fragment: "^ring" }],
  ["[[Oak [old] tree]]", "Oak [old] tree", { path: "Oak [old] tree" }],
  ["[the *oak*](Old%20Oak.md#Bark%20beetles)", "Old%20Oak.md", { path: "Old Oak.md", fragment: "Bark beetles" }],
  ['![](<Old Oak.png> "A title")', "Old Oak.png", { kind: "markdown", isEmbed: true, isAngled: true }],
  ["[a](Oak(1).md)", "Oak(1).md", { path: "Oak(1).md" }],
  ["[a](100%.md)", "100%.md", { path: "100%.md" }],
  ["[oak]: Oak.md", "Oak.md", { kind: "definition", label: "oak" }],
])("%s is one link", (written, path, facts) => {
  const text = `\ufeffFirst\r\n\r\n> ${written}\r\n`;
  const links = linksOf(text);
  expect(links).toMatchObject([{ ...facts, line: 2 }]);
  expect(links.map((link) => [slice(text, link), slice(text, link.pathSpan)])).toEqual([[written, path]]);
});

test.each<[string, string[]]>([
  ["`[[a]]` ``x`[[b]]`` $[[c]]$ <!-- [[d]] --> \\[[e]] [[f]]", ["f"]],
  ["```\n[[a]]\n```\n\n    [[b]]\n\n$$\n[[c]]\n$$\n\n- x\n  ```\n  [[d]]\n  ```\n\n<div>\n[[e]]\n</div>", []],
  ["%% [[a]] %%\n\n%%\n[[b]]\n%%", ["a"]],
  ["$5 for [[a]] and $6, `unclosed [[b]]", ["a", "b"]],
  ["> | x | y |\n> |-|-|\n> | [[a\\|A]] ` | ` [b](b) |", ["a", "b"]],
  ["[![a](a.png)](b.md) [[[c]]] [[d\ne]] [[]] [f]() [g](two words)", ["b.md", "a.png", "c"]],
  ["[a](https://example.com) [b](mailto:x@example.com) [c](//example.com/c)\n[^1]: d.md\n[later]: maybe", []],
  ["# [[a]]\n- [ ] [[b]]\n\n> [!note] [[c]]\n> [[d]]", ["a", "b", "c", "d"]],
])("the links of %j", (text, paths) => {
  expect(linksOf(text).map((link) => link.path)).toEqual(paths);
});

test("a property is a link when its whole text is one", () => {
  const yaml = [
    '# up: "[[Comment]]"',
    'up: "[[Oak|tree]]"',
    "see:",
    "  - '[[Bob''s]]'",
    '  - "[elm](Elm%20tree.md)"',
    'nested: { in: ["[[Caf\\u00e9]]"] }',
    'prose: "[[Ash]] and more"',
    "bare: [[Yew]]",
    "broken: a: b",
  ];
  const text = `---\n${yaml.join("\n")}\n---\n`;
  expect(linksOf(text).map((link) => [link.property, link.path, slice(text, link.pathSpan), link.line])).toEqual([
    ["up", "Oak", "Oak", 2],
    ["see", "Bob's", "Bob''s", 4],
    ["see", "Elm tree.md", "Elm%20tree.md", 5],
    ["nested", "Café", "Caf\\u00e9", 6],
  ]);
});

test("web addresses, tags and prose have their places", () => {
  const text = "#a `#b` https://a.example/x.\n\n```\nc\n```\n[d](https://d.example) #1 #e/f";
  const note = parseNote(text);
  expect(findExternalLinks(note)).toEqual([
    { url: "https://a.example/x", line: 0 },
    { url: "https://d.example", line: 5 },
  ]);
  expect(findInlineTags(note).map((tag) => slice(text, tag))).toEqual(["#a", "#e/f"]);
  const prose = proseSpans(note, ["url", "markdown"]).map((span) => slice(text, span));
  expect(prose).toEqual(["#a ", " ", " #1 #e/f"]);
});

test("a canvas links by its file cards and its text cards, and a damaged one by nothing", () => {
  const nodes = [
    { type: "text", text: 'é "file": "No.md"\n[[Oak]] `[[No]]`' },
    { type: "file", file: "Trees/Elm.md", subpath: "#Bark" },
    { type: "link", url: "https://example.com" },
  ];
  const json = JSON.stringify({ nodes }).replace("é", "\\u00e9");
  expect(findCanvasLinks(json).map((link) => [link.kind, link.path, slice(json, link.pathSpan)])).toEqual([
    ["wikilink", "Oak", "Oak"],
    ["card", "/Trees/Elm.md", "Trees/Elm.md"],
  ]);
  expect(findCanvasLinks(json.slice(0, -1))).toEqual([]);
});

test("a path written in place of a link's is the one that is then read, wherever the link stands", () => {
  const parts = fc.array(fc.constantFrom(..."a é ( ) % %20 ' \" & $ 庭 🌱 /b".split(" "), " c"), { maxLength: 6 });
  const places: [(text: string) => Link[], (link: string) => string][] = [
    [linksOf, (link) => `- ${link}`],
    [linksOf, (link) => `|a|\r\n|-|\r\n|${link.replace("|", "\\|")}|`],
    [linksOf, (link) => `---\nup: "${link}"\n---`],
    [linksOf, (link) => `---\nup:\n  - '${link}'\n---`],
    [findCanvasLinks, (link) => JSON.stringify({ nodes: [{ text: `"a"\n${link}` }] })],
  ];
  const forms = fc.constantFrom("[[Old#Bark|x]]", "[x](Old#Bark)", "![x](<Old#Bark>)");
  fc.assert(
    fc.property(parts, forms, fc.constantFrom(...places), (some, form, [find, place]) => {
      const [path, text] = [`N${some.join("")}`, place(form)];
      const link = find(text)[0] as Link;
      const renamed = text.slice(0, link.pathSpan.start) + writtenPath(link, path) + text.slice(link.pathSpan.end);
      expect(find(renamed)).toMatchObject([{ path, fragment: "Bark", label: "x" }]);
    }),
    { seed: 4, numRuns: 500 },
  );
});

test.each(["[", "[[a", "![", "[a](", "[a](<", "[a]( ", "[a]: ", "[a](b(", "> ", "[[a]", "%%[", "#a"])(
  "a link is still found after a long run of %j",
  (unit) => {
    expect(linksOf(`x ${unit.repeat(50_000)}\n\n[[Oak]]`).at(-1)?.path).toBe("Oak");
  },
);
