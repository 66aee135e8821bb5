import { appendFileSync, readdirSync, renameSync, statSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "vitest";
import { withFileSizeLimit } from "../support/command.js";
import { served } from "./support.js";

const LIMIT = 512 * 1024;
const options = { launcher: withFileSizeLimit(LIMIT), env: { OBSIDIAN_ENABLE_CACHE: "false" } };
const filler = (bytes: number) => `${"x".repeat(bytes - 1)}\n`;

test("an append that runs out of room halfway is taken back, and lands once there is room", async () => {
  const text = filler(LIMIT - 10);
  const { ok, refused, vault, outcomes } = await served({ "A.md": text }, options);
  const call = { filePath: "A", content: "more than the ten bytes that fit", requestId: "one" };
  expect(await refused("unavailable", "append_note", call)).toMatch(/^Could not write A\.md /);
  expect(vault.read("A.md") === text).toBe(true);

  vault.write("A.md", "short\n");
  await ok("append_note", call);
  expect([vault.read("A.md"), outcomes()]).toEqual([`short\n\n${call.content}\n`, ["unavailable", "ok"]]);
});

test("a write that the history has no room for touches no note, and the next one that fits is made", async () => {
  const text = filler(LIMIT - 1000);
  const { ok, refused, found, vault, outcomes } = await served({ "A.md": text, "B.md": "moss\n" }, options);
  const prepend = { filePath: "A", content: "top", mode: "prepend" };
  expect(await refused("unavailable", "append_note", prepend)).toContain("the history");
  expect(await refused("unavailable", "create_note", { filePath: "New/C", content: text })).toContain("the history");
  expect([vault.read("A.md") === text, readdirSync(vault.root).sort()]).toEqual([true, ["A.md", "B.md"]]);
  expect(await found("moss")).toEqual(["B.md"]);

  await ok("append_note", { filePath: "B", content: "fern" });
  expect([vault.read("B.md"), outcomes()]).toEqual(["moss\n\nfern\n", ["unavailable", "unavailable", "ok"]]);
});

test("a write whose audit line is cut short is taken back in all its notes, and lands once there is room", async () => {
  const files = { "A.md": "- [ ] one\n", "B.md": "- [ ] two\n" };
  const { ok, refused, vault, stateDir, outcomes } = await served(files, options);
  const log = join(stateDir, "audit.jsonl");
  appendFileSync(log, "\n".repeat(LIMIT - 40));
  const taskRefs = (await ok("task_query")).data.tasks.map(({ taskRef }: { taskRef: string }) => taskRef);
  const call = { taskRefs, addTags: ["soon"], requestId: "one" };
  expect(await refused("unavailable", "update_task", call)).toContain("The audit log cannot be written");
  await refused("unavailable", "create_note", { filePath: "New/C", content: "x" });
  expect(statSync(log).size).toBe(LIMIT);
  expect([vault.read("A.md"), vault.read("B.md"), vault.has("New")]).toEqual([...Object.values(files), false]);

  renameSync(log, `${log} set aside`);
  await ok("update_task", call);
  expect([vault.read("A.md"), vault.read("B.md")]).toEqual(["- [ ] one #soon\n", "- [ ] two #soon\n"]);
  expect(outcomes()).toEqual(["ok"]);
});

test("an index that has no room gives an error, never fewer hits, and is completed once there is room", async () => {
  const files = Object.fromEntries(Array.from({ length: 8 }, (_, n) => [`${n}.md`, `moss ${filler(LIMIT / 4)}`]));
  const { search, ok, stop, vault, stateDir } = await served(files, { launcher: options.launcher });
  expect(await search("moss")).toMatchObject({ code: "unavailable" });
  expect((await ok("fetch", { id: "0", maxChars: 4 })).text).toBe("moss");
  await stop("SIGTERM");
  expect(await (await served({}, { vault, stateDir })).search("moss")).toEqual({ ids: Object.keys(files) });
});
