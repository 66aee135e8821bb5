import { readdirSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { basename, join } from "node:path";
import { expect, test } from "vitest";
import { WHOLE_VAULT } from "../../../src/vault/index/conditions.js";
import { claimIndexFile } from "../../../src/vault/index/database.js";
import { makeVault, temporaryFolder } from "../../support/vault.js";
import { keeperOf, manyWords } from "./support.js";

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

test("a large index answers at once after a restart, and then catches up", async () => {
  const vault = makeVault(Object.fromEntries(Array.from({ length: 1100 }, (_, n) => [`${n}.md`, "moss"])));
  const cacheFolder = temporaryFolder();
  const first = keeperOf(vault.root, { cacheFolder });
  await first.ready();
  await first.close();
  vault.write("7.md", "fern");
  const steps: number[] = [];
  const { call, partial } = await keeperOf(vault.root, { cacheFolder, onProgress: (done) => steps.push(done) }).ready();
  const total = async (query: string) => (await call("search", WHOLE_VAULT, { query, offset: 0, limit: 1 })).total;
  expect([partial, await total("moss fern")]).toEqual([false, 1100]);
  await expect.poll(() => total("fern"), { timeout: 10_000 }).toBe(1);
  expect(steps).toEqual([]);
}, 30_000);

test("an index with damaged pages is rebuilt", async () => {
  const vault = makeVault({ "A.md": "moss", "Many.md": manyWords("w") });
  const cacheFolder = temporaryFolder();
  const first = keeperOf(vault.root, { cacheFolder });
  await first.ready();
  await first.close();
  const file = join(cacheFolder, readdirSync(cacheFolder)[0] as string);
  // The schema survives, so the file opens, and the damage shows only when a table is read.
  writeFileSync(file, readFileSync(file).fill(0xff, 100_000));
  const keeper = keeperOf(vault.root, { cacheFolder });
  const search = async () => {
    const { call } = await keeper.ready();
    return (await call("search", WHOLE_VAULT, { query: "moss w20999", offset: 0, limit: 10 })).total;
  };
  await expect.poll(search, { timeout: 10_000 }).toBe(2);
});

test("an earlier version's index of the vault is deleted, and no other", async () => {
  const [{ root }, cacheFolder] = [makeVault(), temporaryFolder()];
  const current = basename(claimIndexFile(cacheFolder, root));
  const ofVersion = (version: number) => current.replace(/\d+\.db$/, `${version}.db`);
  const others = [ofVersion(999), "another-v1.db"];
  for (const name of [ofVersion(1), `${ofVersion(1)}-wal`, ...others]) writeFileSync(join(cacheFolder, name), "");
  const keeper = keeperOf(root, { cacheFolder });
  await keeper.ready();
  await keeper.close();
  expect(readdirSync(cacheFolder).sort()).toEqual([current, ...others].sort());
});
