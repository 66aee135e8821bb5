import { setImmediate as nextTurn } from "node:timers/promises";
import { expect, test } from "vitest";
import { auditLines, callerOf, connected } from "../../support/caller.js";
import { spawnFacade } from "../../support/command.js";
import { ON_DISK } from "../../support/stores.js";
import { tree, WITH_NOTES } from "./support.js";

const linking = (name: string) =>
  Object.fromEntries(Array.from({ length: 200 }, (_, n) => [`N${100 + n}.md`, `Before [[${name}]] after.\n`]));
const BEFORE = { "Old/Oak.md": "[[../N100]]", ...linking("Oak") };
const AFTER = { "New/Sub/Larch.md": "[[../../N100]]", ...(ON_DISK && { Old: null }), ...linking("Larch") };

test("a move that kill -9 cuts short is all there or not at all, and can be retried", { timeout: 60_000 }, async () => {
  const { vault, stateDir, port, url, stop } = await spawnFacade({ files: BEFORE, env: WITH_NOTES });
  const caller = await callerOf(url);
  const call = { from: "Old/Oak", to: "New/Sub/Larch", requestId: "1" };
  let isOver = false;
  const reply = caller
    .act("move_note", call)
    .catch(() => {})
    .finally(() => {
      isOver = true;
    });
  while (!isOver && !vault.read("N120.md").includes("Larch")) await nextTurn();
  await Promise.all([stop("SIGKILL"), reply]);

  await connected({}, { vault, stateDir, port, env: WITH_NOTES });
  const isMade = auditLines(stateDir).some(({ status }) => status === "ok");
  expect(tree(vault)).toEqual(isMade ? AFTER : BEFORE);
  await caller.ok("move_note", call);
  expect(tree(vault)).toEqual(AFTER);
});
