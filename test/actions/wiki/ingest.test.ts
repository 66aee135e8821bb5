import { readdirSync } from "node:fs";
import { expect, test } from "vitest";
import type { Json } from "../../support/caller.js";
import { makeVault } from "../../support/vault.js";
import { page, TODAY, wiki } from "./support.js";

const SOURCE = "wiki/Sources/on-moss.md";
const targets = ({ data }: Json) => data.proposedEdits.map(({ parameters: p }: Json) => p.targetPath ?? p.title);

test("an ingest writes the source's page and the log, and its proposals do the rest under write alone", async () => {
  const { adder, apply, vault } = await wiki({ "Clips/Moss.md": "raw\n" });
  const ingested = await adder.ok("wiki_ingest", {
    title: "On Moss",
    content: "It has no roots.",
    sourcePath: "[[clips/moss|the clip]]",
    summary: "How moss drinks.",
    url: "https://example.com/moss#top",
    tags: ["#botany", "botany"],
    relatedConcepts: ["Capillary Action", "capillary action"],
    relatedEntities: ["Kew"],
  });
  expect(readdirSync(vault.at("wiki"), { recursive: true })).toHaveLength(3);
  expect(vault.read(SOURCE)).toBe(`---
type: source
source_type: article
title: On Moss
url: https://example.com/moss#top
ingested_at: ${TODAY}
tags:
  - botany
summary: How moss drinks.
source_path: Clips/Moss.md
---
> How moss drinks.

Raw source: [[Clips/Moss.md]]

## TL;DR

## Key Points

## Open Questions

## Notes

## Excerpt

It has no roots.
`);
  expect(vault.read("wiki/log.md").replace(/^.*?\n(?=## )/s, "")).toBe(
    `## [${TODAY}] ingest | On Moss\n\nHow moss drinks.\n\nURL: https://example.com/moss#top\n\n- [[${SOURCE}]]\n`,
  );

  await apply(ingested);
  expect(vault.read("wiki/Entities/kew.md")).toBe(`---
type: entity
kind: other
title: Kew
aliases: []
related: []
sources: ["[[${SOURCE}]]"]
updated: ${TODAY}
summary: Kew
---
## Overview

## Notable Facts
- From [[${SOURCE}|On Moss]]: How moss drinks.

## Related
`);
  expect(vault.read("wiki/index.md").replace(/^.*?\n(?=## )/s, "")).toBe(`## Sources

- [[${SOURCE}|On Moss]] — How moss drinks.

## Concepts

- [[wiki/Concepts/capillary-action.md|Capillary Action]]

## Entities

- [[wiki/Entities/kew.md|Kew]]
`);
  expect((await adder.ok("wiki_lint")).data).toMatchObject({ total: 1, tagSingletons: [{ tag: "botany" }] });
});

test("one undo takes back the page and the log", async () => {
  const { adder, vault } = await wiki();
  const { data } = await adder.ok("wiki_ingest", { title: "On Moss" });
  await adder.ok("undo_write", { writeId: data.writeId });
  expect([vault.has(SOURCE), vault.has("wiki/log.md")]).toEqual([false, false]);
});

test("existing pages are found by file name, title or alias, and by the ASCII name that they were given", async () => {
  const { ok } = await wiki({
    "wiki/Concepts/godel-numbering.md": "",
    "wiki/Concepts/deep/Tide Pools.md": "",
    "wiki/Concepts/t1.md": page("title: Бриофиты"),
    "wiki/Concepts/llm.md": page("aliases: Large language model"),
    "wiki/Concepts/c.md": "",
    "wiki/Concepts/web.md": page("summary: Web 搜索 is a stub."),
    "wiki/Entities/ukasz-nowak.md": "",
  });
  const relatedConcepts = [
    "Gödel numbering",
    "tide pools",
    "бриофиты",
    "large language-model",
    "LLM",
    "C++",
    "Web 搜索",
  ];
  const ingested = await ok("wiki_ingest", {
    title: "T",
    relatedConcepts: [...relatedConcepts, "Web 浏览器", "Łukasz Nowak"],
  });
  expect(targets(ingested)).toEqual([
    "wiki/Concepts/godel-numbering.md",
    "wiki/Concepts/deep/Tide Pools.md",
    "wiki/Concepts/t1.md",
    "wiki/Concepts/llm.md",
    "C++",
    "wiki/Concepts/web.md",
    "Web 浏览器",
    "wiki/Entities/ukasz-nowak.md",
    undefined,
  ]);
});

test("a source is filed once, also if it was filed under an ASCII name", async () => {
  const { ok, refused } = await wiki({ "wiki/Sources/stra-e.md": page("title: Straße"), [SOURCE]: "mine" });
  expect(await refused("conflict", "wiki_ingest", { title: "on  MOSS!" })).toContain("slug");
  expect(await refused("conflict", "wiki_ingest", { title: "Straße" })).toContain("stra-e.md");
  expect((await ok("wiki_ingest", { title: "On Moss", slug: "../On Moss 2.md" })).resultPath).toBe(
    "wiki/Sources/on-moss-2.md",
  );
  expect((await ok("wiki_ingest", { title: "苔の話" })).resultPath).toBe("wiki/Sources/苔の話.md");
});

test("bad input writes nothing", async () => {
  const { refused, vault } = await wiki();
  await refused("invalid_input", "wiki_ingest", { title: " \n" });
  await refused("invalid_input", "wiki_ingest", { title: "T", tags: ["two words"] });
  await refused("invalid_input", "wiki_ingest", { title: "T", ingestedAt: "03/04" });
  await refused("invalid_input", "wiki_ingest", { title: "T", wikiRoot: "../out" });
  await refused("forbidden", "wiki_ingest", { title: "T", wikiRoot: ".obsidian" });
  await refused("not_found", "wiki_ingest", { title: "T", sourcePath: "Nowhere" });
  expect(readdirSync(vault.root)).toEqual([]);
});

test("a title and summary full of syntax stay text on every page", async () => {
  const { adder, apply, vault } = await wiki();
  const title = 'a]] | [[b: "c" #d\n## [2020-01-01] note | e';
  await apply(await adder.ok("wiki_ingest", { title, summary: "- [[x]] #y `z %%", relatedConcepts: [title] }));
  const { data } = await adder.ok("wiki_query", { topic: "[type:source]" });
  expect(data.topPages).toMatchObject([{ title: title.replace("\n", " "), summary: "- [[x]] #y `z %%" }]);
  expect(vault.read("wiki/log.md").match(/^## /gm)).toHaveLength(2);
  expect((await adder.ok("wiki_lint")).data).toMatchObject({ total: 0, pagesScanned: 2 });
  expect(await adder.found("tag:d")).toEqual([]);
  expect((await adder.ok("wiki_reindex")).data).toMatchObject({ added: 0, outdated: 0 });
});

test("proposals carry the vault, the wiki and the headings of the call", async () => {
  const work = makeVault({ "kb/index.md": "## Fontes (0)\n", "kb/Concepts/musgo.md": "Texto.\n" });
  const { adder, apply, vault } = await wiki({}, { OBSIDIAN_VAULT_WORK: work.root });
  const call = { title: "T", relatedConcepts: ["Musgo"], indexHeading: "## Fontes", conceptHeading: "Debate" };
  await apply(await adder.ok("wiki_ingest", { ...call, wikiRoot: "work:kb" }));
  expect(work.read("kb/index.md")).toMatch(/^## Fontes \(1\)\n- \[\[kb\/Sources\/t.md\|T]]\n/);
  expect(work.read("kb/Concepts/musgo.md")).toContain("Texto.\n\n## Debate\n- From [[kb/Sources/t.md|T]]\n");
  expect(readdirSync(vault.root)).toEqual([]);
});
