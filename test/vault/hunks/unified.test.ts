import { expect, test } from "vitest";
import { hunksDiff } from "../../../src/vault/hunks/unified.js";
import { numbered, stored } from "./support.js";

const diff = (before: string, after: string, kind: "edit" | "create" | "delete" = "edit", path = "A.md") =>
  hunksDiff(stored(before, after), { path, kind });

test("shows whole lines, with their context and numbers", () => {
  const before = numbered(20);
  expect(diff(before, `top\n${before.replace("line 15", "line XV")}`)).toBe(
    "--- a/A.md\n+++ b/A.md\n@@ -1,3 +1,4 @@\n+top\n line 0\n line 1\n line 2\n" +
      "@@ -13,7 +14,7 @@\n line 12\n line 13\n line 14\n-line 15\n+line XV\n line 16\n line 17\n line 18\n",
  );
});

test("marks a missing final newline", () => {
  expect(diff("one", "one\ntwo\n")).toBe(
    "--- a/A.md\n+++ b/A.md\n@@ -1,1 +1,2 @@\n-one\n\\ No newline at end of file\n+one\n+two\n",
  );
});

test("shows a created note, a deleted one, and no change", () => {
  expect(diff("", "a\n", "create")).toBe("--- /dev/null\n+++ b/A.md\n@@ -0,0 +1,1 @@\n+a\n");
  expect(diff("a\n", "", "delete")).toBe("--- a/A.md\n+++ /dev/null\n@@ -1,1 +0,0 @@\n-a\n");
  expect(diff("a\n", "a\n")).toBe("");
});

test("keeps a name from breaking the header", () => {
  expect(diff("", "", "create", "My note.md")).toBe("--- /dev/null\n+++ b/My note.md\t\n");
  expect(diff("", "", "create", "a\n+b.md")).toBe('--- /dev/null\n+++ "b/a\\n+b.md"\n');
});

test("shortens a very long line", () => {
  const side = "word ".repeat(2000);
  expect(diff(`${side}old ${side}`, `${side}new ${side}`)).toMatch(/@@ -1,1 \+1,1 @@\n-….+ old .+…\n\+….+ new .+…\n$/);
});
