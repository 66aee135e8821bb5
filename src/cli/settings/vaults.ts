import { cpSync, existsSync, mkdirSync, opendirSync, realpathSync, renameSync } from "node:fs";
import { basename, dirname, isAbsolute, join, relative, sep } from "node:path";
import { errorCode, SetupError } from "../../base/errors.js";
import { packagePath } from "../../base/package.js";
import { foldName } from "../../vault/paths.js";
import type { VaultSpec } from "../../vault/vaults.js";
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
  const vaults: NamedVault[] = settings.OBSIDIAN_VAULTS.map((vault) => ({ ...vault, setting: "OBSIDIAN_VAULTS" }));
  const main = settings.OBSIDIAN_VAULT_PATH;
  if (main) vaults.push({ id: "default", path: main, setting: "OBSIDIAN_VAULT_PATH" });
  for (const setting of Object.keys(variables).sort()) {
    const id = /^OBSIDIAN_VAULT_(?!PATH$)(.+)/.exec(setting)?.[1]?.toLowerCase();
    if (id === undefined) continue;
    if (!VAULT_ID.test(id)) throw new SetupError(`${setting} has to end in a word, as in OBSIDIAN_VAULT_WORK.`);
    vaults.push({ id, path: pathValue.parse(variables[setting]), setting });
  }
  const repeat = vaults.find(({ id }, at) => vaults.findIndex((other) => foldName(other.id) === foldName(id)) < at);
  if (repeat) throw new SetupError(`${repeat.setting} names a second vault "${repeat.id}". Give each its own id.`);
  return vaults;
}

export function requireVaults(settings: Settings, variables: Variables): NamedVault[] {
  const vaults = namedVaults(settings, variables);
  // A folder hidden in one would be served through the other.
  for (const vault of vaults)
    checkOutsideVaults(
      vault.setting,
      vault.path,
      vaults.filter((other) => other !== vault),
    );
  if (vaults.length > 0) return vaults;
  throw new SetupError("No vault folder is set. Put OBSIDIAN_VAULT_PATH=/path/to/your/vault in .env.");
}

export function checkReachable({ path, setting }: NamedVault): void {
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
  const holder = vaults.find((vault) => {
    const way = relative(realLocation(vault.path), realLocation(path));
    return way.split(sep)[0] !== ".." && !isAbsolute(way);
  });
  if (holder) throw new SetupError(`${path} is inside the vault ${holder.path}. Set ${setting} to a place outside it.`);
}

/** With symlinks resolved, as far as the path exists. */
function realLocation(path: string): string {
  if (existsSync(path)) return realpathSync.native(path);
  return dirname(path) === path ? path : join(realLocation(dirname(path)), basename(path));
}

/** The demo vault is copied once, so what was written to it is still there next time. */
export function demoVault(stateDir: string): NamedVault {
  const path = join(stateDir, "demo-vault");
  if (!existsSync(path)) {
    mkdirSync(stateDir, { recursive: true, mode: 0o700 });
    cpSync(packagePath("demo-vault"), `${path}.partial`, { recursive: true });
    renameSync(`${path}.partial`, path);
  }
  return { id: "default", path, setting: "OBSIDIAN_VAULT_PATH" };
}
