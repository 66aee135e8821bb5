import { mkdirSync, symlinkSync } from "node:fs";
import { expect, test } from "vitest";
import { parseSettings } from "../../../src/cli/settings/schema.js";
import { diskTest } from "../../support/stores.js";
import { page, wiki } from "./support.js";

const config = (settings: object) => JSON.stringify({ $schema: "x", wiki: settings });

test("an argument beats the file, which beats the environment", async () => {
  const file = config({ root: "kb/", sourcesDir: "Fontes", staleDays: 30, headings: { conceptPage: "Debate" } });
  const { ok, apply, vault } = await wiki(
    { ".kobsidian.json": `\ufeff${file}` },
    {
      KOBSIDIAN_WIKI_ROOT: "env",
      KOBSIDIAN_WIKI_SOURCES_DIR: "Env",
      KOBSIDIAN_WIKI_CONCEPTS_DIR: "Ideias",
      KOBSIDIAN_WIKI_INDEX_FILE: "Índice",
      KOBSIDIAN_WIKI_STALE_DAYS: "9",
      KOBSIDIAN_WIKI_CONCEPT_PAGE_HEADING: "Env",
      KOBSIDIAN_WIKI_INDEX_CONCEPTS_HEADING: "Ideias",
    },
  );
  await apply(await ok("wiki_ingest", { title: "T", relatedConcepts: ["M"] }));
  expect(vault.read("kb/Ideias/m.md")).toContain("## Debate\n- From [[kb/Fontes/t.md|T]]");
  expect(vault.read("kb/Índice.md")).toContain("## Ideias\n\n- [[kb/Ideias/m.md|M]]");
  expect((await ok("wiki_ingest", { title: "T", wikiRoot: "other" })).resultPath).toBe("other/Fontes/t.md");
  expect((await ok("wiki_lint")).data.staleDays).toBe(30);
  vault.write(".kobsidian.json", config({ root: "kb" }));
  expect((await ok("wiki_lint")).data.staleDays).toBe(9);
});

test("a bad file is refused by name, and nothing is written", async () => {
  const { refused, vault } = await wiki({}, { KOBSIDIAN_VAULT_CONFIG_FILE: "Secret/wiki.json" });
  const cases: [string, string][] = [
    ["{ wiki", "JSON"],
    ["[]", "object"],
    [config({ sourceDir: "x" }), "sourceDir"],
    [config({ headings: { index: "x" } }), "wiki.headings"],
    [config({ staleDays: "soon" }), "wiki.staleDays"],
    [config({ root: "../Secret" }), "wiki.root"],
    [config({ logFile: ".obsidian/Secret" }), "wiki.logFile"],
  ];
  for (const [text, cause] of cases) {
    vault.write("Secret/wiki.json", text);
    const message = await refused("unavailable", "wiki_init");
    expect([message.startsWith("wiki.json "), message.includes(cause), message.includes("Secret")]).toEqual([
      true,
      true,
      false,
    ]);
  }
  vault.write("Secret/wiki.json", config({ logFile: "INDEX" }));
  expect(await refused("unavailable", "wiki_init")).toContain("three different notes");
  expect(vault.has("wiki")).toBe(false);
});

test.each(["KOBSIDIAN_WIKI_ROOT", "KOBSIDIAN_WIKI_LOG_FILE", "KOBSIDIAN_VAULT_CONFIG_FILE"])(
  "%s cannot lead out of the vault",
  (name) => expect(() => parseSettings({ [name]: "../x" })).toThrow(`${name} has to be`),
);

test("a hidden wiki reads as a missing one, and is never named", async () => {
  const files = { ".kobsidian.json": config({ root: "Secret/kb" }), "Secret/kb/Concepts/moss.md": "moss" };
  const { refused } = await wiki(files, { VAULTGATE_HIDDEN_FOLDERS: "Secret" });
  const messages = [
    await refused("not_found", "wiki_lint"),
    await refused("not_found", "wiki_query", { topic: "moss" }),
    await refused("forbidden", "wiki_init"),
    await refused("forbidden", "wiki_reindex", { revision: "r" }),
    await refused("forbidden", "wiki_log", { title: "T" }),
    await refused("forbidden", "wiki_ingest", { title: "T" }),
    await refused("forbidden", "wiki_merge", { title: "Moss", newSection: "x" }),
    await refused("forbidden", "wiki_merge", { targetPath: "Concepts/moss", newSection: "x" }),
    await refused("forbidden", "wiki_merge", { title: "Moss", newSection: "x", revision: "r" }),
  ];
  expect(messages.join()).not.toContain("Secret");
  expect(messages[0]).toBe(await refused("not_found", "wiki_lint", { wikiRoot: "Absent" }));
});

test("a hidden folder of pages takes no part in any answer", async () => {
  const files = {
    ".kobsidian.json": config({ entitiesDir: "Secret", sourcesDir: "Secret/Read" }),
    "wiki/Secret/ann.md": page("aliases: [Annie]\ntags: [t]", "moss [[moss]]"),
    "wiki/Concepts/moss.md": page("tags: [t]", "[[ann]]"),
  };
  const { ok, act, vault } = await wiki(files, { VAULTGATE_HIDDEN_FOLDERS: "wiki/Secret" });
  const answers = [
    await ok("wiki_lint"),
    await ok("wiki_query", { topic: "moss" }),
    await ok("wiki_reindex"),
    await act("wiki_merge", { title: "Moss", newSection: "x", citationSource: "nowhere" }),
  ];
  vault.write(".kobsidian.json", config({ entitiesDir: "Secret" }));
  answers.push(await ok("wiki_ingest", { title: "T", relatedEntities: ["Annie"] }), await act("wiki_init"));
  expect(answers[0].data.totals).toMatchObject({ orphans: 1, brokenLinks: 1, tagSingletons: 1 });
  expect(answers[4].data.proposedEdits).toMatchObject([{ action: "wiki_reindex" }]);
  expect(JSON.stringify(answers) + vault.read("wiki/index.md")).not.toContain("Secret");
});

diskTest("folders are found in another case, behind a symlink, and at the top of the vault", async () => {
  const { ok, apply, vault } = await wiki({ "Wiki/concepts/moss.md": "moss" });
  mkdirSync(vault.at("Reading"));
  symlinkSync(vault.at("Reading"), vault.at("Wiki/Sources"), "junction");
  await apply(await ok("wiki_ingest", { title: "On moss", relatedConcepts: ["Moss"] }));
  expect((await ok("wiki_lint")).data).toMatchObject({ pagesScanned: 2, total: 0 });
  expect((await ok("wiki_query", { topic: "moss" })).data.total).toBe(2);
  await apply(await ok("wiki_ingest", { title: "Top", wikiRoot: "." }));
  expect(vault.read("index.md")).toContain("- [[Sources/top.md|Top]]\n");
});

test("the settings may give a number as text, and null for none", async () => {
  const settings = { $schema: null, wiki: { root: null, staleDays: "30", headings: { conceptPage: null } } };
  const { ok } = await wiki({ ".kobsidian.json": JSON.stringify(settings), "wiki/index.md": "" });
  expect((await ok("wiki_lint")).data.staleDays).toBe(30);
});
