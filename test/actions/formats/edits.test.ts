import { expect, test } from "vitest";
import { DANGEROUS_WRITE, READ, WRITE } from "../../../src/base/scopes.js";
import { auditLines, callerOf, connected, type Json, readJson } from "../../support/caller.js";
import { setClock } from "../../support/clock.js";

const env = { CHATGPT_FACADE_TOOLSETS: "core,formats" };
const add = (...nodes: object[]) => ({ filePath: "Map", operations: nodes.map((node) => ({ op: "add", ...node })) });

test("a canvas is created and filled in one call, all or none, and undone", async () => {
  const { ok, refused, vault } = await connected({ "Yard/Hens.md": "" }, { env });
  const nodes = [
    { id: "a", text: "Plan" },
    { id: "b", file: "yard/hens", subpath: "Feed" },
  ];
  expect(await refused("not_found", "edit_canvas", add(...nodes))).toContain("set createIfMissing");
  const broken = { ...add(...nodes, { fromNode: "a", toNode: "c" }), createIfMissing: true };
  expect(await refused("not_found", "edit_canvas", broken)).toContain("Operation 3 of 3 failed");
  expect(vault.has("Map.canvas")).toBe(false);

  const { data } = await ok("edit_canvas", {
    ...add(...nodes, { id: "e", fromNode: "a", toNode: "b" }),
    createIfMissing: true,
  });
  const text = `{
\t"nodes":[
\t\t{"id":"a","type":"text","text":"Plan","x":0,"y":0,"width":400,"height":78},
\t\t{"id":"b","type":"file","file":"Yard/Hens.md","subpath":"#Feed","x":560,"y":0,"width":400,"height":400}
\t],
\t"edges":[
\t\t{"id":"e","fromNode":"a","fromSide":"right","toNode":"b","toSide":"left"}
\t]
}`;
  expect([vault.read("Map.canvas"), data.created]).toEqual([text, true]);
  const removal = { filePath: "Map.canvas", operations: [{ op: "remove", id: "a" }] };
  await refused("conflict", "edit_canvas", { ...removal, revision: "stale" });
  const removed = await ok("edit_canvas", { ...removal, revision: data.revision });
  expect(removed.data.items).toEqual([{ id: "a", removedEdges: 1 }]);
  await ok("undo_write", { writeId: removed.data.writeId });
  expect(vault.read("Map.canvas")).toBe(text);
  await ok("undo_write", { writeId: data.writeId });
  expect(vault.has("Map.canvas")).toBe(false);
});

test("adding to a canvas needs write, and updating or removing dangerous-write", async () => {
  const { url, stateDir } = await connected({ "Map.canvas": "{}" }, { env });
  const [adder, changer] = [await callerOf(url, [READ, WRITE]), await callerOf(url, [READ, DANGEROUS_WRITE])];
  const list = { jsonrpc: "2.0", id: 1, method: "tools/list" };
  const { result } = await readJson(await adder.post("/mcp", list, { accept: "application/json, text/event-stream" }));
  const edits = result.tools.filter(({ name }: Json) => name.startsWith("edit_"));
  expect(edits.map(({ name, annotations }: Json) => [name, annotations.destructiveHint])).toEqual([
    ["edit_canvas", true],
    ["edit_board", false],
  ]);
  await adder.ok("edit_canvas", add({ id: "a", text: "A" }));
  await changer.refused("insufficient_scope", "edit_canvas", add({ text: "B" }));
  for (const operation of [
    { op: "update", id: "a", text: "B" },
    { op: "remove", id: "a" },
  ]) {
    const input = { filePath: "Map", operations: [{ op: "add", text: "C" }, operation] };
    expect(await adder.refused("insufficient_scope", "edit_canvas", input)).toContain(DANGEROUS_WRITE);
    await changer.ok("edit_canvas", input);
  }
  const made = auditLines(stateDir).filter(({ status }) => status === "ok");
  expect(made.map(({ needed }) => needed)).toEqual([WRITE, DANGEROUS_WRITE, DANGEROUS_WRITE]);
});

test("without dangerous-write, each new card and label is judged as Obsidian would render it", async () => {
  const own = JSON.stringify({ nodes: [{ id: "own", type: "text", text: "```dataviewjs\n1\n```" }] });
  const { url, ok } = await connected({ "Map.canvas": own }, { env });
  const adder = await callerOf(url, [READ, WRITE]);
  for (const nodes of [
    [{ text: "Hi\n\n```dataviewjs\n2\n```" }],
    [{ text: "```text\n" }, { text: "![](https://example.com/a.png)" }],
    [{ text: '<img src="https://example.com/a.png">' }],
    [{ type: "group", label: "<% 1 %>" }],
    [{ fromNode: "own", toNode: "own", label: "![](https://example.com/a.png)" }],
    [{ url: "https://example.com" }],
  ]) {
    expect(await adder.refused("insufficient_scope", "edit_canvas", add(...nodes))).toContain("In Map.canvas, the ");
  }
  await adder.ok(
    "edit_canvas",
    add({ text: "[a](https://example.com)\n\n```html\n<img src=https://example.com>\n```" }),
  );
  await ok("edit_canvas", add({ url: "https://example.com" }));
});

test("a file node tells nothing of hidden files", async () => {
  const files = { "Map.canvas": "{}", "Private/Pay.md": "", "Private/a.png": "" };
  const { refused } = await connected(files, { env: { ...env, VAULTGATE_HIDDEN_FOLDERS: "Private" } });
  const answer = async (node: object) => (await refused("not_found", "edit_canvas", add(node))).replace(/\/\w+/, "");
  expect(await answer({ file: "Private/Pay" })).toBe(await answer({ file: "Private/Nil" }));
  const background = (name: string) => answer({ type: "group", background: `Private/${name}.png` });
  expect(await background("a")).toBe(await background("b"));
});

test("an undo never leaves a canvas broken, or an edge without its node", async () => {
  const { ok, act, vault } = await connected({ "Map.canvas": "{}" }, { env });
  const writes: string[] = [];
  for (const item of [..."abcd"].map((id) => ({ id, text: id })))
    writes.push((await ok("edit_canvas", add(item))).data.writeId);
  await ok("edit_canvas", add({ fromNode: "a", toNode: "d" }));
  for (const writeId of writes.toReversed()) {
    await act("undo_write", { writeId });
    expect(JSON.parse(vault.read("Map.canvas")).nodes).toContainEqual(expect.objectContaining({ id: "d" }));
  }
});

test("write is enough to manage cards, with dates in plain English", async () => {
  setClock("2031-03-02T12:00Z", "UTC");
  const { url, vault } = await connected({ "B.md": "## To do\n\n- [ ] a\n\n## Done\n\n**Complete**\n" }, { env });
  const { ok, refused } = await callerOf(url, [READ, WRITE]);
  const operations = [
    { op: "add", card: "b", column: "To do", date: "tomorrow", from: null },
    { op: "move", card: "a", column: "Done" },
  ];
  await refused("not_found", "edit_board", {
    filePath: "B",
    operations: [...operations, { op: "complete", card: "z" }],
  });
  await refused("insufficient_scope", "edit_board", {
    filePath: "B",
    operations: [{ ...operations[0], card: "<% 1 %>" }],
  });
  await ok("edit_board", { filePath: "B", operations });
  expect(vault.read("B.md")).toBe("## To do\n\n- [ ] b @{2031-03-03}\n\n## Done\n\n**Complete**\n- [x] a\n");
});

test("edit_note takes fences and slides only with this toolset", async () => {
  const files = { "D.md": "```js\n1\n```\n\n---\n\nb\n" };
  const input = {
    filePath: "D",
    edits: [
      { fence: 1, replace: "2" },
      { slide: 2, replace: "c" },
    ],
  };
  const { ok, vault } = await connected(files, { env });
  await ok("edit_note", input);
  expect(vault.read("D.md")).toBe("```js\n2\n```\n\n---\n\nc\n");
  expect(await (await connected(files)).refused("invalid_input", "edit_note", input)).toContain(
    "needs the formats toolset",
  );
});

const BOARD = "---\nkanban-plugin: board\n---\n\n## To do\n\n- [ ] Hens ![](https://example.com/own.png)\n";

test.each([
  "a<br>```dataviewjs<br>run()<br>```",
  "`a<br><br>![](https://example.com/?secret)<br><br>`",
  "a<br><br>    $= run()",
])("the guard reads the card %j as the plugin does, with a line break for each <br>", async (card) => {
  const { url, vault } = await connected({ "B.md": BOARD }, { env });
  const { ok, refused } = await callerOf(url, [READ, WRITE]);
  const adding = (card: string) => ({ filePath: "B", operations: [{ op: "add", column: "To do", card }] });
  expect(await refused("insufficient_scope", "edit_board", adding(card))).toContain("Line 8 of B.md");
  await ok("edit_board", adding("Geese<br>and `ducks`"));
  expect(vault.read("B.md")).toBe(`${BOARD}- [ ] Geese<br>and \`ducks\`\n`);
});

test("a board is created and filled in one call", async () => {
  const { ok, refused, vault } = await connected({}, { env });
  const operations = [
    { op: "add_column", column: "To do" },
    { op: "add", column: "To do", card: "Hens" },
  ];
  expect(await refused("not_found", "edit_board", { filePath: "B", operations })).toContain("set createIfMissing");
  await ok("edit_board", { filePath: "B", operations, createIfMissing: true });
  expect(vault.read("B.md")).toBe("---\nkanban-plugin: board\n---\n\n## To do\n\n- [ ] Hens\n");
});

test("text added to a board leaves its settings at the end, where the plugin reads them", async () => {
  const footer = "\n\n%% kanban:settings\n```\n{}\n```\n%%";
  const { ok, vault } = await connected({ "B.md": BOARD + footer }, { env });
  await ok("create_task", { filePath: "B", text: "Geese" });
  await ok("append_note", { filePath: "B", content: "## Done" });
  expect(vault.read("B.md")).toBe(`${BOARD}- [ ] Geese\n\n## Done\n${footer}`);
});

test("a node is moved into a group by near, and takes a colour's number", async () => {
  const { ok, vault } = await connected({ "Map.canvas": "{}" }, { env });
  await ok("edit_canvas", add({ id: "a", text: "Plan" }, { id: "g", type: "group" }));
  const { data } = await ok("edit_canvas", {
    filePath: "Map",
    operations: [{ op: "update", id: "a", near: "g", color: 1 }],
  });
  expect(data.items).toEqual([{ id: "a", x: 600, y: 40, width: 400, height: 78 }]);
  expect(JSON.parse(vault.read("Map.canvas")).nodes[0]).toMatchObject({ x: 600, y: 40, color: "1" });
});
