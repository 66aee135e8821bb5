import { linkSync, mkdirSync, readdirSync, renameSync, rmSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "vitest";
import { callerOf, connected, readJson } from "../../support/caller.js";
import { startFacade } from "../../support/facade.js";

const health = (url: string) => fetch(`${url}/health`).then(async (reply) => [reply.status, await readJson(reply)]);

test("outside edits, deletions and saves by renaming are followed", async () => {
  const { vault, found } = await connected({ "A.md": "moss", "B.md": "moss" });
  expect(await found("moss")).toHaveLength(2);
  vault.write("A.md", "fern");
  rmSync(vault.at("B.md"));
  vault.write(".C.tmp", "moss");
  renameSync(vault.at(".C.tmp"), vault.at("C.md"));
  await expect.poll(() => found("moss")).toEqual(["C.md"]);
  expect(await found("fern")).toEqual(["A.md"]);
});

test("a renamed folder is followed, and so are later notes in its subfolders", async () => {
  const { vault, found } = await connected({ "Old/Deep/A.md": "moss" });
  expect(await found("moss")).toEqual(["Old/Deep/A.md"]);
  renameSync(vault.at("Old"), vault.at("New"));
  await expect.poll(() => found("moss")).toEqual(["New/Deep/A.md"]);
  vault.write("New/Deep/B.md", "fern");
  vault.write("X/Y/Z/C.md", "reed");
  await expect
    .poll(async () => [await found("fern"), await found("reed")])
    .toEqual([["New/Deep/B.md"], ["X/Y/Z/C.md"]]);
  mkdirSync(vault.at(".trash"));
  renameSync(vault.at("New"), vault.at(".trash/New"));
  await expect.poll(() => found("moss fern")).toEqual([]);
});

test("a write is searchable at once, also through another server that shares the state folder", async () => {
  const first = await connected({ "A.md": "" });
  const second = await callerOf((await startFacade({ vault: first.vault, stateDir: first.stateDir })).url);
  for (let n = 0; n < 10; n++) {
    await first.ok("append_note", { filePath: "A", content: `word${n}` });
    expect(await (n % 2 ? first : second).found(`word${n}`)).toEqual(["A.md"]);
  }
});

test("periodic reconciliation finds what no watcher reports", async () => {
  const { vault, found } = await connected(
    { "A.md": "moss" },
    { env: { OBSIDIAN_CACHE_REFRESH_INTERVAL_MIN: "0.01" } },
  );
  expect(await found("moss")).toEqual(["A.md"]);
  // A change made through a hard link elsewhere raises no event in the vault's folders.
  linkSync(vault.at("A.md"), vault.at("../link"));
  await new Promise((resolve) => setTimeout(resolve, 100));
  writeFileSync(vault.at("../link"), "fern");
  await expect.poll(() => found("fern")).toEqual(["A.md"]);
});

test("a restart catches up with changes made meanwhile, and rebuilds a damaged index", async () => {
  const { vault, stateDir, stop, found } = await connected({ "A.md": "moss", "B.md": "moss" });
  await found("moss");
  await stop();
  vault.write("A.md", "fern");
  const second = await connected({}, { vault, stateDir });
  expect(await second.found("moss")).toEqual(["B.md"]);
  await second.stop();
  const files = readdirSync(join(stateDir, "index"));
  expect(files).toHaveLength(1);
  for (const name of files) writeFileSync(join(stateDir, "index", name), "not a database".repeat(1000));
  expect(await (await connected({}, { vault, stateDir })).found("fern")).toEqual(["A.md"]);
});

test("with the cache off, nothing of the index reaches the disk", async () => {
  const { found, stateDir } = await connected({ "A.md": "moss" }, { env: { OBSIDIAN_ENABLE_CACHE: "false" } });
  expect(await found("moss")).toEqual(["A.md"]);
  expect(readdirSync(stateDir)).not.toContain("index");
});

test("a vault that goes away is unavailable, not empty, and works again when it is back", async () => {
  const { vault, url, found, refused } = await connected({ "A.md": "moss" });
  await found("moss");
  expect(await health(url)).toEqual([200, { status: "ok" }]);
  renameSync(vault.root, `${vault.root} away`);
  expect(await health(url)).toEqual([503, { status: "degraded" }]);
  expect(await refused("unavailable", "search", { query: "moss" })).not.toContain(vault.root);
  await refused("unavailable", "fetch", { id: "A" });
  await refused("unavailable", "create_note", { filePath: "B" });
  expect(vault.has("")).toBe(false);
  renameSync(`${vault.root} away`, vault.root);
  await expect.poll(() => health(url)).toEqual([200, { status: "ok" }]);
  vault.write("C.md", "fern");
  await expect.poll(() => found("fern")).toEqual(["C.md"]);
});
