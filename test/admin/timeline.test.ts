import { expect, test } from "vitest";
import { diffLines } from "../../src/owner/diff-lines.js";
import { byIdPrefix } from "../../src/owner/ids.js";
import { startConsole } from "./support.js";

const APP = "https://app.example/callback";

test("the pages of the timeline hold every write once, newest first", async () => {
  const { connectFrom, admin } = await startConsole();
  const { act } = await connectFrom(APP);
  for (let n = 0; n < 17; n++) await act("create_note", { filePath: `N${n}`, content: `line ${n}\n` });
  const numbers = (page: string) => [...page.matchAll(/<ins>\+ line (\d+)</g)].map(([, n]) => Number(n));
  const first = (await admin("?before=soon&done=constructor")).text;
  const second = (await admin(/\?before=\d+/.exec(first)?.[0])).text;
  expect([...numbers(first), ...numbers(second)]).toEqual(Array.from({ length: 17 }, (_, n) => 16 - n));
  expect(second).not.toContain("Older");
});

test("a large change is cut on both pages, which say so", async () => {
  const { connectFrom, admin } = await startConsole();
  const { act } = await connectFrom(APP);
  for (const [filePath, content] of Object.entries({ Tall: "a line\n".repeat(50_000), Wide: "w".repeat(500_000) })) {
    const { writeId } = (await act("create_note", { filePath, content })).data;
    const { text } = await admin(`/writes/${writeId}`);
    expect([text.length < 250_000, text.includes(`vaultgate audit ${writeId.slice(0, 8)}`)]).toEqual([true, true]);
  }
  const { text } = await admin();
  expect([text.length < 25_000, text.match(/Show more of this change/g)?.length]).toEqual([true, 2]);
});

test("a refused write is listed with its cause, and an unknown write is a clear page", async () => {
  const { connectFrom, admin } = await startConsole();
  const client = await connectFrom(APP);
  await client.limit({ write: "Work" });
  await client.act("append_note", { filePath: "Note", content: "x" });
  expect((await admin()).text).toMatch(/Recently refused.*Note.*Test \(app\.example\).*append_note.*forbidden/s);
  expect(await admin("/writes/zzzz/undo", {})).toMatchObject({
    status: 404,
    text: expect.stringContaining("No write has"),
  });
});

test("a note's line that looks like a header is still a change", () => {
  const diff = "--- a/A.md\n+++ b/A.md\n@@ -1,1 +1,2 @@\n--- x\r\n+++ y\u202e\n+@@ -1 +1 @@\n--- a/B.md\n";
  expect(Array.from(diffLines(diff), ({ kind, text }) => `${kind}: ${text}`).slice(2)).toEqual([
    "hunk: @@ -1,1 +1,2 @@",
    "removed: --- x",
    "added: +++ y\\u{202e}",
    "added: +@@ -1 +1 @@",
    "file: --- a/B.md",
  ]);
});

test("the start of an id is enough only while it is unique", () => {
  const find = (typed: string) => () => byIdPrefix([{ id: "abcd1" }, { id: "abcd2x" }], typed, "grant", "").id;
  expect(find(" ABCD2")()).toBe("abcd2x");
  expect(find("abcd")).toThrow("Give more of the id: abcd1, abcd2x.");
  expect(find("")).toThrow("at least the first 4");
});
