import { readdirSync } from "node:fs";
import { expect, test } from "vitest";
import { auditLines, callerOf } from "../support/caller.js";
import { spawnFacade } from "../support/command.js";
import { SEED, seededRandom, times } from "./support.js";

const EACH = 125;
const DAY = "2031-03-01";

const lines = (make: (n: number) => string) => times(EACH, (n) => `${make(n)}\n`).join("");
const sorted = (text: string) => text.split("\n").filter(Boolean).sort();

test("1,000 simultaneous writes through two processes all land, each with one audit line", async () => {
  const board = (word: string, status: string) =>
    `# Words\n\n${lines((n) => `- ${word} ${n}.`)}\n# Tasks\n\n${lines((n) => `- [${status}] chore ${n}.`)}\n# Inbox\n`;
  const files = { "Log.md": "- start\n", "Board.md": board("a long old word", " ") };
  const first = await spawnFacade({ files });
  const { vault, stateDir } = first;
  const second = await spawnFacade({ vault, stateDir });
  const [a, b] = [await callerOf(first.url), await callerOf(second.url)];
  const callerFor = (n: number) => (n % 2 ? a : b);
  const drafts = await Promise.all(
    times(EACH, (n) => callerFor(n).ok("create_note", { filePath: `Notes/draft ${n}`, content: "draft" })),
  );

  const writesOf = (n: number): [string, object][] => [
    ["append_note", { filePath: "Log", content: `- last ${n}` }],
    ["append_note", { filePath: "Log", content: `- first ${n}`, mode: "prepend" }],
    ["append_note", { filePath: "Board", content: `- filed ${n}`, heading: "Inbox" }],
    ["edit_note", { filePath: "Board", edits: [{ find: `a long old word ${n}.`, replace: `new ${n}.` }] }],
    ["update_task", { filePath: "Board", taskText: `chore ${n}.`, status: "in-progress" }],
    ["create_task", { filePath: `@daily:${DAY}`, text: `errand ${n}` }],
    ["create_note", { filePath: `Notes/note ${n}`, content: `text ${n}\n` }],
    ["undo_write", { writeId: drafts[n].data.writeId }],
  ];
  const calls = times(EACH, (n) => writesOf(n).map((write) => () => callerFor(n).ok(...write))).flat();
  const startedAt = performance.now();
  const replies = await Promise.all(
    seededRandom()
      .shuffled(calls)
      .map((call) => call()),
  );
  const seconds = (performance.now() - startedAt) / 1000;

  const [above = "", below = ""] = vault.read("Log.md").split("- start\n");
  expect(sorted(above)).toEqual(sorted(lines((n) => `- first ${n}`)));
  expect(sorted(below)).toEqual(sorted(lines((n) => `- last ${n}`)));
  const [edited, inbox = ""] = vault.read("Board.md").split(/(?<=# Inbox\n)/);
  expect(edited).toBe(board("new", "/"));
  expect(sorted(inbox)).toEqual(sorted(lines((n) => `- filed ${n}`)));
  expect(sorted(vault.read(`${DAY}.md`))).toEqual(sorted(lines((n) => `- [ ] errand ${n}`)));
  expect(readdirSync(vault.at("Notes")).sort()).toEqual(times(EACH, (n) => `note ${n}.md`).sort());
  expect(times(EACH, (n) => vault.read(`Notes/note ${n}.md`)).join("")).toBe(lines((n) => `text ${n}`));

  const audited = auditLines(stateDir).slice(drafts.length);
  expect(new Set(audited.map(({ writeId }) => writeId)).size).toBe(calls.length);
  expect(audited.map(({ status, writeId }) => `${status} ${writeId}`).sort()).toEqual(
    replies.map(({ data }) => `ok ${data.writeId}`).sort(),
  );
  for (const { ok } of [a, b]) expect((await ok("task_query", { status: "all" })).data.total).toBe(2 * EACH);

  const turns = audited.filter(({ clientId }, n) => n > 0 && clientId !== audited[n - 1]?.clientId).length;
  console.log(
    `Seed ${SEED}: ${replies.length} simultaneous writes in ${seconds.toFixed(1)} s, all in their notes, with ` +
      `${audited.length} audit lines. The lock passed between the two processes ${turns} times.`,
  );
});
