import { rmSync } from "node:fs";
import { join } from "node:path";
import fc from "fast-check";
import { expect, test } from "vitest";
import { type Area, sees } from "../../../src/vault/area.js";
import { WHOLE_VAULT } from "../../../src/vault/index/conditions.js";
import { linkResolver } from "../../../src/vault/links/resolve.js";
import { findLinks } from "../../../src/vault/note/links.js";
import { parseNote } from "../../../src/vault/note/parse.js";
import { makeVault, temporaryFolder } from "../../support/vault.js";
import { engineOf } from "./support.js";

const joined = (...parts: fc.Arbitrary<string>[]) => fc.tuple(...parts).map((some) => some.join(""));
const folder = fc.constantFrom("", "Open/", "Open/Secret/", "Secret/");
const path = joined(folder, fc.constantFrom("Oak.md", "Elm.md", "Old oak.md", "Ash.md", "Map.canvas", "leaf.png"));
const link = joined(
  fc.constantFrom("[[", "[[", "[[./", "[[../", "[[Secret/", "[[/"),
  fc.constantFrom("oak", "Elm", "Old oak", "Ash", "Map.canvas", "leaf.png"),
  fc.constantFrom("]]", "]]", "#Bark]]", "#^ring]]"),
);
const phrase = fc.constantFrom(
  "# Bark",
  "rings ^ring",
  "an old oak",
  "elm moss",
  "#tree #Herb",
  "#herb #moss",
  "Age:: 3",
);
const text = joined(
  fc.constantFrom("", "", "---\naliases: [moss]\nage: 4\n---\n"),
  fc.array(fc.oneof(link, phrase), { maxLength: 7 }).map((lines) => lines.join("\n\n")),
);
const stored = (name: string, content: string) =>
  name.endsWith(".canvas") ? JSON.stringify({ nodes: [{ text: content }] }) : content;
const area = fc.record<Area>({
  hidden: fc.subarray(["secret", "open/secret"], { minLength: 1 }),
  readable: fc.constantFrom([""], [""], ["open"]),
  within: fc.constantFrom("", "", "Open"),
});

type Engine = Awaited<ReturnType<typeof engineOf>>;

async function answers(engine: Engine, seen: Area) {
  const page = { offset: 0, limit: 500 };
  const paths = engine.filePaths({ ...seen, within: "" });
  const notes = paths.filter((one) => one.endsWith(".md"));
  const reports = (["stats", "tags", "tag-pairs", "broken-links", "orphans", "hubs", "fields"] as const).map((kind) =>
    engine.report(seen, kind, page),
  );
  const lists = (["backlinks", "outgoing", "neighbours", "path", "graph"] as const).map((kind) =>
    paths.map((path) => engine.links(seen, kind, { ...page, path, to: paths[0], depth: 2, includeContext: true })),
  );
  const suggest = (path?: string) => engine.suggestions(seen, { ...page, path, text: "Moss, old oak", templates: [] });
  return {
    paths,
    reports,
    lists,
    values: engine.report(seen, "fields", { ...page, key: "age" }),
    tagged: engine.report(seen, "tags", { ...page, tag: "herb" }),
    named: ["Oak", "Elm", "Secret/Ash"].map((name) => engine.fileNamed(seen, name)),
    awaiting: ["Ash", "Secret/Oak.md"].map((name) => engine.awaitingLinks(seen, name, { ...page, path: undefined })),
    holders: engine.filesLinkingTo(seen, ["Oak.md", "leaf.png"]),
    suggestions: await Promise.all([undefined, ...notes].map(suggest)),
  };
}

test("every answer about links is the one that a vault without the unseen files gives", async () => {
  await fc.assert(
    fc.asyncProperty(fc.dictionary(path, text, { minKeys: 10, maxKeys: 20 }), area, async (texts, seen) => {
      const files = Object.fromEntries(Object.entries(texts).map(([name, content]) => [name, stored(name, content)]));
      const vault = makeVault({ ...files, "Open/Yew.md": "" });
      const whole = await engineOf(vault.root);
      await answers(whole, WHOLE_VAULT);
      const limited = await answers(whole, seen);
      for (const name of [...Object.keys(files), "Secret", "Open/Secret"]) {
        if (!sees(seen, name)) rmSync(vault.at(name), { force: true, recursive: true });
      }
      expect(limited).toEqual(await answers(await engineOf(vault.root), { ...WHOLE_VAULT, within: seen.within }));
    }),
    { seed: 4, numRuns: 20 },
  );
}, 60_000);

test("after any edits by two processes, links are as in a new index, and as the plain resolver has them", async () => {
  const edit = fc.record({ path, text: fc.option(text, { freq: 3 }), by: fc.nat(1), asks: fc.nat(3) });
  await fc.assert(
    fc.asyncProperty(fc.array(edit, { minLength: 30, maxLength: 40 }), area, async (edits, seen) => {
      const vault = makeVault();
      const file = join(temporaryFolder(), "index.db");
      const engines = [await engineOf(vault.root, file), await engineOf(vault.root, file)];
      for (const edit of edits) {
        if (edit.text === null) rmSync(vault.at(edit.path), { force: true });
        else vault.write(edit.path, stored(edit.path, edit.text));
        await engines[edit.by]?.refresh([edit.path]);
        for (const sight of [WHOLE_VAULT, seen]) engines[edit.asks]?.brokenLinks(sight);
      }
      const fresh = await engineOf(vault.root);
      for (const sight of [WHOLE_VAULT, seen]) {
        const expected = await answers(fresh, sight);
        for (const engine of engines) expect(await answers(engine, sight)).toEqual(expected);
      }
      const resolve = linkResolver(fresh.filePaths(WHOLE_VAULT));
      const graph = fresh.linkGraph(WHOLE_VAULT);
      for (const note of graph.files().filter(({ path }) => path.endsWith(".md"))) {
        const leads = findLinks(parseNote(vault.read(note.path))).map((one) => resolve(one.path, note.path));
        expect(graph.leads(note).map((lead) => lead?.path)).toEqual(leads);
      }
    }),
    { seed: 4, numRuns: 8 },
  );
}, 60_000);

test("links follow a change to more notes than are worth following one by one", async () => {
  const names = Array.from({ length: 2100 }, (_, n) => `Old/${n}.md`);
  const vault = makeVault({
    ...Object.fromEntries(names.map((name) => [name, "[[Oak]]"])),
    "Oak.md": "![[leaf.png]]",
    "leaf.png": "",
  });
  const engine = await engineOf(vault.root);
  expect(engine.filesLinkingTo(WHOLE_VAULT, ["Oak"])).toHaveLength(2100);
  rmSync(vault.at("Old"), { recursive: true });
  await engine.refresh(["Old"]);
  expect(engine.filePaths(WHOLE_VAULT)).toEqual(["Oak.md", "leaf.png"]);
  expect(engine.filesLinkingTo(WHOLE_VAULT, ["Oak", "leaf.png"])).toEqual(["Oak.md"]);
}, 60_000);
