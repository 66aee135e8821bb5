import { expect, test } from "vitest";
import { connected } from "../support/caller.js";

test("edits change only their targets, take replacement text as it is, and keep the note's dress", async () => {
  const head = '\ufeff---\r\n# keep\r\nat: 14:30\r\nup: "[[Shed]]"\r\n---\r\n';
  const { ok, vault } = await connected({ "A.md": `${head}a X b\r\n\r\n## Сад 🌱\r\n\r\nold\r\n\r\n## End\r\n` });
  const edits = [
    { find: "X", replace: "$$n$$ $&", heading: null },
    { heading: "Сад 🌱", replace: "new\nlines" },
  ];
  expect((await ok("edit_note", { filePath: "A", edits })).data.replacements).toBe(2);
  expect(vault.read("A.md")).toBe(`${head}a $$n$$ $& b\r\n\r\n## Сад 🌱\r\n\r\nnew\r\nlines\r\n\r\n## End\r\n`);
});

test("one edit that cannot be placed stops them all", async () => {
  const text = "## Log\na\n## Log\nb\n";
  const { refused, vault } = await connected({ "A.md": text });
  const after = (edit: object) => ({ filePath: "A", edits: [{ find: "a", replace: "c" }, edit] });
  expect(await refused("ambiguous", "edit_note", after({ heading: "Log", replace: "x" }))).toMatch(/1.*3/);
  expect(await refused("not_found", "edit_note", after({ heading: "Lo", replace: "x" }))).toContain("Log");
  await refused("invalid_input", "edit_note", after({ find: "b" }));
  expect(vault.read("A.md")).toBe(text);
});
