import { mkdirSync, rmSync, utimesSync } from "node:fs";
import { expect, test } from "vitest";
import { connected, type Json } from "../support/caller.js";
import { ON_DISK } from "../support/stores.js";
import { type Files, makeVault } from "../support/vault.js";

const FILES = {
  "b.md": "",
  "A/Cafe\u0301 [1].md": "",
  "A/Deep/map.PNG": "",
  "A/.hidden.md": "",
  "A b/c.canvas": "",
};

/** The plugin lists no empty folder. */
const ifEmptyShows = <Item>(...items: Item[]) => (ON_DISK ? items : []);

async function listing(files: Files) {
  const vault = makeVault(files);
  mkdirSync(vault.at("Empty"));
  if (vault.has("b.md")) utimesSync(vault.at("b.md"), 0, new Date("2020-05-01T00:00Z"));
  const caller = await connected({}, { vault });
  const paths = async (input: object) =>
    (await caller.ok("list_notes", input)).data.entries.map((entry: Json) => entry.path);
  return { ...caller, paths };
}

test("the root lists its notes, folders and the vaults", async () => {
  const { ok } = await listing(FILES);
  expect((await ok("list_notes")).data).toEqual({
    entries: [
      { path: "A", type: "folder" },
      { path: "A b", type: "folder" },
      { path: "b.md", type: "note", modified: "2020-05-01T00:00:00.000Z" },
      ...ifEmptyShows({ path: "Empty", type: "folder" }),
    ],
    vaults: [{ id: "default", name: "My Notes" }],
    total: ON_DISK ? 4 : 3,
  });
});

test("filters select exactly", async () => {
  const { paths, refused } = await listing(FILES);
  const note = "A/Cafe\u0301 [1].md";
  const cases: [object, string[]][] = [
    [{ folder: "a/" }, [note, "A/Deep"]],
    [{ folder: "A", recursive: true }, [note, "A/Deep", "A/Deep/map.PNG"]],
    ...ifEmptyShows<[object, string[]]>([{ folder: "Empty" }, []]),
    [{ folder: "b" }, ["b.md"]],
    [{ recursive: true, extension: ".png" }, ["A/Deep/map.PNG"]],
    [{ recursive: true, nameFilter: "CAFÉ" }, [note]],
    [{ recursive: true, nameFilter: "deep" }, ["A/Deep"]],
    [{ recursive: true, nameFilter: "c*[1]" }, [note]],
    [{ recursive: true, extension: "md", modifiedSince: "2020-05-03" }, [note]],
    [{ sort: "modified", limit: 1 }, ["b.md"]],
  ];
  for (const [input, expected] of cases) expect(await paths(input), JSON.stringify(input)).toEqual(expected);
  await refused("not_found", "list_notes", { folder: "Nope" });
  await refused("not_found", "list_notes", { folder: "@templates" });
});

test("@templates lists the templates folder to any depth", async () => {
  const { paths } = await listing({ ".obsidian/templates.json": '{"folder":"T"}', "T/a.md": "", "T/S/b.md": "" });
  expect(await paths({ folder: "@templates" })).toEqual(["T/a.md", "T/S", "T/S/b.md"]);
});

test("pages hold every entry once", async () => {
  const { ok, paths } = await listing(FILES);
  const seen: string[] = [];
  let cursor: string | undefined;
  do {
    const { data } = await ok("list_notes", { recursive: true, limit: 3, cursor });
    seen.push(...data.entries.map((entry: Json) => entry.path));
    cursor = data.nextCursor;
  } while (cursor);
  expect(seen).toHaveLength(ON_DISK ? 8 : 7);
  expect(seen).toEqual(await paths({ recursive: true }));
});

test("own writes are listed at once, and outside changes soon", async () => {
  const { ok, paths, vault } = await listing({});
  await paths({});
  await ok("create_note", { filePath: "X/Y/z" });
  await ok("create_note", { filePath: "W/" });
  expect(await paths({ recursive: true })).toEqual([...ifEmptyShows("Empty", "W"), "X", "X/Y", "X/Y/z.md"]);
  rmSync(vault.at("X"), { recursive: true });
  vault.write("W/a.pdf", "");
  await expect
    .poll(() => paths({ recursive: true }), { timeout: 10_000 })
    .toEqual([...ifEmptyShows("Empty"), "W", "W/a.pdf"]);
});
