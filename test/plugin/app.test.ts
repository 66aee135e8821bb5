import { readdirSync } from "node:fs";
import { expect, test } from "vitest";
import { VERSION } from "../../src/base/package.js";
import { auditLines } from "../support/caller.js";
import { stdioClient } from "../support/local.js";
import { standInPlugin } from "../support/plugin.js";
import { makeVault } from "../support/vault.js";

const NOTE = "Сад/My note.md";
const FILES = { [NOTE]: "- [ ] sow\n", "C# notes.md": "", "Map.canvas": "{}", "Private/B.md": "walrus" };

async function withApp(env: Record<string, string> = {}, store = "disk") {
  const vault = makeVault(FILES);
  const plugin = await standInPlugin(vault);
  const local = await stdioClient({
    ...plugin.env,
    ...(store === "disk" && { OBSIDIAN_VAULT_PATH: vault.root }),
    ...env,
  });
  return {
    ...local,
    vault,
    plugin,
    screen: plugin.screen,
    run: (input: Record<string, unknown>) => local.act("app_run", input),
  };
}

test.each(["disk", "plugin"])("@active is the open note wherever a path goes, with the %s as store", async (store) => {
  const { act, screen, vault } = await withApp({}, store);
  expect((await act("fetch", { id: "@active" })).error.message).toContain("No note is open");
  screen.active = NOTE;
  expect((await act("app_status")).data).toMatchObject({
    answering: true,
    activeNote: NOTE,
    versions: { vaultgate: VERSION, plugin: "5.1.0" },
    vaults: [{ id: "default" }],
  });
  expect((await act("fetch", { id: "@active" })).id).toBe(NOTE);
  expect((await act("task_query", { folder: "@active" })).data.total).toBe(1);
  expect((await act("links", { kind: "outgoing", filePath: "@active" })).data.total).toBe(0);
  await act("create_task", { filePath: "@active", text: "weed" });
  await act("move_note", { from: "@active", to: "Moved" });
  expect(vault.read("Moved.md")).toBe("- [ ] sow\n- [ ] weed\n");
  screen.active = "Map.canvas";
  const { error } = await act("append_note", { filePath: "@active", content: "x", createIfMissing: true });
  expect([error.code, vault.has("Map.canvas.md"), vault.has("@active.md")]).toEqual(["not_found", false, false]);
});

test("the app is steered, and opening never makes a note", async () => {
  const { run, screen, vault, client } = await withApp();
  const before = readdirSync(vault.root, { recursive: true });
  expect((await run({ mode: "open", filePath: "сад/my note", newPane: true })).resultPath).toBe(NOTE);
  await run({ mode: "open", filePath: "Map.canvas" });
  const refused = [{ filePath: "Missing" }, { filePath: "@daily" }, { filePath: "C# notes" }, {}, { commandId: "x" }];
  const codes = await Promise.all(refused.map(async (input) => (await run({ mode: "open", ...input })).error.code));
  expect(codes).toEqual(["not_found", "not_found", "invalid_input", "invalid_input", "invalid_input"]);
  expect(screen.opened).toEqual([
    { path: NOTE, newPane: true },
    { path: "Map.canvas", newPane: false },
  ]);
  expect(readdirSync(vault.root, { recursive: true })).toEqual(before);
  for (const mode of ["close", "back", "forward", "toggle-editing"]) await run({ mode });
  expect(screen.ran).toEqual(["workspace:close", "app:go-back", "app:go-forward", "markdown:toggle-preview"]);
  const tools = (await client.listTools()).tools.filter(({ name }) => name.startsWith("app_"));
  expect(JSON.stringify(tools).length).toBeLessThanOrEqual(2200);
});

test("a command runs once, never in a preview, and is audited", async () => {
  const { run, screen, stateDir } = await withApp();
  const call = { mode: "run-command", commandId: "editor:toggle-bold" };
  await run({ ...call, dryRun: true });
  for (const _ of [1, 2]) await run({ ...call, requestId: "1" });
  expect((await run({ ...call, commandId: "../vault/x" })).error.code).toBe("not_found");
  expect(screen.ran).toEqual([call.commandId]);
  const line = { action: "app_run", mode: "run-command", targetPath: "command editor:toggle-bold", status: "ok" };
  expect(auditLines(stateDir)).toMatchObject([line, line, { status: "error" }]);
  expect((await run({ mode: "list-commands", query: "BOLD toggle" })).data).toMatchObject({
    commands: [{ id: call.commandId, name: "Toggle bold" }],
    total: 1,
  });
});

test.each<Record<string, string>>([
  { VAULTGATE_READ_ONLY: "true" },
  { VAULTGATE_WRITE_FOLDERS: "Сад" },
  { VAULTGATE_HIDDEN_FOLDERS: "Private" },
])("no command runs under %j", async (env) => {
  const { run, screen, stateDir } = await withApp(env);
  await run({ mode: "run-command", commandId: "editor:toggle-bold" });
  expect([screen.ran, auditLines(stateDir)]).toMatchObject([[], [{ status: "denied" }]]);
});

test("a hidden note is never the open one, and cannot be opened", async () => {
  const { act, run, screen } = await withApp({ VAULTGATE_HIDDEN_FOLDERS: "Private" });
  const answers = () => Promise.all([act("app_status"), act("fetch", { id: "@active" })]);
  const withNone = await answers();
  screen.active = "Private/B.md";
  expect(await answers()).toEqual(withNone);
  expect([(await run({ mode: "open", filePath: "Private/B" })).error.code, screen.opened]).toEqual(["not_found", []]);
});

test("with no app there is a clear error, and all else works", async () => {
  const closed = await withApp();
  await closed.plugin.quit();
  const unset = await stdioClient({ OBSIDIAN_VAULT_PATH: closed.vault.root });
  for (const [{ act }, cause] of [
    [closed, "it is closed"],
    [unset, "OBSIDIAN_API_KEY"],
  ] as const) {
    expect((await act("app_status")).data).toMatchObject({ answering: false, problem: expect.stringContaining(cause) });
    expect((await act("app_run", { mode: "back" })).error.message).toContain(cause);
    expect((await act("fetch", { id: "@active" })).error.message).toContain(cause);
    expect((await act("search", { query: "sow" })).data).toEqual({ total: 1 });
  }
});
