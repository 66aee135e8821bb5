import { chmodSync, mkdirSync, readdirSync, renameSync, statSync, symlinkSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "vitest";
import { packagePath } from "../../src/base/package.js";
import { connected } from "../support/caller.js";
import { setClock } from "../support/clock.js";
import { stdioClient } from "../support/local.js";
import { makeVault, temporaryFolder } from "../support/vault.js";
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
  const edits = [{ heading: "Log", replace: "x" }];
  expect(await refused("ambiguous", "edit_note", { filePath: "A", edits })).toContain(message);
  expect(message).toMatch(/line 1.*line 3/s);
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

test("a note is read by its name in either Unicode form, and keeps its spelling on disk", async () => {
  const { ok, vault } = await connected({ "Cafe\u0301.md": "- a\n" });
  await ok("append_note", { filePath: "Caf\u00e9", content: "- b" });
  expect(await ok("fetch", { id: "Caf\u00e9" })).toMatchObject({ id: "Cafe\u0301.md", text: "- a\n- b\n" });
  expect(readdirSync(vault.root)).toEqual(["Cafe\u0301.md"]);
});

test("a client that validates results sees why an edit failed", async () => {
  const { client } = await stdioClient({ OBSIDIAN_VAULT_PATH: makeVault({ "A.md": "## Hens\n" }).root });
  await client.listTools();
  const edit = { filePath: "A", edits: [{ heading: "Geese", replace: "x" }] };
  for (const call of [
    { name: "edit_note", arguments: edit },
    { name: "fetch", arguments: { id: "A", heading: "Geese" } },
  ]) {
    const text = expect.stringMatching(/not_found.*Geese.*Hens/);
    expect(await client.callTool(call)).toMatchObject({ isError: true, content: [{ text }] });
  }
});

test("a note that iCloud has evicted is reported, and is neither absent nor empty", async () => {
  const files = { "A.md": "moss", "B.md": "moss", "Evicted.md": "moss" };
  const env = { NODE_OPTIONS: `--require ${JSON.stringify(packagePath("test/support/evicted.cjs"))}` };
  const { search, refused, vault } = await served(files, { env });
  expect(await search("moss")).toEqual({ ids: ["A.md", "B.md"], unreadable: ["Evicted.md"] });
  expect(await refused("unavailable", "fetch", { id: "Evicted" })).toContain("EDEADLK");
  await refused("unavailable", "append_note", { filePath: "Evicted", content: "x", createIfMissing: true });
  expect(vault.read("Evicted.md")).toBe("moss");
});

test("no toolset reaches a dot folder, or a sibling whose name starts with the vault's", async () => {
  const closed = { ".obsidian/a.md": "## A\n", "x/.git/a.md": "## A\n", "../My Notes2/a.md": "## A\n" };
  const vault = makeVault({ ...closed, "Fine.md": "" });
  symlinkSync(vault.at("../My Notes2"), vault.at("link"));
  const { act } = await connected({}, { vault, env: { CHATGPT_FACADE_TOOLSETS: "all" } });
  const everything = () => readdirSync(vault.at(".."), { recursive: true }).toSorted();
  const before = everything();
  for (const folder of [".OBSIDIAN", ".obsidian.", "x/.git", "../My Notes2", "link"]) {
    const filePath = `${folder}/a.md`;
    const calls: [string, object][] = [
      ["set_properties", { filePath, set: { a: 1 } }],
      ["move_note", { from: filePath, to: "Out" }],
      ["move_note", { from: "Fine", to: `${folder}/b.md` }],
      ["delete_note", { filePath }],
      ["links", { kind: "outgoing", filePath }],
      ["vault_report", { kind: "stats", folder }],
      ["fetch", { id: filePath, view: "fields" }],
      ["dataview_query", { query: "LIST", filePath }],
      ["edit_board", { filePath, operations: [{ op: "add", card: "x", column: "A" }] }],
      ["edit_canvas", { filePath: `${folder}/b`, createIfMissing: true }],
      ["wiki_init", { wikiRoot: folder }],
      ["wiki_ingest", { title: "x", sourcePath: filePath }],
    ];
    for (const [action, input] of calls) {
      const { error } = await act(action, input);
      expect(["not_found", "forbidden", "invalid_input"], `${action} in ${folder}`).toContain(error?.code);
    }
  }
  expect(everything()).toEqual(before);
  for (const [path, text] of Object.entries(closed)) expect(vault.read(path)).toBe(text);
});
