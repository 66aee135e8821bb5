import fc from "fast-check";
import { DateTime, IANAZone } from "luxon";
import { expect, onTestFinished, test, vi } from "vitest";
import { loadQuerySettings } from "../../../src/vault/dataview/settings.js";
import { balanced, readDate, timeBetween } from "../../../src/vault/dataview/time.js";
import { WHOLE_VAULT } from "../../../src/vault/index/conditions.js";
import { parseNote } from "../../../src/vault/note/parse.js";
import { findInlineTags } from "../../../src/vault/note/tags.js";
import { type Files, makeVault } from "../../support/vault.js";
import { engineOf } from "../index/support.js";

async function engineWith(files: Files) {
  const vault = makeVault(files);
  const engine = await engineOf(vault.root);
  const settings = await loadQuerySettings(async () => undefined);
  const ask = (query: string, limit = 100, area = WHOLE_VAULT) =>
    engine.dataview(area, { query, settings, offset: 0, limit, maxChars: 48_000 });
  const rows = async (query: string, area = WHOLE_VAULT) =>
    (await ask(query, 100, area)).rows.map(({ cells }) => cells);
  await ask("LIST");
  return { vault, engine, ask, rows };
}

/** Time passes only when it is looked at. `meanwhile` runs whenever the thread is free. */
function slowClock(msPerLook: number, meanwhile = () => {}) {
  let [now, lastFree, longest] = [0, 0, 0];
  const clock = vi.spyOn(performance, "now").mockImplementation(() => (now += msPerLook));
  const longestWait = () => Math.max(longest, now - lastFree);
  function turn(): void {
    [longest, lastFree] = [longestWait(), now];
    meanwhile();
    next = setImmediate(turn);
  }
  let next = setImmediate(turn);
  onTestFinished(() => {
    clearImmediate(next);
    clock.mockRestore();
  });
  return longestWait;
}

const range = (count: number) => `split("x" * ${count}, "")`;

test("one row that reads every note lets other questions in", async () => {
  const { rows } = await engineWith(Object.fromEntries(Array.from({ length: 400 }, (_, n) => [`${n}.md`, `- ${n}`])));
  const longestWait = slowClock(1);
  expect(await rows("LIST WITHOUT ID sum(number(flat(rows.file.lists.text))) GROUP BY 1")).toEqual([[79_800]]);
  expect(longestWait()).toBeLessThan(200);
});

test.each(["SORT n", "GROUP BY n"])("%s lets other questions in", async (command) => {
  const text = Array.from({ length: 5000 }, (_, n) => `n:: ${"x".repeat(900)}${(n * 7919) % 5000}`).join("\n");
  const { rows } = await engineWith({ "A.md": text });
  const longestWait = slowClock(0.2);
  const found = await rows(`LIST WITHOUT ID number(n) FLATTEN n ${command} LIMIT 3`);
  expect(found).toEqual([[0], [1], [10]]);
  expect(longestWait()).toBeLessThan(100);
});

test("a row that would keep the thread for long is refused after two seconds", async () => {
  const { ask } = await engineWith({ "A.md": "" });
  const longestWait = slowClock(1);
  await expect(ask(`LIST map(${range(9999)}, (a) => all(${range(9999)}, (b) => a = b))`)).rejects.toThrow("one row");
  expect(longestWait()).toBeLessThan(2100);
});

test("other questions get in between queries that wait their turn", async () => {
  const { ask } = await engineWith({ "A.md": "" });
  let turns = 0;
  slowClock(0, () => turns++);
  const turnsAtEnd = await Promise.all([1, 2, 3].map(() => ask("LIST").then(() => turns)));
  expect(new Set(turnsAtEnd).size).toBe(3);
});

test("a task whose note changes during the query is not given another task's reference", async () => {
  const { engine, ask } = await engineWith({ "A.md": "- [ ] water" });
  const change = "UPDATE notes SET revision = 'new'; UPDATE tasks SET raw = '- [ ] burn'";
  // The first turn comes before the query has listed its notes.
  let turns = 0;
  slowClock(50, () => ++turns === 2 && engine.db.exec(change));
  expect((await ask("TASK")).rows).toEqual([{ cells: ["water", " "], isCut: false, task: undefined }]);
});

test("a time zone's spellings do not each take up memory", async () => {
  const { rows } = await engineWith({ "A.md": "" });
  const create = vi.spyOn(IANAZone, "create");
  onTestFinished(() => create.mockRestore());
  expect(readDate("2021-04-18T09:30[aSia/toKyo]")?.toISO()).toBe("2021-04-18T09:30:00.000+09:00");
  expect(readDate("2021-04-18T09:30[Asia/Atlantis]")).toBeUndefined();
  expect(new Set(create.mock.calls.flat())).toEqual(new Set(["Asia/Tokyo"]));
  const kept = IANAZone.create("Asia/Tokyo");
  expect(await rows('LIST WITHOUT ID date("2021 ASIA/tokyo", "yyyy z") = date("2020-12-31T15:00Z")')).toEqual([[true]]);
  expect(IANAZone.create("Asia/Tokyo")).not.toBe(kept);
});

test("a duration whose parts cancel out cannot be scaled past all bounds", async () => {
  const { ask } = await engineWith({ "A.md": "" });
  const huge = `1${"0".repeat(308)}`;
  await expect(ask(`LIST dur("1 day -24 hours") * ${huge}`)).rejects.toThrow("out of range at line 1, column 29");
});

test("a task's path is its note's, in any Unicode form", async () => {
  const { rows } = await engineWith({ "Cafe\u0301.md": "- [ ] a" });
  expect(await rows('TASK WHERE path = file.path AND path = "Caf\u00e9.md"')).toEqual([["a", " "]]);
});

test("no name reaches a prototype", async () => {
  const { rows } = await engineWith({ "A.md": "---\n__proto__: {a: 1}\n---\nconstructor:: 2" });
  const columns = 'a, row["__proto__"].a, constructor, toString, file.constructor, [1].length, {"__proto__": {b: 1}}';
  expect(JSON.stringify(await rows(`TABLE WITHOUT ID ${columns}`))).toBe(
    '[[null,1,2,null,null,[null],{"__proto__":{"b":1}}]]',
  );
});

test("rows off the page still count as left out if a column fails on them", async () => {
  const { ask } = await engineWith({ "A.md": "n:: 1\ns:: a", "B.md": "s:: 2", "C.md": "n:: 1\ns:: b" });
  const failing = [
    "n * 2",
    "length(s)",
    "[length(s)]",
    "default(n * 2, 0)",
    "length(file.name) FLATTEN {name: s} AS file",
  ];
  for (const column of failing)
    expect(await ask(`LIST ${column}`, 1)).toMatchObject({ total: 2, skipped: { rows: 1 } });
});

test("what the index spares reading is what reading would give", async () => {
  const phrase = fc.constantFrom(
    ...["#a", "#A", "#b/c", "`#b/c`", "`#a`", "_#a_", "[[N#A]]", "![[N]]", "[[Gone#x: y|z]]", "#e\u0301", "#1"],
    ...["\n\nMy Key:: 1\n\n", "[my-key:: 2]", "\n- x 📅 2021-02-03\n\n", "\n- [ ] [k:: 3]\n\n", "[ΟΣ.Α:: 4]"],
  );
  const head = fc.constantFrom("", "---\ntags: A, d\nK: 5\n---\n", "\ufeff---\r\nTag: [b]\r\nalias: x\r\n---\r\n");
  const texts = fc.sample(fc.tuple(head, fc.array(phrase, { maxLength: 6 })), { seed: 1, numRuns: 100 });
  const files = Object.fromEntries(texts.map(([start, phrases], n) => [`${n}.md`, start + phrases.join(" ")]));
  const { rows } = await engineWith({ ...files, "N.md": "" });
  for (const [name, tags] of (await rows("TABLE WITHOUT ID file.path, file.etags")) as [string, string[]][]) {
    const inline = new Set(findInlineTags(parseNote(files[name]?.normalize() ?? "")).map(({ name }) => `#${name}`));
    expect(tags.slice(0, inline.size)).toEqual([...inline]);
    expect(tags.slice(inline.size).filter((tag) => !["#A", "#d", "#b"].includes(tag))).toEqual([]);
  }
  const columns = (page: string, links: string) =>
    `TABLE ${["my-key", "My Key", "k", "K", "due", "οσα"].map((key) => `${page}["${key}"]`)}, length(${links}), ` +
    ["[[N]]", "[[N#A]]", "[[Gone#x y]]", '"N"'].map((link) => `contains(${links}, ${link})`);
  expect(await rows(columns("row", "file.outlinks"))).toEqual(await rows(columns("(row + {})", "flat(file.outlinks)")));
});

test("the time between two dates is as Luxon has it", () => {
  const units = ["years", "months", "weeks", "days", "hours", "minutes", "seconds", "milliseconds"] as const;
  const zone = fc.constantFrom("Europe/Berlin", "Europe/Berlin", "Europe/Berlin", "UTC+5:30");
  const day = fc.oneof(fc.nat(1500), fc.constantFrom(29, 30, 58, 59, 85, 86, 87, 302, 303, 304));
  const date = fc
    .tuple(day, fc.nat(23), fc.nat(3_599_999), zone)
    .map(([days, hours, ms, zone]) => DateTime.fromMillis(Date.UTC(2021, 0, 1 + days, hours) + ms, { zone }));
  const known = new Map();
  fc.assert(
    fc.property(date, date, (a, b) => {
      const [found, expected] = [timeBetween(a, b, known), balanced(b.diff(a, [...units]))];
      expect(units.map((unit) => found.get(unit) + 0)).toEqual(units.map((unit) => expected.get(unit) + 0));
    }),
    { seed: 1, numRuns: 800 },
  );
});

test("what is kept between queries follows edits, and each caller's folder rules", async () => {
  const { vault, engine, rows } = await engineWith({ "A.md": "[[B]]", "B.md": "", "P/S.md": "n:: 9 [[B]]" });
  const query = 'TABLE WITHOUT ID n, file.tags, length(file.inlinks), length(file.outlinks) FROM -"P"';
  expect(await rows(query)).toEqual([
    [null, [], 0, 1],
    [null, [], 2, 0],
  ]);
  expect(await rows(query, { ...WHOLE_VAULT, hidden: ["p"] })).toEqual([
    [null, [], 0, 1],
    [null, [], 1, 0],
  ]);
  vault.write("A.md", "N:: 1\n\n#t");
  vault.write("B.md", "---\nn: 2\n---\n[[A]]");
  await engine.refresh(["A.md", "B.md"]);
  expect(await rows(query)).toEqual([
    [1, ["#t"], 1, 0],
    [2, [], 1, 1],
  ]);
});
