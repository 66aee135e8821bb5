import { readdirSync, readFileSync, rmSync } from "node:fs";
import { describe, expect, test } from "vitest";
import { PLUGIN_VERSIONS } from "../support/plugin.js";
import { behindPlugin } from "./support.js";

const PICTURE = Buffer.from([0xff, 0xfe, 0, 0x0d, 0x0a]);

describe.each(PLUGIN_VERSIONS)("version %s", (version) => {
  test("every byte and name comes through, and all is undone", async () => {
    const odd = "Сад 🌱/50% a+b & c?.md";
    const files = { "Bom.md": "\ufeffa\r\n", [odd]: "b\r\n", "Box/p.png": PICTURE, "Box/In/A.md": "![[Box/p.png]]" };
    const { ok, found, vault } = await behindPlugin({ ...files, "Box/A.md": "moss" }, { version });
    const writes = [
      await ok("append_note", { filePath: "bom", content: "x" }),
      await ok("append_note", { filePath: odd, content: "é" }),
      await ok("create_note", { filePath: "New/Empty" }),
      await ok("move_note", { from: "Box", to: "Crate" }),
    ];
    expect(["Bom.md", odd, "New/Empty.md"].map(vault.read)).toEqual(["\ufeffa\r\n\r\nx\r\n", "b\r\n\r\né\r\n", ""]);
    expect([vault.read("Crate/In/A.md"), await found("moss")]).toEqual(["![[Crate/p.png]]", ["Crate/A.md"]]);
    writes.push(await ok("delete_note", { filePath: "Crate/" }));
    expect([readFileSync(vault.at(".trash/Crate/p.png")), vault.read(".trash/Crate/A.md")]).toEqual([PICTURE, "moss"]);
    for (const { data } of writes.toReversed()) await ok("undo_write", { writeId: data.writeId });
    for (const [path, content] of Object.entries(files))
      expect(readFileSync(vault.at(path))).toEqual(Buffer.from(content));
    expect(["New/Empty.md", "Crate/p.png", ".trash/Crate/p.png", ".trash/Empty.md"].filter(vault.has)).toEqual([]);
  });

  test("an empty vault can be searched and written to", async () => {
    const { ok, found, refused, vault } = await behindPlugin({}, { version });
    expect(await found("moss")).toEqual([]);
    const { data } = await ok("create_note", { filePath: "A/Box/" });
    expect(readdirSync(vault.at("A/Box"))).toEqual([]);
    expect(await refused("conflict", "undo_write", { writeId: data.writeId })).toContain("cannot remove a folder");
  });
});

test("the config folder is read under any name, and never served", async () => {
  const files = { ".mobile/daily-notes.json": '{"folder":"Days"}', ".mobile/key.md": "walrus", "Private/A.md": "" };
  const { ok, refused, plugin } = await behindPlugin(
    files,
    { configFolder: ".mobile" },
    { VAULTGATE_HIDDEN_FOLDERS: "Private" },
  );
  expect((await ok("create_daily_note", { date: "2031-03-01" })).resultPath).toBe("Days/2031-03-01.md");
  await refused("forbidden", "fetch", { id: ".mobile/key" });
  // Windows or macOS would take each of these for the config folder or the hidden one.
  for (const folder of ["MOBILE~1", "\u200c.mobile", "Private.", "private ", "Pri\u200dvate", "Prıvate"]) {
    await refused("not_found", "fetch", { id: `${folder}/key` });
    await refused("forbidden", "create_note", { filePath: `${folder}/B` });
  }
  await refused("not_found", "fetch", { id: "%2Emobile%2Fkey" });
  expect(plugin.requests.filter((line) => /key|\/B\.md/.test(line))).toEqual([]);
});

test("where case makes no difference, a change of case alone is refused and the file stays", async () => {
  const { refused, vault } = await behindPlugin({ "oak.md": "a", "Box/B.md": "b" }, { ignoresCase: true });
  expect(await refused("invalid_input", "move_note", { from: "oak", to: "Oak" })).toContain("only its case");
  await refused("invalid_input", "move_note", { from: "Box", to: "BOX" });
  expect(["oak.md", "Box/B.md"].map(vault.read)).toEqual(["a", "b"]);
});

test("nothing is written through a plugin that is too old to decode paths", async () => {
  const skipping = { CHATGPT_FACADE_SKIP_OBSIDIAN_CHECK: "true" };
  const { refused, vault } = await behindPlugin({ "My note.md": "a" }, { version: "3.0.3" }, skipping);
  expect(await refused("unavailable", "append_note", { filePath: "My note", content: "b" })).toContain("update it");
  expect([readdirSync(vault.root), vault.read("My note.md")]).toEqual([["My note.md"], "a"]);
});

test("a folder name that the plugin reserves is refused by name", async () => {
  const { refused } = await behindPlugin({});
  expect(await refused("invalid_input", "create_note", { filePath: "block/A" })).toContain('"block"');
});

test("outside changes are found by polling, which fetches only what changed", async () => {
  const { found, vault, plugin } = await behindPlugin({ "A.md": "moss", "In/B.md": "moss", "In/C.md": "moss" });
  await found("moss");
  plugin.requests.length = 0;
  vault.write("A.md", "ferns");
  rmSync(vault.at("In/C.md"));
  await expect.poll(() => found("moss")).toEqual(["In/B.md"]);
  expect(plugin.requests.filter((line) => line.endsWith(".md"))).toEqual(["GET /vault/A.md"]);
});

test("a note that Obsidian cannot read is reported, and is neither absent nor in the way of others", async () => {
  const { ok, refused, vault, plugin } = await behindPlugin({ "A.md": "moss" });
  plugin.fail(/Bad\.md/, (_, response) => response.writeHead(500).end(`{"message":"EIO ${vault.root}"}`));
  vault.write("Bad.md", "moss");
  await expect
    .poll(async () => (await ok("search", { query: "moss" })).data)
    .toEqual({ total: 1, unreadable: ["Bad.md"] });
  expect(await refused("unavailable", "append_note", { filePath: "Bad", content: "x", createIfMissing: true })).toBe(
    "Obsidian could not read Bad.md (HTTP 500). Try later, or tell the owner.",
  );
});
