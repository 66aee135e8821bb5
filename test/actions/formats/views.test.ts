import { expect, test } from "vitest";
import { connected, type Json } from "../../support/caller.js";

const env = { CHATGPT_FACADE_TOOLSETS: "core,formats" };
const fence = (language: string, code: string) => `\`\`\`${language}\n${code}\n\`\`\`\n`;

test("fields gives properties, tags, inline fields and counts", async () => {
  const text = "---\ntags: [a]\nn: 2\n---\n# Hen's 日本 🌱\r\nAge:: 3 #b #A\n- [ ] go [due:: soon] [[X]]\n";
  const { ok } = await connected({ "N.md": text }, { env });
  const { data, text: summary } = await ok("fetch", { id: "N", view: "fields" });
  expect(summary).toBe("2 properties, 2 tags, 2 inline fields, 11 words.");
  expect(data).toMatchObject({
    properties: [
      { key: "tags", value: ["a"] },
      { key: "n", value: 2 },
    ],
    tags: [
      { tag: "a", inProperties: true, inText: true },
      { tag: "b", inProperties: false, inText: true },
    ],
    fields: [
      { key: "Age", value: "3 #b #A", syntax: "full-line", of: "page", lineNumber: 6 },
      { key: "due", value: "soon", syntax: "bracket", of: "task", lineNumber: 7 },
    ],
    counts: { words: 11, characters: 55, lines: 7, headings: 1, links: 1, checkboxes: 1, fences: 0 },
  });
});

test("fences and slides are listed, and read one at a time", async () => {
  const { ok, refused } = await connected(
    { "D.md": `# One\n${fence("js", "1")}\n---\n${fence("Mermaid", "a-->b")}^m\n` },
    { env },
  );
  expect((await ok("fetch", { id: "D", language: "mermaid" })).data.fences).toEqual([
    { fence: 2, language: "Mermaid", lineNumber: 7, blockId: "m", code: "a-->b\n" },
  ]);
  for (const input of [{ fence: 2 }, { fence: "^m", view: "fences" }, { id: "D.md#@fence:2" }]) {
    expect(await ok("fetch", { id: "D", ...input })).toMatchObject({ text: "a-->b\n", metadata: { fence: 2 } });
  }
  const { data } = await ok("fetch", { id: "D", view: "slides" });
  expect(data.slides.map(({ slide, title }: Json) => [slide, title])).toEqual([
    [1, "One"],
    [2, undefined],
  ]);
  expect(await ok("fetch", { id: "D", slide: 1 })).toMatchObject({
    text: "# One\n```js\n1\n```",
    metadata: { slides: 2 },
  });
  for (const more of [
    { slide: 1, view: "board" },
    { slide: 1, fence: 1 },
    { view: "fields", heading: "One" },
    { id: "D.md", node: "a" },
  ]) {
    await refused("invalid_input", "fetch", { id: "D", ...more });
  }
});

test("fences are listed across a folder or the vault, without the hidden ones", async () => {
  const files = {
    "A/x.md": fence("mermaid", "1") + fence("js", "mermaid"),
    "B.md": `> ~~~mermaid\n> ${"2".repeat(2000)}\n`,
    "C.canvas": JSON.stringify({ nodes: [{ text: fence("mermaid", "3") }] }),
    "Private/y.md": fence("mermaid", "4"),
  };
  const { ok, refused } = await connected(files, { env: { ...env, VAULTGATE_HIDDEN_FOLDERS: "Private" } });
  const first = await ok("fetch", { id: "/", language: "mermaid", maxChars: 1 });
  expect(first.data).toMatchObject({ total: 2, fences: [{ filePath: "A/x.md", fence: 1, code: "1\n" }] });
  const { data } = await ok("fetch", { id: first.data.nextId });
  expect(data).toMatchObject({ truncated: false, fences: [{ filePath: "B.md", truncated: true }] });
  expect((await ok("fetch", { id: data.fences[0].fullId })).text).toBe(`${"2".repeat(2000)}\n`);
  expect((await ok("fetch", { id: "a", view: "fences" })).text).toBe("2 fences.");
  const answer = (id: string) => refused("not_found", "fetch", { id, view: "fences" });
  expect(await answer("Private/")).toBe((await answer("Absent/")).replace("Absent", "Private"));
});

test("a board is counted by column", async () => {
  const text =
    "---\nkanban-plugin: board\n---\n## Doing (3)\n\n- [/] a @{02/03/2031}\n\t- [x] sub\n\n## Done\n\n**Complete**\n- [x] b\n\n" +
    '***\n\n## Archive\n\n- [x] c\n\n%% kanban:settings\n```\n{"date-format":"DD/MM/YYYY"}\n```\n%%';
  const { ok } = await connected({ "B.md": text }, { env });
  const { data, text: summary } = await ok("fetch", { id: "B", view: "board" });
  expect(summary).toBe("2 cards in 2 columns, 1 completed; 1 archived.");
  expect(data.columns).toEqual([
    { column: "Doing", cards: 1, completed: 0, limit: 3 },
    { column: "Done", cards: 1, completed: 1, completes: true },
    { column: "Archive", cards: 1, completed: 1, archive: true },
  ]);
  const card = { column: "Doing", text: "a @{02/03/2031}\n- [x] sub", completed: false, checkbox: "/" };
  expect(data.cards[0]).toEqual({ ...card, date: "2031-03-02", lineNumber: 6 });
});

test("a canvas is read whole or around one node, in pages that fit", async () => {
  const nodes = Array.from({ length: 300 }, (_, at) => ({ id: `n${at}`, text: '"'.repeat(at === 7 ? 90_000 : 200) }));
  const edges = [{ id: "e", fromNode: "n2", toNode: "n1", own: true }];
  const { ok, refused } = await connected({ "C# map.canvas": JSON.stringify({ nodes, edges }) }, { env });
  expect((await ok("fetch", { id: "C# map.canvas", node: "n1" })).data).toMatchObject({
    nodes: nodes.slice(1, 3),
    edges,
  });
  await refused("not_found", "fetch", { id: "C# map.canvas", node: "e" });
  const seen: Json[] = [];
  for (let id = "C# map.canvas#@canvas"; id; ) {
    const envelope = await ok("fetch", { id, maxChars: 1e6 });
    expect(JSON.stringify(envelope).length).toBeLessThanOrEqual(60_000);
    seen.push(...envelope.data.nodes, ...envelope.data.edges);
    id = envelope.data.nextId;
  }
  expect(seen.toSpliced(7, 1)).toEqual([...nodes.toSpliced(7, 1), ...edges]);
  expect((await ok("fetch", { id: seen[7].fullId })).text).toMatch(/^\{"id":"n7"/);
});

test("a node's neighbours are found whether their ids are numbers or text", async () => {
  const canvas = { nodes: [{ id: 1 }, { id: 2 }], edges: [{ id: "e", fromNode: "1", toNode: "2" }] };
  const { ok } = await connected({ "Map.canvas": JSON.stringify(canvas) }, { env });
  expect((await ok("fetch", { id: "Map", node: "1" })).data.nodes).toEqual(canvas.nodes);
});
