import fc from "fast-check";
import { describe, expect, test } from "vitest";
import { type InsertTarget, insertText } from "../../../src/vault/note/insert.js";
import { lineText } from "../../../src/vault/note/lines.js";
import { type ParsedNote, parseNote } from "../../../src/vault/note/parse.js";
import { messyNote, RUNS } from "./arbitraries.js";

const insert = (text: string, content: string, target: InsertTarget) =>
  insertText(parseNote(text), content, target).text;

test.each([
  ["", "x", "x\n"],
  ["\ufeff", "x", "\ufeffx\n"],
  ["one", "two", "one\n\ntwo\n"],
  ["one\n\n", "\ntwo\n\n", "one\n\ntwo\n"],
  ["one\n", "---", "one\n\n---\n"],
  ["- a\r\n", "- b\n- c", "- a\r\n- b\r\n- c\r\n"],
  ["- a", "\t- child", "- a\n\t- child\n"],
  ["- a\n", "text", "- a\n\ntext\n"],
  ["|a|\n|-|\n", "|1|", "|a|\n|-|\n|1|\n"],
  ["|a|\n|-|\n", "|b|\n|-|", "|a|\n|-|\n\n|b|\n|-|\n"],
  ["---\nk: 1\n---", "x", "---\nk: 1\n---\nx\n"],
  ["````js\ncode", "x", "````js\ncode\n````\n\nx\n"],
  ["%%\nnote\n", "x", "%%\nnote\n%%\n\nx\n"],
  ["<!-- note\n", "x", "<!-- note\n-->\n\nx\n"],
  ["one\r", "two", "one\r\r\ntwo\r\n"],
])("appending to %j: %j", (text, content, expected) => {
  expect(insert(text, content, { mode: "append" })).toBe(expected);
});

test.each([
  ["\ufeff---\r\nk: 1\r\n---\r\na\r\n", "top", "\ufeff---\r\nk: 1\r\n---\r\ntop\r\n\r\na\r\n"],
  ["\ufeffa", "top", "\ufefftop\n\na"],
  ["---\n---\n\n- a", "- b", "---\n---\n\n- b\n- a"],
  ["text", "- a", "- a\n\ntext"],
  ["a\n\n---\n", "---\nb", "\n---\nb\n\na\n\n---\n"],
  ["a", "---\nk: 1\n---", "---\nk: 1\n---\n\na"],
  ["# A", "```\ncode", "```\ncode\n```\n\n# A"],
])("prepending to %j: %j", (text, content, expected) => {
  expect(insert(text, content, { mode: "prepend" })).toBe(expected);
});

test.each<[InsertTarget["mode"], string, string, string]>([
  ["append", "## H\n\n- a\n\n## N", "- b", "## H\n\n- a\n- b\n\n## N"],
  ["append", "## H\n## N", "x", "## H\nx\n\n## N"],
  ["append", "## H", "- a", "## H\n- a\n"],
  ["append", "H\n--\nN\n--", "x", "H\n--\nx\n\nN\n--"],
  ["append", "## H\n- a\n### Done\n- z", "- b", "## H\n- a\n- b\n\n### Done\n- z"],
  ["append", "## H\n- a\n\n---\n## N", "- b", "## H\n- a\n- b\n\n---\n## N"],
  ["append", "## H\n---\n## N", "x", "## H\nx\n\n---\n## N"],
  ["append", "## H\n- a\n\n%% kanban:settings\n%%", "- b", "## H\n- a\n- b\n\n%% kanban:settings\n%%"],
  ["prepend", "## H\n\n- a", "- b", "## H\n\n- b\n- a"],
  ["prepend", "## H\ntext", "- b", "## H\n- b\n\ntext"],
])("%s under a heading in %j", (mode, text, content, expected) => {
  expect(insert(text, content, { mode, heading: "H" })).toBe(expected);
});

test.each<[InsertTarget["mode"], string, string, string]>([
  ["append", "a ^id\n\nb", "x", "a ^id\n\nx\n\nb"],
  ["append", "- a ^id\n\t- b\n- c", "- x", "- a ^id\n\t- b\n- x\n- c"],
  ["append", "- a\n\t- b ^id\n\t- c", "- x", "- a\n\t- b ^id\n\t- x\n\t- c"],
  ["append", "> - a ^id\n> - b", "x", "> - a ^id\n>\n> x\n>\n> - b"],
  ["prepend", "-\n\t- a ^id", "x", "-\n\tx\n\n\t- a ^id"],
  ["prepend", "> [!todo]\n> - a ^id", "- x", "> [!todo]\n> - x\n> - a ^id"],
  ["prepend", "|a|\n|-|\n\n^id", "x", "x\n\n|a|\n|-|\n\n^id"],
])("%s at a block in %j", (mode, text, content, expected) => {
  expect(insert(text, content, { mode, blockId: "id" })).toBe(expected);
});

test("what cannot be done is refused", () => {
  expect(() => insert("a", " \n", { mode: "append" })).toThrow(/content is empty/);
  expect(() => insert("# a ^b", "x", { mode: "append", heading: "a", blockId: "b" })).toThrow(/not both/);
  expect(() => insert("---\ntext\n", "---", { mode: "append" })).toThrow(/turn its text into properties/);
});

describe("in any note", () => {
  const insertion = fc
    .record({
      text: messyNote,
      content: fc.constantFrom("NEW", "- [?] NEW", "> NEW", "NEW\n\n***", "NEW\n```\nopen", "***\n\nNEW"),
      mode: fc.constantFrom("append", "prepend"),
      pick: fc.nat(),
    })
    .map(({ text, content, mode, pick }) => {
      const note = parseNote(text);
      const ids = note.blocks.map((block) => block.id);
      const targets: InsertTarget[] = [
        { mode },
        ...note.headings.filter((h) => /^[ABC]$/.test(h.text)).map((h) => ({ mode, heading: `${h.text}[1]` })),
        ...ids.filter((id) => ids.indexOf(id) === ids.lastIndexOf(id)).map((blockId) => ({ mode, blockId })),
      ];
      return { note, content, target: targets[pick % targets.length] as InsertTarget };
    });

  test("an insertion changes no other byte, and reports its line", () => {
    fc.assert(
      fc.property(insertion, ({ note, content, target }) => {
        const { text, line } = insertText(note, content, target);
        let same = 0;
        while (same < note.text.length && text[same] === note.text[same]) same++;
        expect(text.endsWith(note.text.slice(same))).toBe(true);
        expect(lineText(parseNote(text), line).endsWith(content.split("\n")[0] as string)).toBe(true);
        expect(text).not.toMatch(note.text.includes("\r\n") ? /(?<!\r)\n/ : /\r/);
        if (target.mode === "append" && Object.keys(target).length === 1) {
          expect([same, text.at(-1)]).toEqual([note.text.length, "\n"]);
        }
      }),
      RUNS,
    );
  });

  test("the note's properties and headings survive, and a new task is a task", () => {
    const outline = (note: ParsedNote) => [note.properties, note.headings.map((heading) => heading.text)];
    fc.assert(
      fc.property(insertion, ({ note, content, target }) => {
        // An indented line after a new list item becomes its child, whatever blank lines part them.
        fc.pre(!content.startsWith("-") || !/^\ufeff?[ \t]+\S/m.test(note.text));
        const { text, line } = insertText(note, content, target);
        const after = parseNote(text);
        expect(outline(after)).toEqual(outline(note));
        const newTasks = after.listItems.filter((item) => item.checkbox === "?");
        expect(newTasks.map((item) => item.line)).toEqual(content.startsWith("-") ? [line] : []);
        const oldTasks = after.listItems.filter((item) => item.checkbox && item.checkbox !== "?");
        expect(oldTasks.length).toBeGreaterThanOrEqual(note.listItems.filter((item) => item.checkbox).length);
      }),
      RUNS,
    );
  });
});
