import { chmodSync } from "node:fs";
import { expect, onTestFinished, test } from "vitest";
import { BOUND_BY_MODES } from "../support/command.js";
import { type Files, makeVault, type TestVault } from "../support/vault.js";
import { SOON, served } from "./support.js";

const serve = (vault: TestVault) => served({}, { vault, launcher: BOUND_BY_MODES });

/** Gives the way back, which is also taken when the test ends, so that the vault can be removed. */
function restrict(vault: TestVault, path: string, mode: number): () => void {
  const release = () => chmodSync(vault.at(path), 0o755);
  chmodSync(vault.at(path), mode);
  onTestFinished(() => void (vault.has(path) && release()));
  return release;
}

const textsOf = (vault: TestVault, files: Files) =>
  Object.fromEntries(Object.keys(files).map((path) => [path, vault.read(path)]));

test("a read-only note or folder is read, and refuses every write whole until it is writable", async () => {
  const files = { "A.md": "- [ ] one\n", "B.md": "- [ ] two\n", "Shelf/C.md": "" };
  const vault = makeVault(files);
  const { ok, refused, outcomes } = await serve(vault);
  const release = restrict(vault, "B.md", 0o444);
  restrict(vault, "Shelf", 0o555);
  const { revision } = (await ok("fetch", { id: "B" })).data;
  const taskRefs = (await ok("task_query")).data.tasks.map(({ taskRef }: { taskRef: string }) => taskRef);
  const writes: [string, object][] = [
    ["append_note", { filePath: "B", content: "x" }],
    ["overwrite_note", { filePath: "B", content: "x", revision }],
    ["edit_note", { filePath: "B", edits: [{ find: "two", replace: "x" }] }],
    ["create_task", { filePath: "B", text: "x" }],
    ["update_task", { taskRefs, addTags: ["soon"] }],
    ["create_note", { filePath: "Shelf/D" }],
    ["create_note", { filePath: "Shelf/Box/D" }],
  ];
  for (const write of writes) expect(await refused("forbidden", ...write)).toMatch(/^(B\.md|Shelf\S+) is read-only/);
  expect([textsOf(vault, files), outcomes()]).toEqual([files, writes.map(() => "forbidden")]);

  release();
  await ok("update_task", { taskRefs, addTags: ["soon"] });
  expect([vault.read("A.md"), vault.read("B.md")]).toEqual(["- [ ] one #soon\n", "- [ ] two #soon\n"]);
});

test("an unreadable note is neither empty nor absent, and is found again once it is readable", async () => {
  const files = { "A.md": "moss\n", "2031-03-01.md": "moss\n- [ ] one\n" };
  const vault = makeVault(files);
  // It can still be written, so a read that passed for empty would do harm.
  const release = restrict(vault, "2031-03-01.md", 0o200);
  const { ok, refused, search } = await serve(vault);
  const filePath = "@daily:2031-03-01";
  const calls: [string, object][] = [
    ["fetch", { id: filePath }],
    ["fetch", { id: "@daily:2031-02-27..2031-03-02" }],
    ["append_note", { filePath, content: "x", createIfMissing: true }],
    ["create_task", { filePath, text: "x" }],
    ["update_task", { filePath, taskText: "one", status: "completed" }],
    ["create_note", { filePath: "Copy", template: "2031-03-01" }],
    ["create_daily_note", { date: "2031-03-01" }],
  ];
  for (const call of calls) expect(await refused("unavailable", ...call)).toMatch(/^Could not read 2031-03-01.md /);
  const unreadable = ["2031-03-01.md"];
  expect(await search("moss")).toEqual({ ids: ["A.md"], unreadable });
  expect((await ok("task_query")).data).toMatchObject({ total: 0, unreadable });
  expect((await ok("list_notes")).data.total).toBe(2);

  release();
  expect(textsOf(vault, files)).toEqual(files);
  await expect.poll(() => search("moss"), SOON).toEqual({ ids: ["2031-03-01.md", "A.md"] });
});

test("a note that becomes unreadable is reported, and an undo waits for it", async () => {
  const vault = makeVault({ "A.md": "moss\n" });
  const { ok, refused, search } = await serve(vault);
  const { writeId } = (await ok("create_note", { filePath: "B", content: "moss" })).data;
  expect(await search("moss")).toEqual({ ids: ["A.md", "B.md"] });
  const release = restrict(vault, "B.md", 0);
  await expect.poll(() => search("moss"), SOON).toEqual({ ids: ["A.md"], unreadable: ["B.md"] });
  await refused("unavailable", "undo_write", { writeId });
  release();
  await ok("undo_write", { writeId });
  expect(vault.has("B.md")).toBe(false);
});

test("a note in an unreadable folder is not absent, and is found once the folder is readable", async () => {
  const vault = makeVault({ "A.md": "moss\n", "Shut/B.md": "moss\n" });
  const release = restrict(vault, "Shut", 0);
  const { refused, search } = await serve(vault);
  expect(await refused("unavailable", "fetch", { id: "Shut/B" })).toContain("EACCES");
  await refused("unavailable", "append_note", { filePath: "Shut/B", content: "x", createIfMissing: true });
  await refused("unavailable", "create_note", { filePath: "Shut/B" });
  expect((await search("moss")).ids).toEqual(["A.md"]);

  release();
  await expect.poll(() => search("moss"), SOON).toEqual({ ids: ["A.md", "Shut/B.md"] });
  vault.write("Shut/C.md", "fern\n");
  await expect.poll(() => search("fern"), SOON).toEqual({ ids: ["Shut/C.md"] });
});

test("an answer that lacks an unreadable folder says so", async () => {
  const vault = makeVault({ "A.md": "moss\n", "Shut/B.md": "moss\n- [ ] one\n" });
  restrict(vault, "Shut", 0);
  const { act } = await serve(vault);
  const answers = [
    await act("search", { query: "moss" }),
    await act("search", { query: "moss", searchInPath: "Shut" }),
    await act("task_query"),
    await act("list_notes", { folder: "Shut" }),
  ];
  const told = answers.map(({ data, error }) => `${error?.message ?? data.unreadable}`);
  expect(told).toEqual(answers.map(() => expect.stringContaining("Shut")));
});

test("outside edits are still followed beside an unreadable folder", async () => {
  const vault = makeVault({ "A.md": "moss\n", "Shut/B.md": "" });
  restrict(vault, "Shut", 0);
  const { found } = await serve(vault);
  expect(await found("moss")).toEqual(["A.md"]);
  vault.write("A.md", "fern\n");
  await expect.poll(() => found("fern"), SOON).toEqual(["A.md"]);
});

test("an unreadable vault is unavailable, not empty, until it is readable", async () => {
  const vault = makeVault({ "A.md": "moss\n" });
  const { refused, search } = await serve(vault);
  expect(await search("moss")).toEqual({ ids: ["A.md"] });
  const release = restrict(vault, "", 0);
  await refused("unavailable", "fetch", { id: "A" });
  await refused("unavailable", "create_daily_note");
  // What the index already holds is still true.
  expect(await search("moss")).not.toEqual({ ids: [] });
  release();
  await expect.poll(() => search("moss"), SOON).toEqual({ ids: ["A.md"] });
});

test.each([".obsidian", ".obsidian/daily-notes.json", "Form.md"])(
  "no daily note is made from defaults while %s is unreadable",
  async (path) => {
    const vault = makeVault({
      ".obsidian/daily-notes.json": '{"folder":"Days","template":"Form"}',
      "Form.md": "form\n",
    });
    const release = restrict(vault, path, 0);
    const { ok, refused } = await serve(vault);
    expect(await refused("unavailable", "create_daily_note", { date: "2031-03-01" })).toContain("EACCES");
    release();
    await ok("create_daily_note", { date: "2031-03-01" });
    expect([vault.read("Days/2031-03-01.md"), vault.has("2031-03-01.md")]).toEqual(["form\n", false]);
  },
);
