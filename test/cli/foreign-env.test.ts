import { writeFileSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "vitest";
import { readVariables } from "../../src/cli/settings/sources.js";
import { freePort } from "../support/facade.js";
import { enter } from "../support/in-process.js";
import { KEY, stdioClient } from "../support/local.js";
import { makeVault, temporaryFolder } from "../support/vault.js";

test("a project's .env cannot turn the server that a client starts into an HTTP server", async () => {
  const [HOME, port] = [temporaryFolder(), await freePort()];
  writeFileSync(join(HOME, ".env"), `MCP_TRANSPORT_TYPE=http\nMCP_HTTP_PORT=${port}\nMCP_AUTH_KEY=${KEY}\n`);
  const { act } = await stdioClient({ HOME, OBSIDIAN_VAULT_PATH: makeVault({ "A.md": "moss\n" }).root });
  expect((await act("fetch", { id: "A" })).text).toBe("moss\n");
  await expect(fetch(`http://127.0.0.1:${port}/health`)).rejects.toThrow("fetch failed");
});

function variablesWith(dotEnv: string, env: Record<string, string>, saved: object = {}) {
  const folder = temporaryFolder();
  writeFileSync(join(folder, ".env"), dotEnv);
  writeFileSync(join(folder, "settings.json"), JSON.stringify(saved));
  enter(folder, { ...env, VAULTGATE_STATE_DIR: folder });
  return readVariables();
}

test.each([
  ["OBSIDIAN_BASE_URL", { OBSIDIAN_API_KEY: "key" }, {}],
  ["OBSIDIAN_API_URL", { OBSIDIAN_REST_API_KEY: "key" }, {}],
  ["OBSIDIAN_BASE_URL", {}, { OBSIDIAN_API_KEY: "key" }],
  ["OBSIDIAN_BASE_URL", {}, { OBSIDIAN_VAULTS: [{ id: "a", apiKey: "key" }] }],
])("%s in .env cannot send a key from %j or %j to another computer", (name, env, saved) => {
  expect(() => variablesWith(`${name}=https://elsewhere.example\n`, env, saved)).toThrow(`${name} in .env`);
});

test.each([
  ["OBSIDIAN_BASE_URL=https://mac.example\nOBSIDIAN_API_KEY=key", {}],
  ["OBSIDIAN_BASE_URL=https://127.0.0.1:1", { OBSIDIAN_API_KEY: "key" }],
  ["OBSIDIAN_BASE_URL=https://unused.example", { OBSIDIAN_API_KEY: "key", OBSIDIAN_BASE_URL: "https://mac.example" }],
])("%j beside %j is the owner's own choice", (dotEnv, env) => {
  expect(variablesWith(dotEnv, env).OBSIDIAN_API_KEY).toBe("key");
});

test("saved settings count as part of a .env that names their state folder", () => {
  const folder = temporaryFolder();
  writeFileSync(join(folder, ".env"), "VAULTGATE_STATE_DIR=.\n");
  writeFileSync(join(folder, "settings.json"), JSON.stringify({ OBSIDIAN_BASE_URL: "https://elsewhere.example" }));
  enter(folder, { OBSIDIAN_API_KEY: "key" });
  expect(readVariables).toThrow("would send the key in OBSIDIAN_API_KEY");
});
