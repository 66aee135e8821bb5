import { chmodSync, mkdirSync, renameSync, statSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "vitest";
import { connected } from "../support/caller.js";
import { setClock } from "../support/clock.js";
import { temporaryFolder } from "../support/vault.js";
import { served } from "./support.js";

// Faults that users of other Obsidian servers have met.

test("a heading is found with or without its marks, and a miss adds no section", async () => {
  const { ok, refused, vault } = await connected({ "A.md": "# Farm\n## Hens\n- x\n\n## Сад 🌱\n- y\n" });
  for (const heading of ["Hens", "## Hens", "Сад 🌱"])
    await ok("append_note", { filePath: "A", heading, content: "- z" });
  const miss = await refused("not_found", "append_note", { filePath: "A", heading: "Hen", content: "- z" });
  expect(miss).toMatch(/Farm.*Hens.*Сад 🌱/);
  expect(vault.read("A.md")).toBe("# Farm\n## Hens\n- x\n- z\n- z\n\n## Сад 🌱\n- y\n- z\n");
});

test("a repeated heading is refused alike by reads and writes, and a numbered one is the same to both", async () => {
  const { ok, refused, vault } = await connected({ "A.md": "## Log\n- a\n## Log\n- b\n" });
  const message = await refused("ambiguous", "fetch", { id: "A", heading: "Log" });
  expect(await refused("ambiguous", "append_note", { filePath: "A", heading: "Log", content: "x" })).toBe(message);
  expect(await refused("ambiguous", "create_task", { filePath: "A", section: "Log", text: "x" })).toBe(message);
  await ok("append_note", { filePath: "A", heading: "Log[2]", content: "- c" });
  expect((await ok("fetch", { id: "A", heading: "Log[2]" })).text).toBe("## Log\n- b\n- c\n");
  expect(vault.read("A.md")).toBe("## Log\n- a\n## Log\n- b\n- c\n");
});

test("an argument that does not fit is refused, never dropped", async () => {
  const text = "## A\n\n- [ ] a ^id\n\n## B\n";
  const { refused, vault } = await connected({ "A.md": text });
  const calls: [string, object][] = [
    ["append_note", { content: "x", section: "A" }],
    ["append_note", { content: "x", heading: "B", blockId: "id" }],
    ["create_task", { text: "x", heading: "A" }],
    ["update_task", { taskText: "a", status: "completed", section: "B" }],
    ["edit_note", { edits: [{ find: "a", replace: "x", section: "B" }] }],
  ];
  for (const [action, input] of calls) await refused("invalid_input", action, { filePath: "A", ...input });
  expect(vault.read("A.md")).toBe(text);
});

test("a task is completed on the owner's day, not that of UTC", async () => {
  setClock("2031-03-02T03:00Z", "America/Denver");
  const { ok, vault } = await connected({ "A.md": "- [ ] Sow\n" });
  await ok("update_task", { filePath: "A", taskText: "Sow", status: "completed" });
  expect(vault.read("A.md")).toBe("- [x] Sow ✅ 2031-03-01\n");
});

test("under umask 002, edited and new notes stay writable for the group that syncs them", async () => {
  const { ok, vault } = await served({ "A.md": "a\n" }, { launcher: ["sh", "-c", 'umask 002; exec "$@"', "-"] });
  chmodSync(vault.at("A.md"), 0o664);
  await ok("append_note", { filePath: "A", content: "top", mode: "prepend" });
  await ok("create_note", { filePath: "New/B" });
  expect(["A.md", "New/B.md", "New"].map((path) => statSync(vault.at(path)).mode & 0o777)).toEqual([
    0o664, 0o664, 0o775,
  ]);
});

test.each(["My Docs/iCloud~md~obsidian", "E:\\Garden", ".hidden/C# [old]."])(
  "the rules for note names do not apply to the vault's own folder: %s",
  async (name) => {
    const root = join(temporaryFolder(), name);
    mkdirSync(root, { recursive: true });
    writeFileSync(join(root, "A.md"), "moss\n");
    const { ok, found } = await connected({}, { env: { OBSIDIAN_VAULT_PATH: root } });
    await ok("create_note", { filePath: "B", content: "moss" });
    expect((await found("moss")).sort()).toEqual(["A.md", "B.md"]);
  },
);

test("reading a daily note that does not exist creates nothing", async () => {
  const { refused, vault } = await connected();
  await refused("not_found", "fetch", { id: "@daily:2031-03-01" });
  expect(vault.has("2031-03-01.md")).toBe(false);
});

test("a mount point that holds only a stray dot file is not an empty vault", async () => {
  const { vault, found, refused } = await connected({ "A.md": "moss" });
  await found("moss");
  renameSync(vault.root, `${vault.root} away`);
  vault.write(".DS_Store", "");
  await refused("unavailable", "create_daily_note");
});
