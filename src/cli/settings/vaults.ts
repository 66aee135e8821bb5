import { cpSync, existsSync, mkdirSync, opendirSync, renameSync } from "node:fs";
import { join } from "node:path";
import { errorCode, SetupError } from "../../base/errors.js";
import { packagePath } from "../../base/package.js";
import { foldName } from "../../vault/paths.js";
import type { PluginConnection } from "../../vault/plugin/client.js";
import type { VaultSpec, Vaults } from "../../vault/vaults.js";
import { isInside } from "./places.js";
import type { Settings } from "./schema.js";
import type { Variables } from "./sources.js";
import { path as pathValue } from "./values.js";
import { VAULT_ID } from "./vault-schema.js";

export interface NamedVault extends VaultSpec {
  /** The variable that named it. */
  setting: string;
}

/** The vaults that the owner named; the first is the default. */
export function namedVaults(settings: Settings, variables: Variables): NamedVault[] {
  const vaults = settings.OBSIDIAN_VAULTS.map(
    ({ id, name, path, ...given }): NamedVault => ({
      id,
      name,
      path,
      plugin: pluginOf(settings, given),
      setting: "OBSIDIAN_VAULTS",
    }),
  );
  const path = settings.OBSIDIAN_VAULT_PATH;
  const plugin = pluginOf(settings, { apiKey: settings.OBSIDIAN_API_KEY });
  if (path) vaults.push({ id: "default", path, plugin, setting: "OBSIDIAN_VAULT_PATH" });
  for (const setting of Object.keys(variables).sort()) {
    const id = /^OBSIDIAN_VAULT_(?!PATH$)(.+)/.exec(setting)?.[1]?.toLowerCase();
    if (id === undefined) continue;
    if (!VAULT_ID.test(id)) throw new SetupError(`${setting} has to end in a word, as in OBSIDIAN_VAULT_WORK.`);
    vaults.push({ id, path: pathValue.parse(variables[setting]), setting });
  }
  if (plugin && !path) addPlugin(vaults, plugin);
  const repeat = vaults.find(({ id }, at) => vaults.findIndex((other) => foldName(other.id) === foldName(id)) < at);
  if (repeat) throw new SetupError(`${repeat.setting} names a second vault "${repeat.id}". Give each its own id.`);
  return vaults;
}

/** What an entry of OBSIDIAN_VAULTS leaves out comes from the variables, except the key. */
function pluginOf(settings: Settings, given: Partial<PluginConnection>): PluginConnection | undefined {
  if (given.apiKey === undefined) return undefined;
  return {
    apiKey: given.apiKey,
    baseUrl: given.baseUrl ?? settings.OBSIDIAN_BASE_URL,
    verifySsl: given.verifySsl ?? (given.certPath !== undefined || settings.OBSIDIAN_VERIFY_SSL),
    certPath: given.certPath ?? settings.OBSIDIAN_CERT_PATH,
    timeoutMs: settings.OBSIDIAN_TIMEOUT_SECONDS * 1000,
  };
}

/**
 * Beside other vaults, OBSIDIAN_API_KEY belongs to the first. As a vault of its own it could be one of them again,
 * without the folder rules that name that one.
 */
function addPlugin(vaults: NamedVault[], plugin: PluginConnection): void {
  const [first] = vaults;
  if (first) first.plugin ??= plugin;
  else vaults.push({ id: "default", plugin, setting: "OBSIDIAN_BASE_URL and OBSIDIAN_API_KEY" });
}

export function requireVaults(settings: Settings, variables: Variables): NamedVault[] {
  const vaults = namedVaults(settings, variables);
  // A folder hidden in one would be served through the other.
  for (const vault of vaults) {
    const others = vaults.filter((other) => other !== vault);
    if (vault.path) checkOutsideVaults(vault.setting, vault.path, others);
    else checkOwnPlugin(vault, others);
  }
  if (vaults.length > 0) return vaults;
  throw new SetupError(
    "No vault folder is set. Run vaultgate setup, or put OBSIDIAN_VAULT_PATH=/path/to/your/vault in .env.",
  );
}

function checkOwnPlugin({ id, plugin, setting }: NamedVault, others: NamedVault[]): void {
  const twin = others.find(
    (other) => other.plugin?.apiKey === plugin?.apiKey && other.plugin?.baseUrl === plugin?.baseUrl,
  );
  if (twin)
    throw new SetupError(`The vaults "${id}" and "${twin.id}" have the same address and key. Check ${setting}.`);
}

/** Obsidian is needed only by a vault that has no folder. */
export async function checkAnswering({ id, plugin, setting }: NamedVault, vaults: Vaults): Promise<void> {
  const problem = await vaults.pluginProblem(id);
  if (!problem) return;
  const advice = `Check ${setting}, or set CHATGPT_FACADE_SKIP_OBSIDIAN_CHECK=true to start without it.`;
  throw new SetupError(`${plugin?.baseUrl}: ${problem} ${advice}`);
}

/** Looks at the vault's folder, if it has one. */
export function checkReachable({ path, setting }: NamedVault): void {
  if (path === undefined) return;
  try {
    opendirSync(path).closeSync();
  } catch (error) {
    const reasons: Record<string, string> = { ENOENT: "does not exist", ENOTDIR: "is not a folder" };
    const reason = reasons[errorCode(error) ?? ""] ?? `cannot be read (${errorCode(error)})`;
    throw new SetupError(`The vault ${path} ${reason}. Check ${setting}.`);
  }
}

/** What is inside a vault gets synced to other devices, and could be reached by clients. */
export function checkOutsideVaults(setting: string, path: string, vaults: VaultSpec[]): void {
  const holder = vaults.find((vault) => vault.path !== undefined && isInside(path, vault.path));
  if (holder) throw new SetupError(`${path} is inside the vault ${holder.path}. Set ${setting} to a place outside it.`);
}

/** The demo vault is copied once, so what was written to it is still there next time. */
export function demoVault(stateDir: string): NamedVault & { path: string } {
  const path = join(stateDir, "demo-vault");
  if (!existsSync(path)) {
    mkdirSync(stateDir, { recursive: true, mode: 0o700 });
    cpSync(packagePath("demo-vault"), `${path}.partial`, { recursive: true });
    renameSync(`${path}.partial`, path);
  }
  return { id: "default", path, setting: "OBSIDIAN_VAULT_PATH" };
}
