import { readdirSync, readFileSync, statSync } from "node:fs";
import { join } from "node:path";
import fc from "fast-check";
import { expect, test } from "vitest";
import { DANGEROUS_WRITE, READ, WRITE } from "../../src/base/scopes.js";
import { auditLines, callerOf, connected } from "../support/caller.js";
import { ON_DISK } from "../support/stores.js";

/** Every file's bytes and every folder, though the plugin can remove no folder. */
function snapshot(root: string): Record<string, string> {
  const paths = readdirSync(root, { recursive: true, encoding: "utf8" });
  const content = (file: string) => (statSync(file).isFile() ? readFileSync(file, "utf8") : "/");
  const entries = paths.map((path) => [path, content(join(root, path))]);
  return Object.fromEntries(entries.filter(([, held]) => ON_DISK || held !== "/"));
}

test("any run of writes previews without a trace, and undoes back to the same bytes", async () => {
  const { vault, act, ok } = await connected({ "A.md": "" });
  const line = fc.constantFrom(
    "# Jobs",
    "## Log",
    "- [ ] sow 🔁 every day 📅 2031-01-01",
    "- milk",
    "- milk",
    "text é \ud83d",
    "",
    "```",
  );
  const note = fc
    .tuple(fc.constantFrom("", "\ufeff", "---\nk: 1\n---\n"), fc.array(line), fc.constantFrom("\n", "\r\n"))
    .map(([head, lines, ending]) => `${head}${lines.join("\n")}`.replaceAll("\n", ending));
  const filePath = "A";
  const write = fc.oneof(
    fc.tuple(
      fc.constant("append_note"),
      fc.record({
        filePath: fc.constantFrom(filePath, "@daily"),
        content: line,
        mode: fc.constantFrom("append", "prepend"),
      }),
    ),
    line.map((content) => ["append_note", { filePath, content, heading: "Jobs" }] as const),
    line.map((replace) => ["edit_note", { filePath, edits: [{ find: "milk", replace, all: true }] }] as const),
    line.map((content) => ["overwrite_note", { filePath, content }] as const),
    fc.constantFrom<[string, object]>(
      ["create_task", { filePath, text: "weed" }],
      ["update_task", { filePath, taskText: "sow", status: "completed" }],
      ["update_task", { filePath, taskText: "sow", targetSection: "Log" }],
      ["create_note", { filePath: "New/Deep/B", content: "b" }],
      ["create_note", { filePath: ON_DISK ? "New/Box/" : "New/Box/C" }],
    ),
  );
  await fc.assert(
    fc.asyncProperty(note, fc.array(write, { minLength: 1, maxLength: 4 }), async (text, writes) => {
      vault.write("A.md", text);
      const made: { writeId: string; before: object }[] = [];
      for (const [action, given] of writes) {
        const before = snapshot(vault.root);
        const { revision } = (await ok("fetch", { id: filePath })).data;
        const input = action === "overwrite_note" ? { ...given, revision } : given;
        const preview = await act(action, { ...input, dryRun: true });
        expect(snapshot(vault.root)).toEqual(before);
        const { success, data } = await act(action, input);
        expect(success).toBe(preview.success);
        if (data?.writeId) made.push({ writeId: data.writeId, before });
      }
      for (const { writeId, before } of made.toReversed()) {
        await ok("undo_write", { writeId });
        expect(snapshot(vault.root)).toEqual(before);
      }
    }),
    { seed: 1, numRuns: ON_DISK ? 60 : 20 },
  );
});

test("undo keeps later edits elsewhere, refuses a changed part, and works once", async () => {
  const { vault, ok, refused } = await connected({ "A.md": "- one\n" });
  const append = async (content: string) => (await ok("append_note", { filePath: "A", content })).data.writeId;
  const [two, three] = [await append("- two"), await append("- three")];
  vault.write("A.md", "# Mine\n- one\n- two\n- three, reworded\n");
  expect(await refused("conflict", "undo_write", { writeId: three })).toContain("has changed since");
  const undo = await ok("undo_write", { writeId: two });
  expect(vault.read("A.md")).toBe("# Mine\n- one\n- three, reworded\n");
  expect(await refused("conflict", "undo_write", { writeId: two })).toContain("already undone");
  await ok("undo_write", { writeId: undo.data.writeId });
  expect(vault.read("A.md")).toBe("# Mine\n- one\n- two\n- three, reworded\n");
});

test("a created note goes only if unchanged, its folder only if empty, and it can be brought back", async () => {
  const { vault, ok, refused, found } = await connected({ "A.md": "" });
  const { writeId } = (await ok("create_note", { filePath: "New/B", content: "moss" })).data;
  vault.write("New/B.md", "moss, and the owner's words");
  await refused("conflict", "undo_write", { writeId });
  vault.write("New/B.md", "moss");
  vault.write("New/C.md", "");
  const undo = await ok("undo_write", { writeId });
  expect([readdirSync(vault.at("New")), await found("moss")]).toEqual([["C.md"], []]);
  await ok("undo_write", { writeId: undo.data.writeId });
  expect(vault.read("New/B.md")).toBe("moss");
});

test("a write to several notes is undone in all of them or in none", async () => {
  const { vault, ok, refused } = await connected({ "A.md": "- [ ] a\n", "B.md": "- [ ] b\n" });
  const taskRefs = (await ok("task_query")).data.tasks.map((task: { taskRef: string }) => task.taskRef);
  const { writeId } = (await ok("update_task", { taskRefs, status: "in-progress" })).data;
  vault.write("B.md", "- [x] b\n");
  await refused("conflict", "undo_write", { writeId });
  expect(vault.read("A.md")).toBe("- [/] a\n");
  vault.write("B.md", "- [/] b\n");
  await ok("undo_write", { writeId });
  expect([vault.read("A.md"), vault.read("B.md")]).toEqual(["- [ ] a\n", "- [ ] b\n"]);
});

test("a grant undoes only its own writes, with the scope that they needed", async () => {
  const { url, vault } = await connected({ "A.md": "one" });
  const [editor, adder] = [await callerOf(url, [READ, DANGEROUS_WRITE]), await callerOf(url, [READ, WRITE])];
  const { writeId } = (await editor.ok("edit_note", { filePath: "A", edits: [{ find: "one", replace: "two" }] })).data;
  const stranger = await adder.refused("not_found", "undo_write", { writeId });
  expect(stranger).toBe(await adder.refused("not_found", "undo_write", { writeId: "no such id" }));
  await editor.ok("undo_write", { writeId });
  expect(vault.read("A.md")).toBe("one");
});

test("a preview gives a diff and the revision that applies just that, and is not a write", async () => {
  const { vault, ok, refused, stateDir } = await connected({ "A.md": "- one\n" });
  const input = { filePath: "A", content: "- two", requestId: "r" };
  const { data } = await ok("append_note", { ...input, dryRun: true });
  expect(data.diff).toMatch(/^--- .*A\.md\n\+\+\+ .*A\.md\n@@ -1(,1)? \+1,2 @@\n - one\n\+- two\n$/);
  expect([data.writeId, auditLines(stateDir)]).toEqual([undefined, []]);
  await ok("append_note", { ...input, revision: data.revision });
  expect(vault.read("A.md")).toBe("- one\n- two\n");
  await refused("conflict", "append_note", { filePath: "A", content: "- two", revision: data.revision });
  const large = await ok("create_note", { filePath: "B", content: "line\n".repeat(50_000), dryRun: true });
  expect([large.data.truncated, JSON.stringify(large).length < 60_000]).toEqual([true, true]);
});

test("a requestId makes a call once: at the same moment, after a restart, and for one grant", async () => {
  const first = await connected({ "A.md": "" });
  const { vault, stateDir, port } = first;
  const input = { filePath: "A", content: "- x", requestId: "r1" };
  await first.refused("not_found", "append_note", { ...input, filePath: "Missing" });
  const [one, two] = await Promise.all([first.ok("append_note", input), first.ok("append_note", input)]);
  await first.stop();
  const other = await connected({}, { vault, stateDir, port });
  expect([two, await first.ok("append_note", input), vault.read("A.md")]).toEqual([one, one, "- x\n"]);
  await first.refused("conflict", "append_note", { ...input, content: "- y" });
  await other.ok("append_note", input);
  expect(vault.read("A.md")).toBe("- x\n- x\n");
  expect(auditLines(stateDir).filter(({ repeatOf }) => repeatOf === one.data.writeId)).toHaveLength(2);
});
