import fc from "fast-check";
import { expect, test } from "vitest";
import { VaultError } from "../../../src/vault/errors.js";
import { editText } from "../../../src/vault/note/edit.js";
import { parseNote } from "../../../src/vault/note/parse.js";
import { findSlides } from "../../../src/vault/note/slides.js";
import { messyNote, RUNS } from "./arbitraries.js";

const slidesOf = (text: string) => findSlides(parseNote(text)).map(({ start, end }) => text.slice(start, end));
const replaced = (text: string, slide: number, replace: string) => editText(text, [{ slide, replace }]).text;

test.each([
  ["rulers of each kind", "---\nmarp: true\n---\n\na\n\n---\nb\n***\n\n_ _ _\nc\n", ["a", "b", "", "c"]],
  ["an underline", "Title\n---\ntext\n", ["Title\n---\ntext"]],
  ["rulers in code, quotes and lists", "```\n---\n```\n> ---\n- a\n\n  ---", ["```\n---\n```\n> ---\n- a\n\n  ---"]],
  ["a ruler in speaker notes", "<!--\na\n\n---\n-->\n---\nb", ["<!--\na\n\n---\n-->", "b"]],
  ["a ruler in Obsidian's comment", "%%\n\n---\n\n%%", ["%%", "%%"]],
  ["a ruler under a link definition", "[a]: b.md\n---\nc", ["[a]: b.md", "c"]],
  ["headingDivider", "---\nheadingDivider: 2\n---\n<!-- x -->\n# A\n## B\n### C", ["<!-- x -->\n# A", "## B\n### C"]],
  ["a list of levels", "---\nheadingDivider: [2]\n---\n# A\n# B\n## C", ["# A\n# B", "## C"]],
  ["a ruler before a dividing heading", "---\nheadingDivider: 1\n---\n# A\n---\n# B", ["# A", "", "# B"]],
  ["a comment's directive", "# A\n# B <!-- headingDivider: 1 -->", ["# A", "# B <!-- headingDivider: 1 -->"]],
  ["a directive in code", "# A\n# `<!-- headingDivider: 1 -->`", ["# A\n# `<!-- headingDivider: 1 -->`"]],
])("a deck is divided as Marp divides it: %s", (_, text, slides) => {
  expect(slidesOf(text)).toEqual(slides);
});

test.each([
  ["its spacing stays", "a\n\n---\n\nb\n\n---\n\nc\n", 2, "\nx\n", "a\n\n---\n\nx\n\n---\n\nc\n"],
  ["the ruler does not become an underline", "# a\r\n---\r\nb", 1, "x", "x\r\n\r\n---\r\nb"],
  ["a blank slide is filled", "a\n\n---", 2, "x", "a\n\n---\nx\n"],
  ["rulers inside add slides", "a\n\n---\n\nb\n", 1, "---\nx\n\n---\n\ny\n\n---", "x\n\n---\n\ny\n\n---\n\nb\n"],
  ["the first is removed", "---\nmarp: true\n---\n\na\n\n---\n\nb\n", 1, "", "---\nmarp: true\n---\n\nb\n"],
  ["a middle one is removed", "a\n\n---\n\nb\n\n---\n\nc\n", 2, "", "a\n\n---\n\nc\n"],
  ["the last is removed", "a\n\n---\n\nb\n", 2, "", "a\n"],
])("a slide is replaced: %s", (_, before, slide, content, after) => {
  expect(replaced(before, slide, content)).toBe(after);
});

test("a replacement that would reach into other slides is refused", () => {
  const deck = "---\nheadingDivider: 1\n---\n# A\n\n# B\n\nx\n\n# C\n\nx\n";
  expect(() => replaced(deck, 2, "no heading")).toThrow("This deck divides at headings");
  expect(() => replaced(deck, 2, "# B\n```")).toThrow("leaves a code fence");
  expect(() => replaced(deck, 4, "x")).toThrow("There is no slide 4. Give a number from 1 to 3.");
  expect(editText(deck, [{ slide: 3, find: "x", replace: "y" }]).text).toBe(deck.replace(/x\n$/, "y\n"));
});

test("in any note, replacing a slide leaves the others and the properties as they were, or is refused", () => {
  let made = 0;
  const property = fc.property(
    messyNote,
    fc.nat(),
    fc.constantFrom("new", "# New", "<p>", ""),
    (text, pick, content) => {
      const slides = slidesOf(text);
      const index = pick % slides.length;
      let after: string;
      try {
        after = replaced(text, index + 1, content);
      } catch (error) {
        return expect(error).toBeInstanceOf(VaultError);
      }
      made++;
      expect(slidesOf(after)).toEqual(
        content || slides.length === 1 ? slides.with(index, content) : slides.toSpliced(index, 1),
      );
      expect(after.startsWith(text.slice(0, parseNote(text).bodyStart))).toBe(true);
    },
  );
  fc.assert(property, { ...RUNS, numRuns: 1000 });
  expect(made).toBeGreaterThan(950);
});

test("headingDivider counts anywhere in a long comment", () => {
  const others = "other: [a, b]\n".repeat(100);
  expect(findSlides(parseNote(`<!--\n${others}headingDivider: 1\n${others}-->\n\n# A\n\n# B\n`))).toHaveLength(2);
});
