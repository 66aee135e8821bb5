import { expect, test } from "vitest";
import { withNotes } from "./support.js";

test("a note with too many lines for its links to be found is named by a move", async () => {
  const { ok } = await withNotes({ "Oak.md": "", "N.md": "[[Oak]]", "Long.md": `[[Oak]]${"\n".repeat(200_001)}.` });
  expect((await ok("move_note", { from: "Oak", to: "Elm" })).data).toMatchObject({
    updated: ["N.md"],
    unreadable: ["Long.md"],
    notice: expect.stringContaining("not checked"),
  });
});
