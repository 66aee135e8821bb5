import { expect, test } from "vitest";
import { connected, type Json } from "../support/caller.js";

const ALL = { CHATGPT_FACADE_TOOLSETS: "all" };

test("rows come in pages, or as a Markdown table, and say what was left out", async () => {
  const files = { "A.md": '---\nrating: 2\nnote: "a|b\\nc"\n---', "B.md": "rating:: 3\nnote:: 1, 2", "C.md": "" };
  const { ok } = await connected(files, { env: ALL });
  const query = 'TABLE rating * 2 AS "Double", note FROM "" OR "Nowhere"';
  const { data } = await ok("dataview_query", { query, limit: 1 });
  expect(data).toEqual({
    headers: ["File", "Double", "note"],
    rows: [["[[A.md]]", 4, "a|b\nc"]],
    total: 2,
    nextCursor: expect.any(String),
    warnings: [
      "FROM takes full paths, and there are no notes at: Nowhere",
      expect.stringMatching(/1 row\(s\).*null \* number at line 1, column 14/),
    ],
  });
  expect((await ok("dataview_query", { query, cursor: data.nextCursor })).data.rows).toEqual([["[[B.md]]", 6, [1, 2]]]);
  expect((await ok("dataview_query", { query, format: "table" })).data.table).toBe(
    "| File | Double | note |\n| --- | --- | --- |\n| [[A.md]] | 4 | a\\|b<br>c |\n| [[B.md]] | 6 | 1, 2 |",
  );
});

test("a task's row leads to update_task, and the next query sees the change", async () => {
  const { ok, vault } = await connected({ "A.md": "- [ ] cafe\u0301\r\n- [ ] cafe\u0301\r\n" }, { env: ALL });
  const open = async () => (await ok("dataview_query", { query: "TASK WHERE !completed" })).data;
  const { headers, rows } = await open();
  expect(headers).toEqual(["text", "status", "taskRef"]);
  await ok("update_task", { taskRef: rows[1][2], status: "completed" });
  expect(vault.read("A.md")).toMatch(/^- \[ \] cafe\u0301\r\n- \[x\] /);
  expect((await open()).total).toBe(1);
});

test("this is the note in filePath", async () => {
  const { ok, refused } = await connected({ "A.md": "n:: 1", "B.md": "[[A]]" }, { env: ALL });
  const query = "LIST this.n FROM [[]] WHERE file.mday >= date(yesterday)";
  expect((await ok("dataview_query", { query, filePath: "a" })).data.rows).toEqual([["[[B.md]]", 1]]);
  expect(await refused("invalid_input", "dataview_query", { query })).toMatch(/line 1, column 6. Name it in filePath/);
  await refused("not_found", "dataview_query", { query, filePath: "Gone" });
});

test("every query answers as it would if the hidden folder did not exist", async () => {
  const open = { "A.md": "#t [[S]] [[Twin]] [[P/S]]\n\nup:: [[S]]", "Deep/Er/Twin.md": "n:: 1" };
  const hidden = { "P/S.md": "#t [[A]] [[Gone]]\n\nn:: 7\n- [ ] secret", "P/Twin.md": "n:: 8" };
  const queries = [
    ...['""', '"P"', '"P/S"', "#t", "-#u", "[[A]]", "[[S]]", "[[Gone]]", "outgoing([[A]])", "outgoing([[P/S]])"].map(
      (source) => `LIST FROM ${source}`,
    ),
    "TASK",
    'TABLE file.inlinks, file.outlinks, file.outlinks.n, up, up.n, [[P/S.md]].n, link("S"), date([[S]]), [[S]].file',
  ];
  const answersOf = async ({ act }: { act: (action: string, input: object) => Promise<Json> }) => [
    ...(await Promise.all(queries.map((query) => act("dataview_query", { query })))),
    await act("dataview_query", { query: "LIST this.n", filePath: "P/S.md" }),
  ];
  const guarded = await connected({ ...open, ...hidden }, { env: { ...ALL, VAULTGATE_HIDDEN_FOLDERS: "P" } });
  const without = await answersOf(await connected(open, { env: ALL }));
  expect(without.filter(({ success }) => success)).toHaveLength(queries.length);
  expect(await answersOf(guarded)).toEqual(without);
});

test("no result outgrows its limit", async () => {
  const { ok } = await connected({ "A.md": "", "B.md": "", "C.md": "", "D.md": "", "E.md": "" }, { env: ALL });
  const columns = ['"|" * 99999', '"\u0001" * 99999', 'split("|" * 99999, "")', `{a: "\\"" * 99999}`];
  const wide = Array(50)
    .fill(`"|" * 9999 AS "${"|".repeat(150)}"`)
    .join();
  for (const column of [...columns, wide]) {
    for (const format of ["rows", "table"]) {
      const envelope = await ok("dataview_query", { query: `TABLE ${column}`, format });
      expect(JSON.stringify(envelope).length).toBeLessThan(60_000);
      expect(envelope.data.warnings).toEqual([expect.stringContaining("cut")]);
    }
  }
});
