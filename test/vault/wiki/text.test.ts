import fc from "fast-check";
import { expect, test } from "vitest";
import { addedActiveText } from "../../../src/vault/active-text/added.js";
import { findLinks } from "../../../src/vault/note/links.js";
import { parseNote } from "../../../src/vault/note/parse.js";
import { withBookkeeping, withEntries } from "../../../src/vault/wiki/index-add.js";
import { entryFor, parseIndex } from "../../../src/vault/wiki/index-entries.js";
import { pageOf } from "../../../src/vault/wiki/page.js";
import { asciiSlugOf, slugOf } from "../../../src/vault/wiki/slug.js";
import { linkTo, literal } from "../../../src/vault/wiki/text.js";
import { ACTIVE } from "../active-text/samples.js";

const RUNS = { seed: 7, numRuns: 500 };
const textOf = (...pieces: string[]) =>
  fc.array(fc.constantFrom(...pieces), { maxLength: 14 }).map((all) => all.join(""));
const SYNTAX = [
  "a",
  " ",
  "\n",
  "[",
  "]",
  "[[",
  "]]",
  "(",
  ")",
  "|",
  "#",
  "^",
  "`",
  "%",
  "$",
  "\\",
  "<",
  "<!--",
  "!",
  "*",
  "/",
];

test.each([
  ["As We May Think!", "as-we-may-think", "as-we-may-think"],
  ["Gödel’s ﬁrst_theorem", "godel-s-first-theorem", "godel-s-first-theorem"],
  ["Straße", "straße", "stra-e"],
  ["Война и мир: новый", "война-и-мир-новый", ""],
  ["ガイド ＧＰＴ", "ガイド-gpt", "gpt"],
  ["हिन्दी", "हिन्दी", ""],
  ["한글".normalize("NFD"), "한글", ""],
  ["C++ and C#, a+b", "c-plus-plus-and-c-sharp-a-b", "c-and-c-a-b"],
  ["CON", "con-page", "con"],
])("%s is filed as %s", (title, slug, ascii) => expect([slugOf(title), asciiSlugOf(title)]).toEqual([slug, ascii]));

test("any title gets a short file name that links can hold", () => {
  expect(slugOf("🌱")).not.toBe(slugOf("🌲"));
  fc.assert(
    fc.property(fc.string({ unit: "binary", maxLength: 300, size: "max" }), (title) => {
      expect(slugOf(title)).toMatch(/^[\p{L}\p{N}][\p{L}\p{N}\p{M}-]{0,79}$/u);
      expect(Buffer.byteLength(slugOf(title))).toBeLessThanOrEqual(200);
    }),
    RUNS,
  );
});

test("whatever the path, title and summary, an entry holds one link and nothing else", () => {
  const name = textOf(...SYNTAX.filter((piece) => !/[\n\\/]/.test(piece)));
  fc.assert(
    fc.property(name, textOf(...SYNTAX), textOf(...SYNTAX), (name, title, summary) => {
      const path = `wiki/${name}.md`;
      const note = parseNote(`- ${linkTo(path, `t${title}`)} — ${literal(summary)}\n- [[next]] $ \` %%\n`);
      expect(findLinks(note).map((link) => link.path)).toEqual([path, "next"]);
      expect([note.tags, note.blocks, note.listItems.length]).toEqual([[], [], 2]);
    }),
    RUNS,
  );
});

test("adding an entry to any index lists the page and keeps every line", () => {
  const lines = [
    "## Concepts\n",
    "### Sub\n",
    "# Concepts\n",
    "- [[b]]\n",
    "* [[z]] x\n",
    "  - under\n",
    "text\n",
    "\n",
    "```\n",
    "> q\n",
    "---\n",
    "1. [[n]]",
  ];
  fc.assert(
    fc.property(textOf(...lines), (body) => {
      const text = `# Index\n${body}`;
      const added = withEntries(parseIndex(text), "Concepts", [pageOf("m.md", {})]);
      const after = parseIndex(withBookkeeping(parseIndex(added), "Concepts", { includeCounts: undefined }));
      expect(after.links.filter(({ path }) => path === "m.md")).toHaveLength(1);
      const rest = after.text.split("\n").values();
      for (const line of text.split("\n").filter(Boolean)) {
        let next = rest.next();
        while (!next.done && next.value !== line) next = rest.next();
        expect(next.value).toBe(line);
      }
    }),
    RUNS,
  );
});

test("no title or summary runs in the index, nor keeps a caller with write scope from listing the other pages", async () => {
  for (const text of [...Object.values(ACTIVE).flat(), "<%+ 1 %>", "&lt;%+ 1 %>"]) {
    const entry = entryFor(pageOf("a.md", { title: text, summary: `${text} .` }));
    expect(await addedActiveText("", entry, async () => undefined), entry).toBeUndefined();
  }
});
