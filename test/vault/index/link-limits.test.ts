import { expect, test } from "vitest";
import { WHOLE_VAULT } from "../../../src/vault/index/conditions.js";
import { parseNote } from "../../../src/vault/note/parse.js";
import { makeVault } from "../../support/vault.js";
import { engineOf } from "./support.js";

const page = { offset: 0, limit: 1000 };
const numbers = (length: number) => Array.from({ length }, (_, n) => n);
const longest = (items: object[]) => Math.max(...items.map((item) => JSON.stringify(item).length));

test("an item of the graph fits in a result however long the paths, and loses no link", async () => {
  const folder = `${'"'.repeat(200)}/`.repeat(4);
  const notes = Object.fromEntries(numbers(40).map((n) => [`${folder}${n}.md`, ""]));
  const engine = await engineOf(
    makeVault({
      ...notes,
      "A.md": numbers(40)
        .map((n) => `[[${n}]]`)
        .join(),
    }).root,
  );
  const items = engine.links(WHOLE_VAULT, "graph", { ...page, path: undefined })?.items as { linksTo: string[] }[];
  expect(longest(items)).toBeLessThan(48_000);
  expect(items.flatMap(({ linksTo }) => linksTo)).toEqual(Object.keys(notes));
});

test("a note's tags fit in a result however long they are", async () => {
  const text = numbers(50).map((n) => `#a/${n}${"\u0001".repeat(990)}`);
  const engine = await engineOf(makeVault({ "A.md": text.join("\n\n") }).root);
  const { items } = engine.report(WHOLE_VAULT, "tags", { ...page, tag: "a" });
  expect(items).toHaveLength(1);
  expect(longest(items)).toBeLessThan(48_000);
});

test("a walk through many notes of one name is not cubic", async () => {
  const notes = Object.fromEntries(numbers(700).map((n) => [`${n}/index.md`, "[[index]] [[Home]]"]));
  const engine = await engineOf(makeVault({ ...notes, "Home.md": "" }).root);
  expect(engine.links(WHOLE_VAULT, "neighbours", { ...page, path: "Home.md", depth: 2 })?.total).toBe(700);
}, 10_000);

test("a note too long to outline spoils no answer", async () => {
  const bad = `---\nup: "[[Oak tree]]"\n---\nElm wood\n\n\`\`\`\n\`\`\`\n\n${"\n".repeat(200_000)}`;
  expect(parseNote(bad).isOutlined).toBe(false);
  const engine = await engineOf(makeVault({ "Bad.md": bad, "Oak tree.md": "[[Bad#x]]", "Elm wood.md": "" }).root);
  for (const path of ["Bad.md", "Oak tree.md", "Elm wood.md"]) {
    const linked = Number(path !== "Elm wood.md");
    for (const kind of ["backlinks", "outgoing"] as const) {
      expect(engine.links(WHOLE_VAULT, kind, { ...page, path, includeContext: true })?.total).toBe(linked);
    }
    const { counts } = await engine.suggestions(WHOLE_VAULT, { ...page, path, templates: [] });
    expect(counts.mentions).toBe(Number(path === "Bad.md"));
  }
  expect((await engine.listFences(WHOLE_VAULT, { offset: 0 })).total).toBe(0);
});
