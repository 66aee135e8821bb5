import { randomInt } from "node:crypto";
import { once } from "node:events";
import { createServer } from "node:net";
import { basename } from "node:path";
import { pino } from "pino";
import { onTestFinished } from "vitest";
import { SCOPES } from "../../src/base/scopes.js";
import { startFacade as start } from "../../src/cli/facade.js";
import { parseSettings } from "../../src/cli/settings/schema.js";
import { namedVaults } from "../../src/cli/settings/vaults.js";
import type { OAuthSeams } from "../../src/oauth/server.js";
import { type StandIn, standInPlugin } from "./plugin.js";
import { PLUGIN_UNDER_TEST } from "./stores.js";
import { type Files, makeVault, type TestVault, temporaryFolder } from "./vault.js";

export const ADMIN_SECRET = "a-secret-for-tests-0123456789";

export interface FacadeOptions {
  files?: Files;
  /** Instead of `files`: a vault that exists already. */
  vault?: TestVault;
  /** Serves the vault through this, and not from its folder. */
  plugin?: StandIn;
  env?: Record<string, string>;
  prefix?: string;
  stateDir?: string;
  port?: number;
  seams?: OAuthSeams;
}

let lastPort = randomInt(15_000, 30_000);

/** Below the range from which the system hands out ports, so that no other socket gets it before it is used. */
export async function freePort(): Promise<number> {
  const port = ++lastPort;
  const server = createServer().listen(port, "127.0.0.1");
  const isFree = await once(server, "listening").then(
    () => true,
    (error) => (error.code === "EADDRINUSE" ? false : Promise.reject(error)),
  );
  if (!isFree) return freePort();
  await new Promise((resolve) => server.close(resolve));
  return port;
}

const plugins = new WeakMap<TestVault, StandIn>();

/** A facade that starts again finds the same plugin. */
async function pluginOver(vault: TestVault, version: string): Promise<StandIn> {
  const plugin = plugins.get(vault) ?? (await standInPlugin(vault, { version }));
  plugins.set(vault, plugin);
  return plugin;
}

function servedThrough({ connection }: StandIn, { root }: TestVault): Record<string, string> {
  return { OBSIDIAN_VAULTS: JSON.stringify([{ id: "default", name: basename(root), ...connection }]) };
}

/** The places and settings of a facade that allows every scope. */
export async function planFacade({ files, env, prefix = "", ...given }: FacadeOptions) {
  const vault = given.vault ?? makeVault(files);
  const stateDir = given.stateDir ?? temporaryFolder();
  const port = given.port ?? (await freePort());
  const origin = `http://127.0.0.1:${port}`;
  const plugin = given.plugin ?? (PLUGIN_UNDER_TEST ? await pluginOver(vault, PLUGIN_UNDER_TEST) : undefined);
  const variables = {
    ...(plugin ? servedThrough(plugin, vault) : { OBSIDIAN_VAULT_PATH: vault.root }),
    VAULTGATE_STATE_DIR: stateDir,
    CHATGPT_FACADE_PORT: `${port}`,
    CHATGPT_FACADE_PUBLIC_URL: origin + prefix,
    CHATGPT_FACADE_ADMIN_SECRET: ADMIN_SECRET,
    CHATGPT_FACADE_SCOPES: SCOPES.join(","),
    ...env,
  };
  return { vault, stateDir, port, origin, url: variables.CHATGPT_FACADE_PUBLIC_URL, variables };
}

/** Runs the real facade in this process, on loopback, until the test ends. */
export async function startFacade(options: FacadeOptions = {}) {
  const { variables, ...places } = await planFacade(options);
  const settings = parseSettings(variables);
  const lines: string[] = [];
  const log = pino({ level: "debug" }, { write: (line) => void lines.push(line) });
  const { stop } = await start(settings, namedVaults(settings, variables), log, options.seams);
  onTestFinished(stop);
  return { ...places, logs: () => lines.join(""), stop };
}
