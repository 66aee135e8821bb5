import { expect, test } from "vitest";
import { tree, WITH_NOTES } from "../actions/notes-toolset/support.js";
import { startConsole } from "./support.js";

test("a client that sees a folder hidden from another can neither move it nor take anything out of it", async () => {
  const files = { "Life/Diary/May.md": "quince", "Life/Plan.md": "", "Inbox/Trip/A.md": "" };
  const { vault, connectFrom } = await startConsole({ files, env: WITH_NOTES });
  const [narrow, wide] = [
    await connectFrom("https://narrow.example/back"),
    await connectFrom("https://wide.example/back"),
  ];
  await narrow.limit({ hidden: "life/diary" });
  for (const [action, input] of [
    ["move_note", { from: "Life/Diary/May", to: "Inbox/" }],
    ["move_note", { from: "Life/Diary/", to: "Journal" }],
    ["move_note", { from: "Life/", to: "Inbox/" }],
    ["delete_note", { filePath: "Life/" }],
  ] as const) {
    const message = expect.stringContaining("Life/Diary is hidden from another client");
    expect((await wide.act(action, input)).error).toEqual({ code: "forbidden", message });
  }
  expect(tree(vault)).toEqual(files);

  const move = async (from: string, to: string) => (await wide.act("move_note", { from, to })).data.writeId;
  await move("Life/Diary/May", "Life/Diary/Old/");
  expect((await wide.act("undo_write", { writeId: await move("Life/Plan", "Life/Diary/") })).success).toBe(true);
  const filed = await move("Inbox/Trip", "Life/Diary/");
  vault.write("Life/Diary/Trip/Later.md", "quince");
  expect((await wide.act("undo_write", { writeId: filed })).error.code).toBe("forbidden");
  expect((await narrow.act("search", { query: "quince" })).data).toEqual({ total: 0 });
  expect((await narrow.act("move_note", { from: "Life/", to: "Past" })).success).toBe(true);
  expect(["Past/Plan.md", "Life/Diary/Old/May.md"].map(vault.has)).toEqual([true, true]);
});
