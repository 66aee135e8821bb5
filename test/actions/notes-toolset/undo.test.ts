import { expect, test } from "vitest";
import { diskTest, ON_DISK } from "../../support/stores.js";
import { tree, withNotes } from "./support.js";

const onLinux = test.runIf(process.platform === "linux");
const NO_TRASH = ON_DISK ? { ".trash": null } : {};

onLinux.each([
  ["a colon", "Talks: 2031/Agenda: May.md"],
  ["a twin in another case", "oak.md"],
  ["a twin in another Unicode form", "Cafe\u0301.md"],
  ["a folder named ~", "~/A.md"],
])("a note with %s comes back from a move and from the trash", async (_, path) => {
  const files = { [path]: "ours", "Oak.md": "twin", "Caf\u00e9.md": "twin" };
  const { vault, ok } = await withNotes(files);
  for (const [action, input] of [
    ["delete_note", { filePath: path }],
    ["move_note", { from: path, to: "Elm" }],
    ["move_note", { from: path, to: "Archive/" }],
  ] as const) {
    const { writeId } = (await ok(action, input)).data;
    expect(vault.has(path)).toBe(false);
    await ok("undo_write", { writeId });
    expect(tree(vault)).toEqual({ ...files, ...NO_TRASH });
  }
});

onLinux("a folder that went in pieces comes back beside its twin, not into it", async () => {
  const files = { "docs/A.md": "ours", "Docs/B.md": "twin", "Docs/Secret/S.md": "" };
  const { vault, ok } = await withNotes(files, { VAULTGATE_HIDDEN_FOLDERS: "Docs/Secret" });
  await ok("undo_write", { writeId: (await ok("delete_note", { filePath: "docs/" })).data.writeId });
  expect(tree(vault)).toEqual({ ...files, ...NO_TRASH });
});

test("an undo out of order does not move the note that has taken the name since", async () => {
  const { vault, ok, refused } = await withNotes({ "A.md": "a", "D.md": "d" });
  const move = async (from: string, to: string) => ({ writeId: (await ok("move_note", { from, to })).data.writeId });
  const [first, second, third] = [await move("A", "B"), await move("B", "C"), await move("D", "B")];
  expect(await refused("conflict", "undo_write", first)).toContain("B.md has since been moved");
  expect(tree(vault)).toEqual({ "B.md": "d", "C.md": "a" });
  vault.write("C.md", "a, edited");
  for (const write of [third, second, first]) await ok("undo_write", write);
  expect(tree(vault)).toEqual({ "A.md": "a, edited", "D.md": "d" });
});

test("the name of a deleted note may be as long as the disk allows, and taken in the trash", async () => {
  const filePath = `${"é".repeat(126)}.md`;
  const { vault, ok } = await withNotes({ [filePath]: "new", [`.trash/${filePath}`]: "old" });
  const { writeId } = (await ok("delete_note", { filePath })).data;
  expect(Object.values(tree(vault)).sort()).toEqual(["new", "old"]);
  await ok("undo_write", { writeId });
  expect(vault.read(filePath)).toBe("new");
});

diskTest("a new folder that a dot-file keeps is not reported as undone", async () => {
  const { vault, ok, refused } = await withNotes({});
  const { writeId } = (await ok("create_note", { filePath: "Box/" })).data;
  vault.write("Box/.DS_Store", "x");
  expect(await refused("conflict", "undo_write", { writeId })).toContain("Box has changed");
});
