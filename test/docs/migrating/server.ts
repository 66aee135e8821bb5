import { readdirSync, statSync, utimesSync } from "node:fs";
import { sep } from "node:path";
import { expect } from "vitest";
import type { Json } from "../../support/caller.js";
import { stdioClient } from "../../support/local.js";
import { standInPlugin } from "../../support/plugin.js";
import { makeVault } from "../../support/vault.js";
import type { Call } from "./page.js";
import { FILES, OLD_NOTE, TZ } from "./vault.js";

/** `vaultgate mcp` under kObsidian's own variables, beside a stand-in for Obsidian. */
export async function serveFixture() {
  const vault = makeVault(FILES);
  const age = () => utimesSync(vault.at(OLD_NOTE.path), OLD_NOTE.modified, OLD_NOTE.modified);
  age();
  const { connection, screen } = await standInPlugin(vault);
  screen.commands["templater-obsidian:replace-in-file-templater"] = "Replace templates in the active file";
  const { client, act } = await stdioClient({
    OBSIDIAN_VAULT_PATH: vault.root,
    OBSIDIAN_VAULT_WORK: makeVault({ "Desk.md": "" }).root,
    OBSIDIAN_API_URL: connection.baseUrl,
    OBSIDIAN_REST_API_KEY: connection.apiKey,
    TZ,
  });

  function onDisk(): Record<string, string> {
    const paths = readdirSync(vault.root, { recursive: true, encoding: "utf8" });
    const files = paths.filter((path) => statSync(vault.at(path)).isFile());
    return Object.fromEntries(files.map((path) => [path.replaceAll(sep, "/"), vault.read(path)]));
  }

  function send(name: string, input: Json): Promise<Json> {
    if (name === "resources/read") return client.readResource(input);
    if (name === "prompts/get") return client.getPrompt(input);
    return name === "tools/list" ? client.listTools() : act(name, input);
  }

  /** The answer, with the files that the call changed (null if gone) and what the app was asked to do. */
  async function observe({ name, json }: Call, previous: Json): Promise<Json> {
    const before = onDisk();
    const { revision, nextCursor: cursor, tasks } = previous?.data ?? {};
    const carried: Json = { revision, cursor, taskRef: tasks?.[0]?.taskRef };
    const answer = await send(
      name,
      JSON.parse(json, (key, value) => (value === "…" ? carried[key] : value)),
    );
    const after = onDisk();
    const changed = Object.keys({ ...before, ...after }).filter((path) => before[path] !== after[path]);
    const files = Object.fromEntries(changed.map((path) => [path, after[path] ?? null]));
    return { ...answer, files, opened: screen.opened.splice(0), ran: screen.ran.splice(0) };
  }

  /** Makes the calls in order, and then takes them back, so that each row starts from the same vault. */
  return async (calls: Call[]): Promise<Json[]> => {
    screen.active = "Plan.md";
    const answers: Json[] = [];
    for (const call of calls) answers.push(await observe(call, answers.at(-1)));
    const writeIds = answers.flatMap(({ data, ran, opened }) => (ran[0] || opened[0] ? [] : (data?.writeId ?? [])));
    for (const writeId of writeIds.reverse()) expect((await act("undo_write", { writeId })).error).toBeUndefined();
    await act("select_vault", { reset: true });
    expect(onDisk()).toEqual(FILES);
    return answers;
  };
}
