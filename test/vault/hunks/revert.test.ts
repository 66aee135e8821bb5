import { describe, expect, test } from "vitest";
import { revertHunks } from "../../../src/vault/hunks/revert.js";
import { numbered, stored, undo } from "./support.js";

const paragraph = (opening: string, bird: string, closing: string) =>
  `${opening} the gate stood open all night, and so the ${bird} wandered down to the river and back ${closing}.\n`;
const WEEKLY = "- [ ] water 🔁 every week 📅 2027-01-08\n";
const RECURRED = "- [ ] water 🔁 every week 📅 2027-01-15\n- [x] water 🔁 every week 📅 2027-01-08 ✅ 2027-01-08\n";

describe("undo keeps later edits", () => {
  test.each([
    ["above and below", "a\nb\n", "a\nx\nb\n", "top\na\nx\nb\nend\n", "top\na\nb\nend\n"],
    ["to both neighbours", "a\nb\n", "a\nx\nb\n", "a!\nx\nb!\n", "a!\nb!\n"],
    ["on new lines either side", "a\nb\n", "a\nx\nb\n", "a\nup\nx\ndown\nb\n", "a\nup\ndown\nb\n"],
    ["appended after ours", "a\n", "a\nx\n", "a\nx\ny\n", "a\ny\n"],
    ["that append the same again", "a\n", "a\nx\n", "a\nx\ny\nx\n", "a\ny\nx\n"],
    ["that repeat ours beside it", "a\nb\n", "a\nx\nb\n", "a\nx\nx\nb\n", "a\nx\nb\n"],
    ["when ours has an older twin", "x\na\n", "x\na\nx\n", "top\nx\na\nx\ny\n", "top\nx\na\ny\n"],
    ["that delete the twin", "x\na\nb\n", "x\na\nx\nb\n", "a\nx\nb\n", "a\nb\n"],
    ["after a final newline that we added", "one", "one\ntwo\n", "one\ntwo\nthree\n", "one\nthree\n"],
    ["to the line that we ended", "one", "one\n\ntwo\n", "One!\n\ntwo\n", "One!"],
    ["that need our blank line", "one", "one\n\n- a\n", "one\n\n- a\n- b\n", "one\n\n- b\n"],
    ["that have their own blank line", "one\n", "one\n\ntwo\n", "one\n\ntwo\n\nthree\n", "one\n\nthree\n"],
    ["that join our list", "p\n\n# B\n", "p\n\n- a\n\n# B\n", "p\n\n- a\n- b\n\n# B\n", "p\n\n- b\n\n# B\n"],
    ["prepended after a BOM", "\ufeffp\n", "\ufeff- a\n\np\n", "\ufeff- b\n- a\n\np\n", "\ufeff- b\n\np\n"],
    ["around a deletion", "a\ngone\nb\n", "a\nb\n", "top\na!\nb\n", "top\na!\ngone\nb\n"],
    ["after a deleted last line", "a\ngone\n", "a\n", "a\nnew\n", "a\ngone\nnew\n"],
    ["that convert to CRLF", "a\nold\nb\n", "a\nb\nx\n", "a\r\nb\r\nx\r\n", "a\r\nold\r\nb\r\n"],
    ["that convert to LF", "\ufeffa\r\nold\r\nb\r\n", "\ufeffa\r\nb\r\n", "a\nb\n", "a\nold\nb\n"],
    ["in mixed line endings", "a\r\nold\nb\r\n", "a\r\nb\r\n", "a\r\nb\r\nc\n", "a\r\nold\nb\r\nc\n"],
    ["that drop the final newline", "a\n", "a\nx\n", "a\nx", "a"],
    ["beside a ticked task", "a\n- [ ] t\nb\n", "a\n- [x] t ✅\nb\n", "a!\n- [x] t ✅\nb!\n", "a!\n- [ ] t\nb!\n"],
    ["around a recurrence", `a\n${WEEKLY}`, `a\n${RECURRED}`, `a!\n${RECURRED}b\n`, `a!\n${WEEKLY}b\n`],
    [
      "between the two ends of a move",
      "# A\n- t\n- u\n# B\n- v",
      "# A\n- u\n# B\n- v\n- t",
      "# A\n- u\n- new\n# B\n- v!\n- t",
      "# A\n- t\n- u\n- new\n# B\n- v!",
    ],
    [
      "in their section, when a task moved up past one heading",
      "# A\n# B\n- t\n  - c\nend\n",
      "# A\n- t\n  - c\n# B\nend\n",
      "# A\n- t\n  - c\n- new\n# B\nend\n",
      "# A\n- new\n# B\n- t\n  - c\nend\n",
    ],
    [
      "in their section, when a task moved down past one heading",
      "# A\n- t\n  - c\n# B\n",
      "# A\n# B\n- t\n  - c\n",
      "# A\n# B\n- new\n- t\n  - c\n",
      "# A\n- t\n  - c\n# B\n- new\n",
    ],
    ["around an overwrite", "old\n\ntext\n", "new\n\nwords\n", "top\nnew\n\nwords\nend\n", "top\nold\n\ntext\nend\n"],
    [
      "in the same paragraph",
      paragraph("Alas", "hens", "again"),
      paragraph("Alas", "geese", "again"),
      paragraph("On Monday", "geese", "twice"),
      paragraph("On Monday", "hens", "twice"),
    ],
    [
      "between two changes in a paragraph",
      paragraph("Alas", "hens", "again"),
      paragraph("Sadly", "hens", "twice"),
      paragraph("Sadly", "geese", "twice"),
      paragraph("Alas", "geese", "again"),
    ],
  ])("%s", (_, before, after, current, expected) => {
    expect(undo(before, after, current)).toBe(expected);
  });
});

describe("undo refuses", () => {
  test.each([
    ["a rewritten note", "one", "one\n\ntwo\n", "rewritten\n"],
    ["text typed onto our line", "a\n", "a\nx\n", "a\nx and more\n"],
    ["text typed before our line", "a\n", "a\nx\n", "a\nmore x\n"],
    ["text typed onto an unended line", "a", "a\nx", "a\nxy"],
    ["text typed onto our word", "the cat sat\n", "the dog sat\n", "the dogs sat\n"],
    ["a line put among ours", "a\n", "a\nx\ny\n", "a\nx\nmine\ny\n"],
    ["ours deleted, with a twin elsewhere", "x\na\n", "x\na\nx\n", "x\na\n"],
    ["ours deleted, with a twin beside it", "a\nx\nb\n", "a\nx\nx\nb\n", "a\nx\nb\n"],
    ["a twin that has slid into our place", "a\nx\nb\nc\n", "a\nx\nb\nx\nc\n", "a\nx\nc\n"],
    ["ours deleted, and written elsewhere", "# A\n# B\n", "# A\nx\n# B\n", "# A\n# B\nx\n"],
    ["ours ticked, and written again", "a\n", "a\n- [ ] milk\n", "a\n- [x] milk\n- [ ] milk\n"],
    ["another ticked task in our task's place", "a\n- [ ] t\n- [x] u\n", "a\n- [x] t\n- [x] u\n", "a\n- [x] u\n"],
    ["a deletion whose neighbours have gone", "a\ngone\nb\n", "a\nb\n", "c\nd\n"],
    ["a deletion whose gap has been filled", "a\ngone\nb\n", "a\nb\n", "a\nnew\nb\n"],
    ["a deletion that has been typed again", "a\ngone\n", "a\n", "a\ngone\n"],
    ["a changed next occurrence", WEEKLY, RECURRED, RECURRED.replace("[ ]", "[/]")],
    ["a changed overwrite", "old\n\ntext\n", "new\n\nwords\n", "new\n\nmy words\n"],
  ])("%s", (_, before, after, current) => {
    expect(undo(before, after, current)).toBeUndefined();
  });

  test("a note that is said to be unchanged and is not", () => {
    expect(revertHunks("a\ny\n", stored("a\n", "a\nx\n"), { unchanged: true })).toBeUndefined();
  });
});

describe("what is stored", () => {
  const large = numbered(100_000);
  const oneLine = large.replaceAll("\n", " ");

  test("is a format that later releases read", () => {
    expect(stored("a\nb\nc\nd\ne\n", "a\nb\nc\nd\nx\ne\n")).toEqual([
      {
        offset: 2,
        line: 2,
        changes: [
          { above: "b\nc\nd\n", removed: "", added: "x\n", landmarks: { above: "\nd\n", below: "\ne\n", twins: 0 } },
        ],
        below: "e\n",
      },
    ]);
  });

  test.each([
    ["an append", large, `${large}more\n`, 300],
    ["the first and last lines", `a\n${large}b\n`, `c\n${large}d\n`, 600],
    ["both ends of identical lines", `a\n${"x\n".repeat(99_999)}b\n`, `c\nc\n${"x\n".repeat(99_999)}d\n`, 600],
    ["scattered changes", large, large.replaceAll("0000\n", "0000!\n"), 4000],
    ["both ends of one long line", `a ${oneLine}b`, `c ${oneLine}d`, 9000],
  ])("is small for %s in a large note", (_, before, after, most) => {
    expect(JSON.stringify(stored(before, after)).length).toBeLessThan(most);
    expect(undo(before, after, after) === before).toBe(true);
  });

  test("is one coarse change when nothing is alike", () => {
    const other = numbered(100_000, "row");
    expect(stored(large, other).map(({ changes }) => changes.length)).toEqual([1]);
    expect(undo(large, other, `${other}mine\n`) === `${large}mine\n`).toBe(true);
  });
});
