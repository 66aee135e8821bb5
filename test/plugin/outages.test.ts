import { readdirSync, readFileSync, renameSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "vitest";
import { auditLines } from "../support/caller.js";
import { behindPlugin, IMPATIENT } from "./support.js";

const TASK_SETTINGS = { ".obsidian/plugins/obsidian-tasks-plugin/data.json": '{"globalFilter":"#task"}' };
const FILES = { "In/A.md": "moss\n- [ ] #task sow\n- [ ] no task\n", "Private/B.md": "moss", ...TASK_SETTINGS };
const HIDE = { VAULTGATE_HIDDEN_FOLDERS: "Private" };
const APPEND = { filePath: "A", content: "- b", requestId: "1" };

const puts = (requests: string[]) => requests.filter((line) => line.startsWith("PUT"));
const outcomes = (stateDir: string) => auditLines(stateDir).map(({ status, error }) => error ?? status);

test("with Obsidian closed the index answers and says so, also after a restart, within the folder rules", async () => {
  const first = await behindPlugin(FILES, {}, HIDE);
  expect((await first.ok("search", { query: "moss" })).data).toEqual({ total: 1 });
  await first.plugin.quit();
  let facade: Awaited<ReturnType<typeof first.restart>> = first;
  for (const isRestarted of [false, true]) {
    if (isRestarted) facade = await first.restart();
    const { ok, refused, url } = facade;
    expect(await ok("search", { query: "moss" })).toMatchObject({
      results: [{ id: "In/A.md" }],
      data: { stale: true },
    });
    expect((await ok("task_query", { folder: "in" })).data).toMatchObject({ total: 1, stale: true });
    expect((await ok("list_notes")).data).toMatchObject({ entries: [{ path: "In" }], stale: true });
    expect((await ok("vault_report", { kind: "tags" })).data.stale).toBe(true);
    expect((await ok("dataview_query", { query: "LIST" })).data).toMatchObject({ total: 1, stale: true });
    await refused("not_found", "search", { query: "moss", searchInPath: "Private" });
    expect(await refused("unavailable", "fetch", { id: "In/A" })).toContain("it is closed");
    await refused("unavailable", "create_note", { filePath: "C" });
    expect((await fetch(`${url}/health`)).status).toBe(503);
  }
  await first.plugin.relaunch();
  await expect.poll(async () => (await facade.ok("search", { query: "moss" })).data).toEqual({ total: 1 });
});

test("with Obsidian closed, a hidden folder that the index does not have closes the vault", async () => {
  const { found, vault, plugin, restart } = await behindPlugin(FILES);
  await found("moss");
  await plugin.quit();
  renameSync(vault.at("Private"), vault.at("Personal"));
  const { refused } = await restart({ VAULTGATE_HIDDEN_FOLDERS: "Personal" });
  expect(await refused("unavailable", "search", { query: "moss" })).toContain("closed until its owner");
});

test("a vault that was never indexed does not pass for empty", async () => {
  const { plugin, restart } = await behindPlugin(FILES, {}, { OBSIDIAN_ENABLE_CACHE: "false" });
  await plugin.quit();
  expect(await (await restart()).refused("unavailable", "search", { query: "moss" })).toContain("it is closed");
});

test("a stalled Obsidian does not stall search, but one that refuses the key ends it", async () => {
  const { ok, act, found, plugin } = await behindPlugin(FILES, {}, { ...HIDE, ...IMPATIENT });
  await found("moss");
  plugin.fail(/./, "hang");
  expect((await ok("search", { query: "moss" })).data).toEqual({ total: 1, stale: true });
  plugin.fail(/./, (_, response) => response.writeHead(401).end());
  await expect
    .poll(async () => (await act("search", { query: "moss" })).error?.message)
    .toContain("refused the API key");
});

test("a write that is made but not answered counts as made, and is sent once", async () => {
  const { ok, vault, plugin, stateDir } = await behindPlugin({ "A.md": "- a\n" }, {}, IMPATIENT);
  plugin.fail(/^PUT/, "mute");
  await ok("append_note", APPEND);
  expect([vault.read("A.md"), puts(plugin.requests).length, outcomes(stateDir)]).toEqual(["- a\n- b\n", 1, ["ok"]]);
});

test("a write that lands after its time is found by the retry, and can be undone", async () => {
  const { ok, refused, vault, plugin, stateDir } = await behindPlugin({ "A.md": "- a\n" }, {}, IMPATIENT);
  plugin.fail(/^PUT/, "hang");
  expect(await refused("unavailable", "append_note", APPEND)).toContain("may still make it");
  expect(await refused("unavailable", "append_note", APPEND)).toContain("could not be settled yet");
  expect(puts(plugin.requests)).toHaveLength(1);
  await plugin.recover({ actsLate: true });
  const { data } = await ok("append_note", APPEND);
  expect([vault.read("A.md"), outcomes(stateDir)]).toEqual(["- a\n- b\n", ["unavailable", "ok", "ok"]]);
  await ok("undo_write", { writeId: data.writeId });
  expect(vault.read("A.md")).toBe("- a\n");
});

test("a write that never lands is given up, and can then be made", async () => {
  const { act, refused, vault, plugin, stateDir } = await behindPlugin({ "A.md": "- a\n" }, {}, IMPATIENT);
  plugin.fail(/^PUT/, "hang");
  await refused("unavailable", "append_note", APPEND);
  await plugin.recover();
  await expect.poll(async () => (await act("append_note", APPEND)).success, { interval: 200 }).toBe(true);
  expect([vault.read("A.md"), outcomes(stateDir).slice(-2)]).toEqual(["- a\n- b\n", ["interrupted", "ok"]]);
});

test.each([/^PUT .*New\/B/, /^DELETE .*Old\/B/, /^PUT .*C\.md/])(
  "a move that Obsidian quits in, at %s, is taken back whole",
  async (request) => {
    const files = { "Old/A.md": "a", "Old/B.md": "b", "C.md": "[[Old/B]]" };
    const { refused, ok, vault, plugin, stateDir } = await behindPlugin(files, {}, IMPATIENT);
    plugin.fail(request, "quit");
    await refused("unavailable", "move_note", { from: "Old", to: "New" });
    await plugin.relaunch();
    const settled = () => ok("create_daily_note").then(() => outcomes(stateDir));
    await expect.poll(settled, { interval: 200 }).toContain("interrupted");
    expect([Object.keys(files).map(vault.read), readdirSync(vault.at("New"))]).toEqual([Object.values(files), []]);
  },
);

test("a restore that gets no answer is not sent again while it may still arrive", async () => {
  const files = { "Oak.md": "", "A.md": "[[Oak]]", "B.md": "[[Oak]]" };
  const { refused, ok, vault, plugin, stateDir } = await behindPlugin(files, {}, IMPATIENT);
  plugin.fail(/^PUT .*B\.md/, (_, response) => {
    plugin.fail(/^PUT/, "hang");
    response.writeHead(500).end();
  });
  await refused("unavailable", "move_note", { from: "Oak", to: "Elm" });
  expect(puts(plugin.requests).map((line) => line.split("/").at(-1))).toEqual(["Elm.md", "A.md", "B.md", "A.md"]);
  await plugin.recover({ actsLate: true });
  const settled = () => ok("create_daily_note").then(() => outcomes(stateDir));
  await expect.poll(settled, { interval: 200 }).toContain("interrupted");
  expect([Object.keys(files).map(vault.read), vault.has("Elm.md")]).toEqual([Object.values(files), false]);
});

test("the key is in no log, audit line, history or index", async () => {
  const { ok, act, found, plugin, stateDir, logs, stop } = await behindPlugin({ "A.md": "- a\n" });
  await ok("append_note", APPEND);
  await found("a");
  plugin.fail(/^PUT/, (request, response) => response.writeHead(500).end(JSON.stringify(request.headers)));
  const refusals = [await act("create_note", { filePath: "B" })];
  plugin.fail(/^PUT/, "quit");
  refusals.push(await act("create_note", { filePath: "C" }));
  await stop();
  const files = readdirSync(stateDir, { recursive: true, encoding: "utf8" }).filter((name) =>
    /\.(db|jsonl)/.test(name),
  );
  const kept = [logs(), JSON.stringify(refusals), ...files.map((name) => readFileSync(join(stateDir, name), "latin1"))];
  expect(refusals.map(({ error }) => error.code)).toEqual(["unavailable", "unavailable"]);
  expect(kept.filter((text) => text.includes(plugin.connection.apiKey))).toEqual([]);
});
