import { expect, test } from "vitest";
import { page, wiki } from "./support.js";

const INDEX = "wiki/index.md";
const concept = (name: string) => `wiki/Concepts/${name}.md`;
const PAGES = Object.fromEntries(
  ["a", "b", "c", "d", "e"].map((name) => [concept(name), page(`title: ${name.toUpperCase()}\nsummary: On ${name}.`)]),
);
const OWNED = `---
cssclasses: wide
---
# Mine

## Concepts (9)

Read these slowly.

* [[c|C]] — On c. My favourite.
  * a thought under it
* [[wiki/Concepts/gone.md|Gone]] — Deleted.
* [[wiki/Concepts/a.md|Old title]] — An old summary.
* [[wiki/Concepts/lost.md|Lost]] — Deleted.
  * but remembered

### To write

- [[Some day]]
- [[e]] is worth a second look

## Reading order

1. [[Diary]]
`;

test("a reindex only adds, and a rebuild takes nothing that the owner wrote around the entries", async () => {
  const { adder, ok, vault } = await wiki({ ...PAGES, [INDEX]: OWNED });
  const added = await adder.ok("wiki_reindex");
  expect(added.data).toMatchObject({ pages: 5, added: 2, outdated: 2, notice: expect.stringContaining("rebuild") });
  const [b, d] = [`* [[${concept("b")}|B]] — On b.\n`, `* [[${concept("d")}|D]] — On d.\n`];
  const grown = OWNED.replace("* [[c|", `${b}$&`).replace(`* [[${concept("gone")}`, `${d}$&`);
  expect(vault.read(INDEX)).toBe(grown);

  await adder.refused("insufficient_scope", "wiki_reindex", { rebuild: true });
  const { data } = await ok("wiki_reindex", { rebuild: true, includeCounts: false });
  const list = `* [[${concept("a")}|A]] — On a.\n${b}* [[c|C]] — On c. My favourite.\n  * a thought under it\n${d}`;
  expect(vault.read(INDEX)).toBe(OWNED.replace(" (9)", "").replace(/\* \[\[c\|.*An old summary.\n/s, list));
  expect((await ok("wiki_reindex", { rebuild: true })).data.writeId).toBeUndefined();
  await adder.refused("not_found", "undo_write", { writeId: data.writeId });
  await ok("undo_write", { writeId: data.writeId });
  expect(vault.read(INDEX)).toBe(grown);
});

test("placeholders come and go, an entry gains its summary, and line endings stay", async () => {
  const crlf = (text: string) => text.replaceAll("\n", "\r\n");
  const start =
    "## Sources\n\n- [[wiki/Sources/gone.md|G]]\n\n## Concepts\n- [[a|A]]\n\n_No concepts yet._\n\n## Entities\n";
  const { ok, vault } = await wiki({ [concept("a")]: PAGES[concept("a")] as string, [INDEX]: crlf(start) });
  await ok("wiki_reindex", { rebuild: true, includeCounts: true });
  expect(vault.read(INDEX)).toBe(
    crlf("## Sources (0)\n\n_None yet._\n\n## Concepts (1)\n- [[a|A]] — On a.\n\n## Entities (0)\n"),
  );
});

test("no page's name or properties can keep the others from being listed, or be listed twice", async () => {
  const { adder, vault } = await wiki({
    [concept("C# [draft] 50%")]: page("title: 1984\nsummary: [x, y]"),
    [concept("<% a %>")]: page("summary: '<% tp.x %> ![i](https://example.com/i.png) <img src=//example.com> `$= 1`'"),
    [concept("broken")]: page("title: a: b\n\tsummary: ["),
    [concept("bytes")]: Buffer.from([0xff, 0xfe, 0x41]),
    "wiki/Concepts/picture.png": "",
    "wiki/Concepts/board.canvas": "{}",
  });
  expect((await adder.ok("wiki_reindex")).data).toMatchObject({ pages: 4, added: 4 });
  expect(vault.read(INDEX)).toContain("- [1984](wiki/Concepts/C%23%20%5Bdraft%5D%2050%25.md) — x, y\n");
  expect((await adder.ok("wiki_reindex")).data).toMatchObject({ added: 0, outdated: 0 });
  expect((await adder.ok("wiki_lint")).data.indexMismatch).toEqual({ missingFromIndex: [], staleEntries: [] });
});

test("init adds what is missing, and force starts the index and schema afresh but keeps the log", async () => {
  const { adder, ok, vault } = await wiki({ ...PAGES, [INDEX]: OWNED, "wiki/log.md": "history" });
  expect((await adder.ok("wiki_init")).data).toMatchObject({
    created: ["wiki/Sources/", "wiki/Entities/", "wiki/wiki-schema.md"],
    reseeded: [],
  });
  for (const folder of ["Sources", "Entities"]) vault.write(`wiki/${folder}/${folder}.md`, "");
  expect((await adder.ok("wiki_init")).data.writeId).toBeUndefined();
  await adder.refused("insufficient_scope", "wiki_init", { force: true });
  expect(vault.read(INDEX)).toBe(OWNED);
  const { data } = await ok("wiki_init", { force: true });
  expect((await ok("wiki_lint")).data.totals).toMatchObject({ brokenLinks: 0, missingFromIndex: 0 });
  expect(vault.read("wiki/log.md")).toBe("history");
  await ok("undo_write", { writeId: data.writeId });
  expect(vault.read(INDEX)).toBe(OWNED);
});

test.each([undefined, true, false])("a year in a heading is no count, with includeCounts %s", async (includeCounts) => {
  const { adder, vault } = await wiki({ "Money/index.md": "## Budget (2030)\n" });
  await adder.ok("wiki_reindex", { wikiRoot: "Money", indexHeading: "Budget", includeCounts });
  expect(vault.read("Money/index.md")).toBe("## Budget (2030)\n");
});

test.each([
  ["Caf\u00e9 noir", "Cafe\u0301 noir"],
  ["Cafe\u0301 noir", "Caf\u00e9 noir"],
  ["Black\u00a0tea", "Black\u00a0tea"],
])("a rebuild keeps the owner's words after a summary that reads the same: %j, %j", async (onPage, listed) => {
  const index = `## Concepts\n\n- [[a|${listed}]] — On ${listed}. My favourite.\n`;
  const { ok, vault } = await wiki({
    [concept("a")]: page(`title: ${onPage}\nsummary: On ${onPage}.`),
    [INDEX]: index,
  });
  expect((await ok("wiki_reindex", { rebuild: true })).data.outdated).toBe(0);
  expect(vault.read(INDEX)).toBe(index);
});
