import { expect, test, vi } from "vitest";
import { callerOf, connected } from "../support/caller.js";
import { setClock } from "../support/clock.js";

const DAY_MS = 24 * 60 * 60 * 1000;
const LONG_TOKENS = { CHATGPT_FACADE_TOKEN_TTL_SECONDS: "9000000" };
const passDays = (days: number) => vi.setSystemTime(Date.now() + days * DAY_MS);

test("writes expire after 30 days, and a requestId after ten minutes", async () => {
  setClock("2031-03-01T10:00Z");
  const { ok, refused, vault } = await connected({ "A.md": "" }, { env: LONG_TOKENS });
  const append = async () => (await ok("append_note", { filePath: "A", content: "- x", requestId: "r" })).data;
  const old = await append();
  passDays(2);
  const recent = await append();
  passDays(29);
  await ok("create_note", { filePath: "B" });
  await refused("not_found", "undo_write", { writeId: old.writeId });
  await ok("undo_write", { writeId: recent.writeId });
  expect(vault.read("A.md")).toBe("- x\n");
});

test("a client that fills the history is refused, others go on, and only week-old writes make room", async () => {
  setClock("2031-03-01T10:00Z");
  const greedy = await connected({ "A.md": "" }, { env: { ...LONG_TOKENS, VAULTGATE_HISTORY_MAX_MB: "1" } });
  const modest = await callerOf(greedy.url);
  const kept = (await modest.ok("append_note", { filePath: "A", content: "mine" })).data;
  const large = (n: number) => ({ filePath: `Large ${n}`, content: "x".repeat(200_000) });
  const oldest = (await greedy.ok("create_note", large(1))).data;
  await greedy.ok("create_note", large(2));
  passDays(6);
  expect(await greedy.refused("too_large", "create_note", large(3))).toContain("VAULTGATE_HISTORY_MAX_MB");
  expect(greedy.vault.has("Large 3.md")).toBe(false);
  await modest.ok("create_note", large(4));
  passDays(2);
  await greedy.ok("create_note", large(3));
  await greedy.refused("not_found", "undo_write", { writeId: oldest.writeId });
  await modest.ok("undo_write", { writeId: kept.writeId });
});

test("appending to a large note does not use up the history", async () => {
  const body = `${"word ".repeat(100)}\n`.repeat(2000);
  const { ok, vault } = await connected({ "A.md": body }, { env: { VAULTGATE_HISTORY_MAX_MB: "1" } });
  for (const mode of ["append", "prepend", "append"]) await ok("append_note", { filePath: "A", content: "- x", mode });
  expect(vault.read("A.md") === `- x\n\n${body}\n- x\n- x\n`).toBe(true);
});
