import { expect, test } from "vitest";
import type { Json } from "../../support/caller.js";
import { page, wiki } from "./support.js";

test("lint gives all six kinds of finding", async () => {
  const [source, moss, alone] = ["wiki/Sources/s.md", "wiki/Concepts/moss.md", "wiki/Entities/alone.md"];
  const { ok } = await wiki({
    "Diary.md": "[[alone]] [[Nowhere]]",
    "wiki/index.md": "- [[s]]\n- [[wiki/Entities/alone.md]]\n- [[wiki/Concepts/gone.md|Gone]]\n",
    "wiki/log.md": "- [[wiki/Concepts/gone.md]]\n",
    "wiki/wiki-schema.md": "[[example]]",
    [source]: page("ingested_at: '2030-09-05'\ntags: [Once, shared]", "[[Concepts/fern]] `[[code]]` [[moss#Nope]]"),
    [moss]: page(
      'updated: 2030-09-06T00:00:00.000Z\ntags: "#Shared"',
      "[[../Concepts/Fern]] ![[Concepts/x.png]] [[Diary]]",
    ),
    [alone]: page("updated: last spring", "[[alone]] [[Diary]]"),
  });
  expect((await ok("wiki_lint")).data).toMatchObject({
    pagesScanned: 3,
    total: 12,
    orphans: [{ path: alone }],
    brokenLinks: [
      { sourcePath: moss, lineNumber: 5, brokenLink: "../Concepts/Fern" },
      { sourcePath: moss, lineNumber: 5, brokenLink: "Concepts/x.png" },
      { sourcePath: source, lineNumber: 5, brokenLink: "Concepts/fern" },
      { sourcePath: source, lineNumber: 5, brokenLink: "moss#Nope" },
      { sourcePath: "wiki/index.md", lineNumber: 3, brokenLink: "wiki/Concepts/gone.md" },
    ],
    stale: [
      { path: source, kind: "source", dateField: "ingested_at", ageDays: 181 },
      { path: alone, kind: "entity", dateField: "updated" },
    ],
    missingPages: [{ sourcePath: moss, target: "wiki/Concepts/Fern.md", suggestedKind: "concept" }],
    tagSingletons: [{ tag: "Once", page: source }],
    indexMismatch: { missingFromIndex: [moss], staleEntries: ["wiki/Concepts/gone.md"] },
  });
  expect((await ok("wiki_lint", { staleDays: 179 })).data.totals.stale).toBe(3);
});

test("long lists are paged side by side, within the size limit", async () => {
  const names = Array.from({ length: 150 }, (_, n) => `wiki/Concepts/${"long ".repeat(40)}${1000 + n}.md`);
  const { ok } = await wiki(Object.fromEntries(names.map((name) => [name, "[[nowhere]]"])));
  const pages: Json[] = [];
  do pages.push((await ok("wiki_lint", { limit: 500, cursor: pages.at(-1)?.nextCursor })).data);
  while (pages.at(-1).nextCursor);
  expect(pages.map((data) => JSON.stringify(data).length < 59_000)).toEqual([true, true, true]);
  expect(pages.flatMap((data) => data.orphans.map(({ path }: Json) => path))).toEqual(names);
  expect(pages.flatMap((data) => data.indexMismatch.missingFromIndex)).toEqual(names);
  expect(pages[0].total).toBe(450);
});

test("a query ranks the wiki's pages, and leaves out its index, its log and other notes", async () => {
  const { ok } = await wiki({
    "Diary.md": "moss",
    "wiki/index.md": "moss",
    "wiki/log.md": "moss",
    "wiki/Sources/walk.md": page("title: A Walk\nsummary: Out early.", "We saw mosses by the wall, and other things."),
    "wiki/Concepts/bryophyta.md": page("aliases: [Moss]"),
  });
  const first = (await ok("wiki_query", { topic: "what is moss?", limit: 1 })).data;
  expect(first).toMatchObject({ total: 2, topPages: [{ id: "wiki/Concepts/bryophyta.md", kind: "concept" }] });
  expect((await ok("wiki_query", { topic: "what is moss?", cursor: first.nextCursor })).data.topPages).toMatchObject([
    { title: "A Walk", kind: "source", summary: "Out early.", snippet: expect.stringContaining("mosses") },
  ]);
});
