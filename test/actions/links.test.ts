import { expect, test } from "vitest";
import { connected, type Json } from "../support/caller.js";
import type { Files } from "../support/vault.js";

const canvas = {
  nodes: [
    { id: "a", type: "file", file: "Trees/Oak.md" },
    { id: "b", type: "text", text: "- [ ] Plant the hedgerow" },
  ],
  edges: [],
};

const GARDEN = {
  "Home.md":
    '---\nup: "[[Shed]]"\ntags: [Garden]\n---\nSee [[oak|the oak]] and [[Oak#Roots]].\n\n![[leaf.png]] https://example.com',
  "Trees/Oak.md": "---\nstatus: Old\n---\n# Bark\n#garden #tree/broad [elm](Elm.md#^gone) [[#Bark]]",
  "Trees/Elm.md": "#garden #tree/broad #sick\n\nStatus:: old\nDue Date:: soon\n[[Caf\u00e9]] [[Private/Diary]]",
  "Cafe\u0301.md": "status:: new",
  "Alone.md": "![[leaf.png]]",
  "Private/Diary.md": "[[Oak]] [[Alone]] #secret\n\nmood:: low",
  "Map.canvas": JSON.stringify(canvas),
  "leaf.png": "",
};

async function linked(files: Files, env: Record<string, string> = { VAULTGATE_HIDDEN_FOLDERS: "Private" }) {
  const caller = await connected(files, { env: { CHATGPT_FACADE_TOOLSETS: "core,links", ...env } });
  const items =
    (action: string) =>
    async (kind: string, more: object = {}): Promise<Json[]> =>
      (await caller.ok(action, { kind, ...more })).data.items;
  return { ...caller, links: items("links"), report: items("vault_report") };
}

test("backlinks and outgoing links, with no trace of a hidden note", async () => {
  const { links, ok, refused } = await linked(GARDEN);
  expect(await ok("links", { kind: "backlinks", filePath: "[[oak#Bark]]", includeContext: true })).toMatchObject({
    resultPath: "Trees/Oak.md",
    data: {
      items: [
        { path: "Home.md", count: 2, lines: [5], context: ["See [[oak|the oak]] and [[Oak#Roots]]."] },
        { path: "Map.canvas", count: 1 },
      ],
      total: 2,
    },
  });
  expect(await links("backlinks", { filePath: "leaf.png", folder: "Alone" })).toEqual([
    { path: "Alone.md", count: 1, lines: [1] },
  ]);
  expect(await links("outgoing", { filePath: "Home" })).toEqual([
    { target: "Shed", missing: "file", line: 2, property: "up" },
    { target: "oak", path: "Trees/Oak.md", line: 5, label: "the oak" },
    { target: "Oak#Roots", path: "Trees/Oak.md", missing: "heading", line: 5 },
    { target: "leaf.png", path: "leaf.png", line: 7, embed: true },
    { url: "https://example.com", line: 7 },
  ]);
  expect(await links("outgoing", { filePath: "Trees/Elm.md" })).toEqual([
    { target: "Caf\u00e9", path: "Cafe\u0301.md", line: 5 },
    { target: "Private/Diary", missing: "file", line: 5 },
  ]);
  const missing = await refused("not_found", "links", { kind: "outgoing", filePath: "Private/Diary" });
  expect(missing).toBe("No note at Private/Diary.md. Use search to find it.");
  expect((await ok("links", { kind: "backlinks", filePath: "Private/Diary.md" })).data).toEqual({
    items: [{ path: "Trees/Elm.md", count: 1, lines: [5] }],
    total: 1,
    hint: "There is no Private/Diary.md yet, so these links to it are broken.",
  });
  expect(await links("backlinks", { filePath: "Shed" })).toEqual([{ path: "Home.md", count: 1, lines: [2] }]);
  await refused("not_found", "links", { kind: "backlinks", filePath: "Barn" });

  await ok("create_note", { filePath: "Trees/Shed.md", content: "" });
  expect(await links("outgoing", { filePath: "Home", limit: 1 })).toMatchObject([{ path: "Trees/Shed.md" }]);
});

test("neighbours, paths and the graph", async () => {
  const { links, ok } = await linked(GARDEN);
  expect(await links("neighbours", { filePath: "Home", depth: 2 })).toEqual([
    { path: "Trees/Oak.md", distance: 1, direction: "out" },
    { path: "Map.canvas", distance: 2, direction: "in", via: "Trees/Oak.md" },
    { path: "Trees/Elm.md", distance: 2, direction: "out", via: "Trees/Oak.md" },
  ]);
  expect(await links("path", { filePath: "Elm", to: "Home" })).toEqual([
    { path: "Trees/Elm.md" },
    { path: "Trees/Oak.md", direction: "in" },
    { path: "Home.md", direction: "in" },
  ]);
  expect(await links("path", { filePath: "Elm", to: "Home", direction: "out" })).toEqual([]);
  expect((await ok("links", { kind: "path", filePath: "Oak", to: "Alone" })).data).toEqual({
    items: [],
    total: 0,
    hint: "No chain of links joins the two.",
  });
  expect(await links("graph", { folder: "Trees" })).toEqual([
    { path: "Trees/Elm.md", linksTo: [] },
    { path: "Trees/Oak.md", linksTo: ["Trees/Elm.md"] },
  ]);
  expect(await links("graph", { filePath: "Home" })).toEqual([
    { path: "Home.md", linksTo: ["Trees/Oak.md"] },
    { path: "Trees/Oak.md", linksTo: [] },
  ]);
});

test("the pages of a graph hold every link once", async () => {
  const names = Array.from({ length: 90 }, (_, n) => `N${n}.md`);
  const index = names.map((name) => `[[${name}]]`).join("\n");
  const { ok } = await linked({ ...Object.fromEntries(names.map((name) => [name, ""])), "Index.md": index }, {});
  const first = (await ok("links", { kind: "graph", limit: 2 })).data;
  const rest = (await ok("links", { kind: "graph", limit: 100, cursor: first.nextCursor })).data;
  expect([...first.items, ...rest.items].flatMap((item) => item.linksTo)).toEqual(names);
  expect([rest.total, rest.nextCursor]).toEqual([93, undefined]);
});

test("reports on links", async () => {
  const { report, ok } = await linked(GARDEN);
  expect(await report("stats")).toMatchObject([
    { notes: 5, canvases: 1, attachments: 1, folders: 1, links: 10, brokenLinks: 4, orphans: 1, tags: 3, fields: 4 },
  ]);
  expect(await report("stats", { folder: "Trees/Oak" })).toMatchObject([
    { words: 6, bytes: GARDEN["Trees/Oak.md"].length },
  ]);
  expect((await ok("vault_report", { kind: "broken-links" })).data).toEqual({
    items: [
      { path: "Home.md", line: 2, target: "Shed", missing: "file" },
      { path: "Trees/Elm.md", line: 5, target: "Private/Diary", missing: "file" },
      { path: "Home.md", line: 5, target: "Oak#Roots", missing: "heading" },
      { path: "Trees/Oak.md", line: 5, target: "Elm.md#^gone", missing: "block" },
    ],
    counts: { file: 2, heading: 1, block: 1 },
    total: 4,
  });
  expect(await report("orphans")).toEqual([{ path: "Alone.md" }]);
  expect(await report("orphans", { direction: "in" })).toEqual([{ path: "Alone.md" }, { path: "Home.md" }]);
  expect(await report("hubs", { minLinks: 2 })).toEqual([
    { path: "Trees/Oak.md", backlinks: 2, outgoing: 1 },
    { path: "Trees/Elm.md", backlinks: 1, outgoing: 1 },
  ]);
});

test("reports on tags and fields", async () => {
  const { report, found } = await linked(GARDEN);
  expect(await report("tags")).toEqual([
    { tag: "garden", notes: 3, frontmatter: 1, inline: 2 },
    { tag: "tree/broad", notes: 2, frontmatter: 0, inline: 2 },
    { tag: "sick", notes: 1, frontmatter: 0, inline: 1 },
  ]);
  expect((await report("tags", { sort: "name" })).map(({ tag }) => tag)).toEqual(["garden", "sick", "tree/broad"]);
  expect(await report("tags", { folder: "Home" })).toEqual([{ tag: "Garden", notes: 1, frontmatter: 1, inline: 0 }]);
  expect(await report("tags", { tag: "#Tree" })).toEqual([
    { path: "Trees/Elm.md", tags: ["tree/broad"] },
    { path: "Trees/Oak.md", tags: ["tree/broad"] },
  ]);
  expect(await report("tag-pairs", { tag: "garden" })).toEqual([
    { tags: ["garden", "tree/broad"], notes: 2 },
    { tags: ["garden", "sick"], notes: 1 },
  ]);
  expect(await report("fields", { folder: "Trees" })).toEqual([
    { key: "status", notes: 2, frontmatter: 1, inline: 1 },
    { key: "Due Date", notes: 1, frontmatter: 0, inline: 1 },
  ]);
  expect(await report("fields", { key: "Status" })).toEqual([
    { value: "old", notes: 2, paths: ["Trees/Elm.md", "Trees/Oak.md"] },
    { value: "new", notes: 1, paths: ["Cafe\u0301.md"] },
  ]);
  expect(await report("fields", { key: "due-date", value: "Soon" })).toEqual([
    { path: "Trees/Elm.md", frontmatter: false, inline: true },
  ]);
  expect(await report("fields", { key: "mood" })).toEqual([]);
  expect((await found("[status:old]")).sort()).toEqual(["Trees/Elm.md", "Trees/Oak.md"]);
});

test("suggestions for a note and for a draft", async () => {
  const { links } = await linked(
    {
      "Oak.md":
        "Acorns feed the jay. An oak gall is no `Elm`, elmwood, Elm.md or %% Elm %%.\n\n|a|\n|-|\n|Rotting heap|",
      "Gall.md": "",
      "Elm.md": "",
      "Wasps/Oak gall.md": "[[Oak]]",
      "Compost.md": "---\naliases: [rotting heap]\n---\n",
      "Walk.md": "# Oak\n\nUnder the oak.",
      "Birds.md": "#wildlife Acorns and the jay",
      "Nests.md": "#wildlife A jay hides acorns",
      "Templates/Tree.md": "An oak has acorns",
      "庭園.md": "",
      ".obsidian/templates.json": '{"folder":"Templates"}',
    },
    {},
  );
  const all = await links("suggestions", { filePath: "Oak" });
  const ofType = (type: string) => all.filter((item) => item.type === type);
  expect(
    ofType("mentions")
      .map(({ path, line, link }) => [path, line, link])
      .sort(),
  ).toEqual([
    ["Compost.md", 5, "[[Compost\\|Rotting heap]]"],
    ["Wasps/Oak gall.md", 1, "[[Oak gall|oak gall]]"],
  ]);
  expect(ofType("mentioned-by")).toEqual([
    { type: "mentioned-by", path: "Walk.md", line: 3, text: "oak", link: "[[Oak|oak]]", context: "Under the oak." },
  ]);
  expect(await links("suggestions", { text: "The jay buries acorns.", folder: "Birds" })).toEqual([
    { type: "related", path: "Birds.md", sharedWords: ["jay", "acorns"] },
    { type: "tag", tag: "wildlife", notes: 1, onRelated: 1, isInText: false },
  ]);
  expect(await links("suggestions", { text: "The jay buries acorns.", only: "tag" })).toEqual([
    { type: "tag", tag: "wildlife", notes: 2, onRelated: 2, isInText: false },
  ]);
  const draft = await links("suggestions", { text: "[[Oak]], oak and Elm. 日本の庭園です", only: "mentions" });
  expect(draft.map(({ link }) => link).sort()).toEqual(["[[Elm]]", "[[庭園]]"]);
});

test("a canvas is found by its text, and is otherwise an attachment", async () => {
  const { ok, found } = await linked({ "Note.md": "", "Map.canvas": JSON.stringify(canvas), "Bad.canvas": "{" }, {});
  expect([await found("hedgerow"), await found("nodes")]).toEqual([["Map.canvas"], []]);
  expect((await ok("list_notes", { nameFilter: "Map" })).data.entries).toMatchObject([{ type: "attachment" }]);
  expect((await ok("latest_note")).id).toBe("Note.md");
  expect((await ok("task_query")).data.total).toBe(0);
});

test("an argument that is missing or does not apply is refused by name", async () => {
  const { refused } = await linked(GARDEN);
  for (const [action, input, message] of [
    ["links", { kind: "backlinks" }, "filePath is required for backlinks."],
    [
      "links",
      { kind: "outgoing", filePath: "Home", depth: 2 },
      "Leave out depth: the kind outgoing takes filePath, folder.",
    ],
    ["links", { kind: "path", filePath: "Home" }, "A path needs filePath and to."],
    ["links", { kind: "graph", depth: 2 }, "depth and direction need a filePath to start from."],
    ["links", { kind: "suggestions", filePath: "Home", text: "a" }, "Give filePath or text, not both."],
    ["links", { kind: "suggestions", filePath: "leaf.png" }, "leaf.png is not a note. Give a note's path, or text."],
    ["vault_report", { kind: "stats", tag: "a" }, "Leave out tag: the kind stats takes folder."],
    ["vault_report", { kind: "fields", value: "a" }, "value needs a key. To look for it anywhere, use search."],
  ] as const) {
    expect(await refused("invalid_input", action, input)).toBe(message);
  }
});

test("a name that several notes share is answered with their paths", async () => {
  const { refused } = await linked({ "A/Oak.md": "", "B/Oak.md": "[[Gone/Oak]]" }, {});
  const message = await refused("not_found", "links", { kind: "backlinks", filePath: "Oak" });
  expect(message).toBe("No note at Oak.md. Similar: A/Oak.md, B/Oak.md.");
});

test("a mention of a name in another Unicode form needs no label", async () => {
  const { ok } = await linked({ "Zoe\u0308.md": "" }, {});
  const { data } = await ok("links", { kind: "suggestions", text: "Ask Zo\u00eb today.", only: "mentions" });
  expect(data.items).toMatchObject([{ link: "[[Zo\u00eb]]" }]);
});

test("reports take a non-breaking space for a space", async () => {
  const { ok } = await linked({ "A.md": "by:: Ann\u00a0Lee" }, {});
  const items = async (input: Json) => (await ok("vault_report", input)).data.items;
  expect(await items({ kind: "fields", key: "by", value: "ann lee" })).toMatchObject([{ path: "A.md" }]);
  expect(await items({ kind: "fields", key: "by" })).toMatchObject([{ value: "Ann\u00a0Lee" }]);
  expect(await items({ kind: "stats" })).toMatchObject([{ words: 3 }]);
});
