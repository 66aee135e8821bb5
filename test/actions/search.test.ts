import { utimesSync } from "node:fs";
import fc from "fast-check";
import { expect, test } from "vitest";
import { connected, type Json, openUrl } from "../support/caller.js";

const NOTES = {
  "Garden/Quince.md": "---\ntags: [fruit/tree]\nstatus: active\naliases: [Cydonia]\n---\nIt flowers in May. 🌱\n",
  "Garden/Jobs.md": '---\nstatus: inactive\nowner: "[[Tool shed]]"\n---\nPrune the quince in winter. #chores\n',
  "Gardening books.md": "A winter read on pruning, bought 2027-01-04. NASA appears once.\n",
  "Kitchen.md": "Jam needs sugar.\n\nThe quince jam sets in an hour.\n",
};

test("a whole question finds the note that answers it, with the passage and a link", async () => {
  const { ok, url } = await connected(NOTES);
  const { results, data } = await ok("search", { query: "How long does the quince jam take to set?" });
  expect(results[0]).toEqual({
    id: "Kitchen.md",
    title: "Kitchen",
    url: openUrl(url, "Kitchen.md"),
    snippet: "Jam needs sugar. The quince jam sets in an hour.",
  });
  expect(data).toEqual({ total: 3 });
});

test("fetch reads just the section that a result names", async () => {
  const { ok } = await connected({ "Log.md": "# Day\nRain.\n# Day\nPicked quinces.\n# Night\n" });
  const [{ id, heading }] = (await ok("search", { query: "quince" })).results;
  expect([id, heading]).toEqual(["Log.md", "Day[2]"]);
  expect((await ok("fetch", { id, heading })).text).toBe("# Day\nPicked quinces.\n");
});

test("a title outranks a mention", async () => {
  const { found } = await connected(NOTES);
  expect((await found("quince"))[0]).toBe("Garden/Quince.md");
});

test("operators and filters select exactly", async () => {
  const { found } = await connected(NOTES);
  const cases: [string, object, string[]][] = [
    ['"quince jam"', {}, ["Kitchen.md"]],
    ["“quince jam” winter", {}, ["Kitchen.md"]],
    ["quince -jam -winter", {}, ["Garden/Quince.md"]],
    ['winter -"the quince"', {}, ["Gardening books.md"]],
    ["tag:fruit", {}, ["Garden/Quince.md"]],
    ["tag:#CHORES", {}, ["Garden/Jobs.md"]],
    ["tag:fru", {}, []],
    ["quince -tag:fruit/tree -path:kitchen", {}, ["Garden/Jobs.md"]],
    ['path:"ning books"', {}, ["Gardening books.md"]],
    ["[status:active]", {}, ["Garden/Quince.md"]],
    ["[owner:[[Tool shed]]]", {}, ["Garden/Jobs.md"]],
    ["[Owner:]", {}, ["Garden/Jobs.md"]],
    ["cydonia", {}, ["Garden/Quince.md"]],
    ["🌱", {}, ["Garden/Quince.md"]],
    ["2027-01-04", {}, ["Gardening books.md"]],
    ["2027-01-05", {}, []],
    ["winter", { searchInPath: "garden/" }, ["Garden/Jobs.md"]],
    ["NASA", { caseSensitive: true }, ["Gardening books.md"]],
    ["Where is NASA?", { caseSensitive: true }, ["Gardening books.md"]],
    ["nasa", { caseSensitive: true }, []],
    ["^jam .+r\\.$", { useRegex: true }, ["Kitchen.md"]],
    ["^jam", { useRegex: true, caseSensitive: true }, []],
  ];
  for (const [query, more, ids] of cases) expect(await found(query, more), query).toEqual(ids);
});

test("unspaced scripts, accents and other Unicode forms are found", async () => {
  const { found } = await connected({
    "J.md": "明日は庭で働く",
    "F.md": "\ufeffUn cafe\u0301\r\nà l'ombre\r\n",
    "R.md": "Сад",
  });
  for (const query of ["庭", "いつ庭で働きますか"]) expect(await found(query)).toEqual(["J.md"]);
  for (const query of ["café", "CAFE", "ombre"]) expect(await found(query)).toEqual(["F.md"]);
  expect(await found("^Un café\\nà", { useRegex: true })).toEqual(["F.md"]);
  expect(await found("сад")).toEqual(["R.md"]);
});

test("modifiedSince and modifiedUntil take in their whole day", async () => {
  const { vault, found } = await connected();
  for (const day of [1, 2, 3]) {
    vault.write(`${day}.md`, "moss");
    utimesSync(vault.at(`${day}.md`), new Date(), new Date(`2020-05-0${day}T18:00Z`));
  }
  await expect
    .poll(() => found("moss", { modifiedSince: "2020-05-02", modifiedUntil: "2020-05-02" }))
    .toEqual(["2.md"]);
});

test.each([false, true])("pages hold every hit once and stay under the size cap (regex: %s)", async (useRegex) => {
  const names = Array.from({ length: 230 }, (_, n) => `${"長い名前".repeat(5)} ${n}.md`);
  const { ok, refused } = await connected(Object.fromEntries(names.map((name) => [name, "moss ".repeat(200)])));
  const ids: string[] = [];
  let cursor: string | undefined;
  do {
    const envelope = await ok("search", { query: "moss", useRegex, limit: 100, cursor });
    expect(JSON.stringify(envelope).length).toBeLessThanOrEqual(60_000);
    expect(envelope.data.total).toBe(230);
    ids.push(...envelope.results.map((hit: Json) => hit.id));
    cursor = envelope.data.nextCursor;
    if (cursor) expect(await refused("invalid_input", "search", { query: "fern", cursor })).toContain("another call");
  } while (cursor);
  expect(ids.toSorted()).toEqual(names.toSorted());
});

test("bad queries name their cause, and the next one works", async () => {
  const { refused, found } = await connected({ "A.md": `${"a".repeat(50_000)}! moss` });
  expect(await refused("invalid_input", "search", { query: " " })).toContain("empty");
  expect(await refused("invalid_input", "search", { query: "tag:" })).toContain("tag:projects");
  expect(await refused("invalid_input", "search", { query: "(", useRegex: true })).toContain("Unterminated group");
  expect(await refused("invalid_input", "search", { query: "^(a+)+$", useRegex: true })).toContain("takes too long");
  expect(await refused("not_found", "search", { query: "moss", searchInPath: "Nope" })).toContain("No folder");
  expect(await found("moss")).toEqual(["A.md"]);
});

test("no query is read as SQL", async () => {
  const { act } = await connected(NOTES);
  const piece = fc.constantFrom(
    ..."\" ' - * ( ) [ ] : ^ \\ % AND OR NOT NEAR tag: path: jam 庭 ー \u0301 \0 🌱 \ud800".split(" "),
    " ",
  );
  await fc.assert(
    fc.asyncProperty(fc.string({ unit: piece }), fc.boolean(), async (query, caseSensitive) => {
      const { error } = await act("search", { query, caseSensitive });
      expect(error?.code ?? "invalid_input").toBe("invalid_input");
    }),
    { seed: 1, numRuns: 300 },
  );
});
