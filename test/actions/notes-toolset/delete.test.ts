import { expect, test } from "vitest";
import { ON_DISK } from "../../support/stores.js";
import { canvas, tree, withNotes } from "./support.js";

test("each deleted copy is in the trash, out of search, and can be brought back", async () => {
  const { vault, ok, found } = await withNotes({ "Tmp.md": "zebra one" });
  await ok("delete_note", { filePath: "Tmp" });
  await ok("create_note", { filePath: "Tmp", content: "zebra two" });
  const { writeId } = (await ok("delete_note", { filePath: "Tmp" })).data;
  expect(tree(vault)).toEqual({ ".trash/Tmp.md": "zebra one", ".trash/Tmp 1.md": "zebra two" });
  expect(await found("zebra")).toEqual([]);
  await ok("undo_write", { writeId });
  expect([vault.read("Tmp.md"), await found("zebra")]).toEqual(["zebra two", ["Tmp.md"]]);
});

test("it counts the links that now dangle, and those that lead to a namesake", async () => {
  const files = { "p.png": "", "A/p.png": "", "N.md": "![[p.png]] ![[/p.png]] ![[A/p.png]] `[[p.png]]`" };
  const { vault, ok } = await withNotes({ ...files, "M.canvas": canvas({ file: "p.png" }) });
  const { data } = await ok("delete_note", { filePath: "p.png" });
  expect(data).toMatchObject({ brokenLinks: 2, divertedLinks: 1, linkedFrom: ["M.canvas", "N.md"] });
  expect(vault.read("N.md")).toBe(files["N.md"]);
});

test("a folder goes only when named as one, and a note only at the given revision", async () => {
  const { vault, ok, refused, found } = await withNotes({ "F/A.md": "zebra [[B]]", "F/S/B.md": "", "N.md": "[[A]]" });
  expect(await refused("invalid_input", "delete_note", { filePath: "F" })).toContain("give F/.");
  await refused("conflict", "delete_note", { filePath: "N", revision: "old" });
  const { data } = await ok("delete_note", { filePath: "F/" });
  expect(data).toMatchObject({ filePath: "F/", files: 2, brokenLinks: 1, linkedFrom: ["N.md"] });
  expect([Object.keys(tree(vault)), await found("zebra")]).toEqual([[".trash/F/A.md", ".trash/F/S/B.md", "N.md"], []]);
  await ok("undo_write", { writeId: data.writeId });
  expect(await found("zebra")).toEqual(["F/A.md"]);
});

test("a hidden folder stays when the folder around it is deleted", async () => {
  const files = { "F/A.md": "1", "F/S/B.md": "2", "F/S/Secret/A.md": "3" };
  const { vault, ok } = await withNotes(files, { VAULTGATE_HIDDEN_FOLDERS: "F/S/Secret" });
  const { data } = await ok("delete_note", { filePath: "F/" });
  const trashed = ON_DISK
    ? { ".trash/A.md": "1", ".trash/B.md": "2" }
    : { ".trash/F/A.md": "1", ".trash/F/S/B.md": "2" };
  expect([data.files, tree(vault)]).toEqual([2, { ...trashed, "F/S/Secret/A.md": "3" }]);
  await ok("undo_write", { writeId: data.writeId });
  expect(tree(vault)).toEqual({ ...files, ...(ON_DISK && { ".trash": null }) });
});
