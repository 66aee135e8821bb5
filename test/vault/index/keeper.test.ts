import { readdirSync, rmSync } from "node:fs";
import { expect, test } from "vitest";
import { makeVault, temporaryFolder } from "../../support/vault.js";
import { keeperOf } from "./support.js";

test("a first indexing shows its progress, and the report counts notes and names the unreadable", async () => {
  const vault = makeVault({ "A.md": "moss", "B.md": Buffer.from([0xff]), "c.png": "" });
  const steps: number[][] = [];
  const keeper = keeperOf(vault.root, { onProgress: (...step) => steps.push(step) });
  await keeper.ready();
  expect(steps.at(-1)).toEqual([3, 3]);
  expect(await keeper.report()).toEqual({ status: "ok", notes: 2, unreadable: ["B.md"] });
  rmSync(vault.root, { recursive: true });
  expect(await keeper.report()).toMatchObject({ status: "degraded", problem: expect.stringContaining("ENOENT") });
});

test("a lazy keeper starts with the first question", async () => {
  const cacheFolder = temporaryFolder();
  const keeper = keeperOf(makeVault({ "A.md": "moss" }).root, { lazy: true, cacheFolder });
  expect(await keeper.report()).toEqual({ status: "ok", notes: 0, unreadable: [] });
  expect(readdirSync(cacheFolder)).toEqual([]);
  expect((await keeper.ready()).partial).toBe(false);
  expect((await keeper.report()).notes).toBe(1);
});
