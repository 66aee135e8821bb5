import fc from "fast-check";
import MarkdownIt from "markdown-it";
import { expect, test } from "vitest";
import { editText } from "../../../src/vault/note/edit.js";
import { findFences } from "../../../src/vault/note/fences.js";
import { parseNote } from "../../../src/vault/note/parse.js";
import { RUNS } from "./arbitraries.js";

const fencesOf = (text: string) => findFences(parseNote(text));
const replaced = (text: string, fence: string, replace: string) => editText(text, [{ fence, replace }]).text;

test("fences are found in quotes and lists, but not in properties, comments or other fences", () => {
  const text = [
    ...["---", "a: |", "  ```no", "---", "````md", "```inner", "```", "````", "", "^outer", ""],
    ...["> [!note]", "> ```Mermaid x", "> a", "> ```", "", "- item ^it", "\t~~~", "\t\tb", "\t~~~"],
    ...["", "%%", "```no", "```", "%%", "```js", "open"],
  ].join("\r\n");
  expect(fencesOf(text).map(({ language, code, line, blockId }) => [language, code, line, blockId])).toEqual([
    ["md", "```inner\n```\n", 4, "outer"],
    ["Mermaid", "a\n", 12, undefined],
    ["", "\tb\n", 17, "it"],
    ["js", "open\n", 25, undefined],
  ]);
});

test.each([
  ["in a quote", ">```js\n>a\n>b\n>```\n", "a\n\n  c", ">```js\n>a\n>\n>   c\n>```\n"],
  ["in a list", "1. ```js\n   a\n   ```\n2. b\n", "x\ny\n", "1. ```js\n   x\n   y\n   ```\n2. b\n"],
  ["with a fence inside", "```md\na\n```\nz", "```js\n1\n```", "````md\n```js\n1\n```\n````\nz"],
  ["sent in its own fence", "```mermaid\na\n```\n", "```mermaid\nb\n```\n", "```mermaid\nb\n```\n"],
  ["emptied", "\ufeff~~~\r\na\r\n~~~", "", "\ufeff~~~\r\n~~~"],
  ["left open", "```", "a", "```\na"],
])("a fence's code is replaced: %s", (_, before, code, after) => {
  expect(replaced(before, "1", code)).toBe(after);
});

test("a fence is named by its block id, and find looks only in its code", () => {
  const text = "a\n\n> ```\n> a\n> b\n> ```\n\n^q\n\nplain ^p\n";
  expect(editText(text, [{ fence: "^q", find: "a\nb", replace: "c\nd" }]).text).toBe(
    "a\n\n> ```\n> c\n> d\n> ```\n\n^q\n\nplain ^p\n",
  );
  expect(() => replaced(text, "p", "")).toThrow('The block "p" holds no fence. Give a number from 1 to 1');
  expect(() => replaced(text, "2", "")).toThrow("The note has no fence 2.");
  expect(() => editText(text, [{ fence: "1", heading: "A", replace: "" }])).toThrow("a heading or a fence, not both");
});

const code = fc.array(fc.constantFrom("", "a", "  b", "\tc", "```", "````x", " ~~~", "> d", "- e", "---", "%%", " "));
const container = fc.constantFrom(
  ...[
    ["", ""],
    ["  ", "  "],
    ["> ", "> "],
    [">", ">"],
    ["> > ", "> > "],
    ["- ", "  "],
    ["-\t", "\t"],
  ],
  ...[
    ["10. ", "    "],
    ["> - ", ">   "],
    ["- > ", "  > "],
    ["- a\n\t", "\t"],
    [">- ", ">   "],
  ],
);
const fenced = fc
  .tuple(container, fc.constantFrom("```", "~~~~"), fc.array(fc.constantFrom("x", "y z", "")))
  .map(([[first, rest], marks, lines]) => first + [`${marks}js`, ...lines, marks].join(`\n${rest}`));

test("any code goes into any fence and comes out the same, and nothing outside it changes", () => {
  const codesOf = (text: string) =>
    new MarkdownIt().parse(text, {}).flatMap(({ type, content }) => (type === "fence" ? content : []));
  const property = fc.property(fenced, fenced, code, fc.constantFrom("\n", "\r\n"), (one, two, lines, ending) => {
    const [head, tail] = ["top\n\n", `\n\nmiddle\n\n${two}\n`].map((part) => part.replaceAll("\n", ending));
    const text = head + one.replaceAll("\n", ending) + tail;
    const wanted = lines.map((line) => `${line}\n`).join("");
    const after = replaced(text, "1", wanted);
    expect(codesOf(after)).toEqual([wanted, codesOf(text)[1]]);
    expect(fencesOf(after).map((fence) => fence.code)).toEqual(codesOf(after));
    expect([after.startsWith(head as string), after.endsWith(tail as string)]).toEqual([true, true]);
    expect(replaced(text, "1", codesOf(text)[0] as string)).toBe(text);
  });
  fc.assert(property, { ...RUNS, numRuns: 500 });
});
