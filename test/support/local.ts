import { mkdirSync, writeFileSync } from "node:fs";
import { dirname, join } from "node:path";
import { Client } from "@modelcontextprotocol/client";
import { StdioClientTransport } from "@modelcontextprotocol/client/stdio";
import { pino } from "pino";
import { onTestFinished } from "vitest";
import { packagePath } from "../../src/base/package.js";
import { startLocalHttp } from "../../src/cli/local/http.js";
import { registryFiles } from "../../src/cli/settings/registry.js";
import { parseSettings } from "../../src/cli/settings/schema.js";
import type { Json } from "./caller.js";
import { freePort } from "./facade.js";
import { type Files, makeVault, temporaryFolder } from "./vault.js";

export const KEY = "a-key-for-tests-0123456789";

/** A client of the built `vaultgate mcp`, which sees only these variables, and works in a home folder of its own. */
export async function stdioClient(env: Record<string, string>, options?: ConstructorParameters<typeof Client>[1]) {
  const home = env.HOME ?? temporaryFolder();
  const client = new Client({ name: "test", version: "0" }, options);
  const transport = new StdioClientTransport({
    command: process.execPath,
    args: [packagePath("dist/cli/main.js"), "mcp"],
    env: { HOME: home, APPDATA: home, VAULTGATE_STATE_DIR: join(home, "state"), ...env },
    cwd: home,
    stderr: "ignore",
  });
  await client.connect(transport);
  onTestFinished(() => client.close());
  const act = async (name: string, input: Record<string, unknown> = {}): Promise<Json> =>
    (await client.callTool({ name, arguments: input })).structuredContent;
  return { client, act, stateDir: env.VAULTGATE_STATE_DIR ?? join(home, "state") };
}

/** The private HTTP server in this process, on a free port of loopback, until the test ends. */
export async function localHttp(files: Files = {}, env: Record<string, string> = {}, ports?: number[]) {
  const vault = makeVault(files);
  const variables = {
    OBSIDIAN_VAULT_PATH: vault.root,
    VAULTGATE_STATE_DIR: temporaryFolder(),
    MCP_AUTH_KEY: KEY,
    ...env,
  };
  const lines: string[] = [];
  const log = pino({ level: "debug" }, { write: (line) => void lines.push(line) });
  const { url, stop } = await startLocalHttp(parseSettings(variables), variables, log, ports ?? [await freePort()]);
  onTestFinished(stop);
  const post = (path: string, body: unknown, headers: Record<string, string> = { authorization: `Bearer ${KEY}` }) =>
    fetch(url + path, { method: "POST", headers, body: typeof body === "string" ? body : JSON.stringify(body) });
  const rpc = (method: string, params: object = {}): Promise<Json> =>
    post("/mcp", { jsonrpc: "2.0", id: 1, method, params }).then((response) => response.json());
  return { vault, url, post, rpc, logs: () => lines.join("") };
}

/** Writes Obsidian's list of vaults where this platform has it under `home`. A bare path was opened long ago. */
export function writeRegistry(home: string, vaults: (string | object)[]): string {
  const [file = ""] = registryFiles(process.platform, { APPDATA: home }, home);
  const entries = vaults.map((vault, at) => [
    `${at}f`.padEnd(16, "0"),
    typeof vault === "string" ? { path: vault, ts: 1 } : vault,
  ]);
  mkdirSync(dirname(file), { recursive: true });
  writeFileSync(file, JSON.stringify({ vaults: Object.fromEntries(entries) }));
  return file;
}

/** Makes folders, each with a note that names it, and gives their paths. */
export function vaultsIn(home: string, ...folders: string[]): string[] {
  return folders.map((folder) => {
    mkdirSync(join(home, folder), { recursive: true });
    writeFileSync(join(home, folder, "Plan.md"), `${folder}\n`);
    return join(home, folder);
  });
}
