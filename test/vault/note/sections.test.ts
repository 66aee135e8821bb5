import { expect, test } from "vitest";
import { parseNote } from "../../../src/vault/note/parse.js";
import { findBlock, findHeading } from "../../../src/vault/note/sections.js";

const farm = parseNote(
  [
    "# Farm",
    "## Hens",
    "### Feed",
    "## hens",
    "## Cafe\u0301",
    "# Shed",
    "## Feed",
    "## C# notes",
    "## ✅ **Jobs**:",
  ].join("\n"),
);

test.each<[string, number]>([
  ["Hens", 1],
  ["hens", 3],
  [" ## Hens ", 1],
  ["#### Shed", 5],
  ["Farm#Hens", 1],
  ["#farm#feed", 2],
  ["Shed#Feed", 6],
  ["### Feed", 2],
  ["CAF\u00c9", 4],
  ["C# notes", 7],
  ["jobs", 8],
])("%j is the heading on line %i", (query, line) => {
  expect(findHeading(farm, query).line).toBe(line);
});

test("a miss lists the real headings, up to a limit", () => {
  expect(() => findHeading(parseNote("# Farm\n## Hens\nx"), "Hen")).toThrow(
    expect.objectContaining({
      code: "not_found",
      message: 'The note has no heading "Hen". Use one of: "# Farm", "## Hens".',
    }),
  );
  expect(() => findHeading(parseNote("# A\n".repeat(100)), "B")).toThrow(/"# A" and 70 more\.$/);
  expect(() => findHeading(farm, "Shed#Hens")).toThrow(/no heading/);
});

test("a repeated heading is refused with choices that work", () => {
  const note = parseNote("# Day\n## Log\n## Log\n## Log[2]\n## Log 1");
  expect(() => findHeading(note, "Log")).toThrow(
    expect.objectContaining({
      code: "ambiguous",
      message: '2 headings match "Log". Use one of: "Log[1]" (line 2, under "Day"), "Log[02]" (line 3, under "Day").',
    }),
  );
  expect(["Log[1]", "Log[02]", "Log[2]"].map((query) => findHeading(note, query).line)).toEqual([1, 2, 3]);
});

test("blocks are found with or without the caret", () => {
  const note = parseNote("a ^one\n\nb ^two\n\nc ^two");
  expect(["one", "^one", "#^ONE"].map((id) => findBlock(note, id).line)).toEqual([0, 0, 0]);
  expect(() => findBlock(note, "two")).toThrow(/lines 3, 5 share/);
  expect(() => findBlock(note, "six")).toThrow(/Use one of: "one"/);
});
