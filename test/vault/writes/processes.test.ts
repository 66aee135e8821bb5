import { appendFileSync, closeSync, openSync, readdirSync, readSync } from "node:fs";
import { setImmediate as tick } from "node:timers/promises";
import { expect, test } from "vitest";
import { auditLines, callerOf } from "../../support/caller.js";
import { spawnFacade } from "../../support/command.js";

const modeOf = (n: number) => (n % 2 ? "append" : "prepend");

test("simultaneous writes through two processes all land, each with one audit line", async () => {
  const first = await spawnFacade({ files: { "Log.md": "- start\n" } });
  const second = await spawnFacade({ vault: first.vault, stateDir: first.stateDir });
  const [a, b] = [await callerOf(first.url), await callerOf(second.url)];
  const lines = Array.from({ length: 100 }, (_, n) => `- line ${n}`);
  const replies = await Promise.all(
    lines.map((content, n) => (n % 3 ? a : b).ok("append_note", { filePath: "Log", content, mode: modeOf(n) })),
  );
  expect(first.vault.read("Log.md").trim().split("\n").toSorted()).toEqual([...lines, "- start"].toSorted());
  expect(
    auditLines(first.stateDir)
      .map((entry) => entry.writeId)
      .toSorted(),
  ).toEqual(replies.map((reply) => reply.data.writeId).toSorted());
});

test("another program's appends survive our appends and prepends", async () => {
  const { url, vault } = await spawnFacade({ files: { "Log.md": "- start\n" } });
  const { ok } = await callerOf(url);
  const lines = ["- start"];
  const add = (line: string) => lines[lines.push(line) - 1];
  const theirs = setInterval(() => appendFileSync(vault.at("Log.md"), `${add(`- theirs ${lines.length}`)}\n`), 1);
  try {
    for (let n = 0; n < 80; n++)
      await ok("append_note", { filePath: "Log", content: add(`- ours ${n}`), mode: modeOf(n) });
  } finally {
    clearInterval(theirs);
  }
  expect(vault.read("Log.md").trim().split("\n").toSorted()).toEqual(lines.toSorted());
});

test("after kill -9 inside a write, the note is whole and the log agrees with it", { timeout: 90_000 }, async () => {
  const body = `${"an ordinary line of text ".repeat(40)}\n`.repeat(4000);
  let facade = await spawnFacade({ files: { "Big.md": body } });
  const { vault, stateDir, port } = facade;
  const { act } = await callerOf(facade.url);
  for (let round = 1; round <= 4; round++) {
    const begun = firstBytesChange(vault.at("Big.md"));
    const reply = act("append_note", { filePath: "Big", content: `mark ${round}`, mode: "prepend" }).catch(() => {});
    await begun;
    await Promise.all([facade.stop("SIGKILL"), reply]);
    facade = await spawnFacade({ vault, stateDir, port });
    const text = vault.read("Big.md");
    const entries = auditLines(stateDir);
    expect(text.replace(/^(mark \d\n\n)*/, "") === body).toBe(true);
    expect([entries.length, entries.at(-1)?.status]).toEqual([round, text.includes(`mark ${round}`) ? "ok" : "error"]);
  }
  expect(readdirSync(vault.root)).toEqual(["Big.md"]);
});

async function firstBytesChange(file: string): Promise<void> {
  const fd = openSync(file, "r");
  const [was, now] = [Buffer.alloc(16), Buffer.alloc(16)];
  readSync(fd, was, 0, 16, 0);
  while (readSync(fd, now, 0, 16, 0) && now.equals(was)) await tick();
  closeSync(fd);
}
