import fc from "fast-check";
import { describe, expect, test } from "vitest";
import { VaultError } from "../../../src/vault/errors.js";
import { type Edit, editText } from "../../../src/vault/note/edit.js";
import { parseNote } from "../../../src/vault/note/parse.js";
import { refusal } from "../tasks/support.js";
import { messyNote, RUNS } from "./arbitraries.js";

type Case = [name: string, text: string, edit: Edit, expected: string];

const gives = (cases: Case[]) =>
  test.each(cases)("%s", (_, text, edit, expected) => expect(editText(text, [edit]).text).toBe(expected));
const regex = (find: string, replace: string): Edit => ({ find, replace, useRegex: true, all: true });

describe("find", () => {
  gives([
    ["keeps dollar signs", "a X b", { find: "X", replace: "$$n$$ $& $1" }, "a $$n$$ $& $1 b"],
    ["keeps the BOM", "\ufeffa", { find: "\ufeffa", replace: "\ufeffb" }, "\ufeffb"],
    ["matches and adopts CRLF", "a\r\nb\r\nc\r\n", { find: "b\nc", replace: "x\ny" }, "a\r\nx\r\ny\r\n"],
    ["matches NFD", "e\u0301 Cafe\u0301 e\u0301", { find: "Caf\u00e9", replace: "Bar" }, "e\u0301 Bar e\u0301"],
    ["matches NFC", "\u00e9 한글", { find: "한글".normalize("NFD"), replace: "x" }, "\u00e9 x"],
    ["tells e from é", "e\u0301 e", { find: "e", replace: "x" }, "e\u0301 x"],
    ["replaces all", "aaaaa", { find: "aa", replace: "b", all: true }, "bba"],
    ["looks under a heading", "# x\nx\n# B\nx\n", { find: "x", heading: "x", replace: "y" }, "# x\ny\n# B\nx\n"],
    ["renames a heading", "# A\nb\n# B\nA\n", { find: "A", heading: "A", replace: "C" }, "# C\nb\n# B\nA\n"],
    ["looks in a block", "x\n\nx ^a\n", { find: "x", blockId: "a", replace: "y" }, "x\n\ny ^a\n"],
    ["uses groups", "a=1\r\nb=2\r\n", regex("^(\\w)=(?<n>\\d)$", "$<n>:$1"), "1:a\r\n2:b\r\n"],
    ["keeps what is no group", "a", regex("(a)", "$$ $5 $10 $& $'"), "$$ $5 a0 a $'"],
    ["matches empty text", "\ufeffa\r\nb", regex("^", "> "), "\ufeff> a\r\n> b"],
  ]);

  test("applies edits in order and counts them", () => {
    expect(editText("a a", [regex("a", "b"), { find: "b b", replace: "c" }])).toEqual({ text: "c", replacements: 3 });
  });

  test("names the edit that failed", () => {
    expect(refusal(() => editText("a\nb\n", [regex("a", "b"), { find: "b", replace: "" }]))).toMatch(
      /^ambiguous: Edit 2 of 2 failed, so nothing was changed\. find matches 2 times, at lines 1, 2\./,
    );
  });
});

describe("heading", () => {
  const under = (replace: string): Edit => ({ heading: "A", replace });
  gives([
    ["keeps the spacing", "# A\n\nold\n## Sub\nold\n\n\n# B\n", under("\nnew\n"), "# A\n\nnew\n\n\n# B\n"],
    ["drops a repeated heading", "## A\r\nold\r\n", under("## a\n\nnew\nmore"), "## A\r\nnew\r\nmore\r\n"],
    ["keeps a subheading of that name", "# A\n## A\nold", { heading: "# A", replace: "## A\nnew" }, "# A\n## A\nnew"],
    ["fills an empty section", "# A\n\n# B\n", under("new"), "# A\nnew\n\n# B\n"],
    ["fills the last line's section", "# A", under("new"), "# A\nnew"],
    ["empties a section", "# A\n\nold\n\n# B\n", under(""), "# A\n\n# B\n"],
    ["keeps underlines", "A\n===\nold\nB\n===\n", under("new"), "A\n===\nnew\nB\n===\n"],
  ]);
});

describe("blockId", () => {
  const block = (replace: string): Edit => ({ blockId: "a", replace });
  gives([
    ["keeps a paragraph's id", "old\nold ^a\n\nb\n", block("new"), "new ^a\n\nb\n"],
    ["does not double the id", "old ^a\n", block("new ^a\n"), "new ^a\n"],
    ["keeps an item an item", "- p\n\t- [ ] old ^a\n- q\n", block("new"), "- p\n\t- [ ] new ^a\n- q\n"],
    ["takes a new checkbox", "- [ ] old ^a\n", block("[x] new"), "- [x] new ^a\n"],
    ["indents an item", "- p\n\t- old ^a\n\t\t- c\n", block("- new\n\t- d"), "- p\n\t- new ^a\n\t\t- d\n"],
    ["keeps an id on its own line", "> old\r\n\r\n^a\r\n", block("> new\n> too"), "> new\r\n> too\r\n\r\n^a\r\n"],
    ["moves the id after a quote", "old ^a\n\nb", block("> new"), "> new\n\n^a\n\nb"],
  ]);
});

describe("addBlockId", () => {
  const id: Edit = { find: "x", addBlockId: "^id" };
  gives([
    ["ends a paragraph", "x\nmore\n\nb", id, "x\nmore ^id\n\nb"],
    ["ends an item's own text", "- x\n  more\n  - child\n", id, "- x\n  more ^id\n  - child\n"],
    ["ends an item in a callout", "> [!note]\n> - x\n> - y\n", id, "> [!note]\n> - x ^id\n> - y\n"],
    ["follows a table", "| x |\r\n|---|\r\n# B", id, "| x |\r\n|---|\r\n\r\n^id\r\n\r\n# B"],
    ["follows a fence", "```\nx\n```\n", id, "```\nx\n```\n\n^id\n"],
    ["goes with a replacement", "a x b\n", { ...id, replace: "y\nz" }, "a y\nz b ^id\n"],
  ]);
});

describe("refusals", () => {
  test.each<[string, Edit, RegExp]>([
    ["a", { replace: "b" }, /^invalid_input.*find, heading or blockId/],
    ["a", { find: "a" }, /^invalid_input.*Give replace/],
    ["a", { find: "", replace: "b" }, /^invalid_input.*find is empty/],
    ["# A", { heading: "A", blockId: "a", replace: "b" }, /^invalid_input.*not both/],
    ["# A", { heading: "A", replace: "b", all: true }, /^invalid_input.*apply to find/],
    ["# A", { heading: "A", addBlockId: "b" }, /^invalid_input.*needs find/],
    ["a", { find: "a", all: true, addBlockId: "b" }, /^invalid_input.*one block/],
    ["aaa", { find: "aa", replace: "b" }, /^ambiguous.*2 times, at line 1\./],
    ["\u00e9\ne\u0301", { find: "\u00e9", replace: "b" }, /^ambiguous.*lines 1, 2/],
    ["a\nFeed  the hens\n", { find: "feed the hens", replace: "" }, /^not_found.*line 2: "Feed {2}the hens"/],
    ["one\nit’s two\n", { find: "one\nit's two", replace: "" }, /^not_found.*line 2: "it’s two"/],
    ["# A\n# B\nx", { find: "x", heading: "A", replace: "" }, /^not_found.*that part of the note/],
    ["# A\n# A\n", { heading: "A", replace: "" }, /^ambiguous.*line 1.*line 2/],
    ["# A\n# B\n", { heading: "A", replace: "```" }, /^invalid_input.*Close it/],
    ["a ^a", { blockId: "a", replace: "" }, /^invalid_input.*cannot keep its id/],
    ["- b\n\n^a\n---", { blockId: "a", replace: "    c" }, /^invalid_input.*join the text/],
    ["a", regex("(", ""), /^invalid_input.*JavaScript's syntax/],
    ["a", regex("a", "$<name>"), /^invalid_input.*no group/],
    ["🌱", regex("^.", ""), /^invalid_input.*part of a character/],
    ["a", { find: "a", addBlockId: "no way" }, /^invalid_input.*Latin letters/],
    ["x\n\nb ^ID", { find: "x", addBlockId: "id" }, /^conflict.*line 3/],
    ["x ^old", { find: "x", addBlockId: "id" }, /^conflict.*"old"/],
    ["x\n\ny", { find: "x\n\ny", addBlockId: "id" }, /^invalid_input.*several blocks/],
    ["---\nk: x\n---\n", { find: "x", addBlockId: "id" }, /^invalid_input.*takes no block id/],
    ["```\nx", { find: "x", addBlockId: "id" }, /^invalid_input.*would not read/],
  ])("%j with %j", (text, edit, expected) => {
    expect(refusal(() => editText(text, [edit]))).toMatch(expected);
  });

  test("a pattern that backtracks", () => {
    expect(refusal(() => editText(`${"a".repeat(99)}!`, [regex("^(a+)+$", "")]))).toMatch(/too long.*with a heading/);
  });

  test("a result past the size of a note", () => {
    const text = "a".repeat(50_000);
    for (const edit of [{ find: "a", replace: text, all: true }, regex("(a+)", "$1".repeat(50_000))]) {
      expect(refusal(() => editText(text, [edit]))).toMatch(/^too_large.*10 MB/);
    }
  });
});

describe("no byte outside the target changes", () => {
  const content = messyNote.map((text) => text.slice(0, 30).replace(/\p{Surrogate}/u, ""));

  /** The edited text, having checked what lies outside the target. Undefined if the edit was refused. */
  function editWithin(text: string, edit: Edit, start: number, end: number): string | undefined {
    try {
      const edited = editText(text, [edit]).text;
      const rest = text.slice(end);
      expect([edited.slice(0, start), edited.slice(edited.length - rest.length)]).toEqual([text.slice(0, start), rest]);
      return edited;
    } catch (error) {
      if (error instanceof VaultError) return undefined;
      throw error;
    }
  }

  test("of find", () => {
    fc.assert(
      fc.property(messyNote, messyNote, (above, below) => {
        const [start, end] = [`${above}e\u0301 `, ` e\u0301${below}`];
        const edited = editText(`${start}zo\u0308\r\nz${end}`, [{ find: "z\u00f6\nz", replace: "$&" }]);
        expect(edited.text).toBe(`${start}$&${end}`);
      }),
      RUNS,
    );
  });

  test("of a heading", () => {
    fc.assert(
      fc.property(messyNote, content, (text, replace) => {
        const [heading] = parseNote(text).headings;
        if (heading) editWithin(text, { heading: `${heading.text}[1]`, replace }, heading.start + 1, heading.end);
      }),
      RUNS,
    );
  });

  test("of a block, which keeps its id", () => {
    fc.assert(
      fc.property(messyNote, content, (text, replace) => {
        const [block] = parseNote(text).blocks;
        const edited = block && editWithin(text, { blockId: block.id, replace }, block.start, block.end);
        if (edited !== undefined) expect(parseNote(edited).blocks.map(({ id }) => id)).toContain(block?.id);
      }),
      RUNS,
    );
  });
});
