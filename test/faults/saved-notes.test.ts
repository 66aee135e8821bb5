import { expect, test } from "vitest";
import { connected, type Json } from "../support/caller.js";

const NOTE =
  "---\ntags: [farm]\n---\n# Farm\n\nMoss by the café. ^spot\n\n## Hens\n\n- [ ] Buy feed 📅 2031-03-01\n\n## Bees\n\nlast\n";
const WRITTEN = NOTE.replace("[ ] Buy feed 📅 2031-03-01", "[/] Buy feed 📅 2031-03-01\n- [ ] Fix door").replace(
  "Moss",
  "Fern",
);

/** Each turns the clean note into one as saved, and so also the clean result into the right one. */
const SAVED: Record<string, (text: string) => string> = {
  CRLF: (text) => text.replaceAll("\n", "\r\n"),
  "a BOM": (text) => `\ufeff${text}`,
  "a BOM and CRLF": (text) => `\ufeff${text.replaceAll("\n", "\r\n")}`,
  "one CRLF among LF": (text) => text.replace("last\n", "last\r\n"),
  "decomposed accents": (text) => text.normalize("NFD"),
  "no final newline": (text) => text.trimEnd(),
  "trailing spaces": (text) => text.replace(/^(---|#.*|tags.*)$/gm, "$1  "),
  "odd spacing": (text) => text.replace("## Hens", " ##\tHens").replace("[farm]", "  [ farm , ]"),
  "other letter case": (text) => text.replace("tags: [farm]", "Tags: [Farm]").replace("Hens", "HENS"),
  "quotes and a comment in its properties": (text) => text.replace("tags: [farm]", `"tags": ['#farm'] # mine`),
};

test.each(Object.entries(SAVED))("a note with %s is found, changed and restored like a clean one", async (_, saved) => {
  const { ok, found, vault } = await connected({ "A.MD": saved(NOTE) });
  expect(await found("café tag:farm")).toEqual(["A.MD"]);
  expect((await ok("fetch", { id: "A#^spot" })).text.normalize()).toContain("Moss by the café.");
  const { tasks } = (await ok("task_query", { dateRange: "2031-03-01" })).data;
  expect(tasks).toHaveLength(1);

  const writes: Json[] = [
    await ok("update_task", { taskRef: tasks[0].taskRef, status: "in-progress" }),
    await ok("create_task", { filePath: "A", section: "Hens", text: "Fix door" }),
    await ok("edit_note", { filePath: "A", edits: [{ find: "Moss", replace: "Fern" }] }),
  ];
  expect(vault.read("A.MD")).toBe(saved(WRITTEN));
  for (const { data } of writes) await ok("undo_write", { writeId: data.writeId });
  expect(vault.read("A.MD")).toBe(saved(NOTE));
});
