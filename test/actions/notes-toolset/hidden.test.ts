import { expect, test } from "vitest";
import { withNotes } from "./support.js";

test("no preview tells that a folder has a hidden one inside", async () => {
  const files = { "Old/A.md": "[[../N]]", "Old/Sub/B.md": "", "N.md": "[[Old/A]]" };
  const plain = await withNotes(files);
  const hiding = await withNotes({ ...files, "Old/Secret/S.md": "[[A]]" }, { VAULTGATE_HIDDEN_FOLDERS: "Old/Secret" });
  for (const [action, input] of [
    ["move_note", { from: "Old", to: "Far/New", dryRun: true }],
    ["delete_note", { filePath: "Old/", dryRun: true }],
  ] as const) {
    expect(await hiding.ok(action, input)).toEqual(await plain.ok(action, input));
  }
});
