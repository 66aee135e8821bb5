import { expect, test } from "vitest";
import { diffView } from "../../src/http/admin/pages/diff.js";
import { unifiedDiff } from "../../src/vault/writes/history.js";

test("the timeline says that a lone note went to the trash", () => {
  const diff = unifiedDiff([{ kind: "move", path: "A.md", movedTo: ".trash/A.md", hunks: [] }]);
  expect(JSON.stringify(diffView(diff, { lines: 20, chars: 2000 }, false).view)).toContain("to the trash: A.md");
});
