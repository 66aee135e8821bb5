import { existsSync, readFileSync } from "node:fs";
import { basename, isAbsolute, join } from "node:path";
import { errorMessage, SetupError } from "../../base/errors.js";
import { isSameVault } from "../../vault/rules/folder-rules.js";
import { auditPathOf, storePathOf } from "../core.js";
import { isInside, isSamePlace } from "./places.js";
import { knownVaults, registryFiles } from "./registry.js";
import type { Settings } from "./schema.js";
import type { Variables } from "./sources.js";
import { path as pathValue } from "./values.js";
import { checkReachable, type NamedVault, namedVaults, requireVaults } from "./vaults.js";

type Warn = (problem: string) => void;
type FoundVault = NamedVault & { name: string; path: string };

/** The local server's vaults: those that the owner named, and those of Obsidian's own list. */
export function localVaults(settings: Settings, variables: Variables, warn: Warn) {
  const all = namedVaults(settings, variables).length > 0 ? requireVaults(settings, variables) : [];
  const named = all.filter((vault) => vault.setting === "OBSIDIAN_VAULT_PATH" || isLetIn(vault, settings));
  const found = foundBeside(all, settings, warn);
  if (named.length + found.length > 0) return { named, found };
  const looked = settings.VAULTGATE_VAULT_DISCOVERY === false ? "" : ", and Obsidian lists none that can be served";
  const hasLists = settings.VAULTGATE_VAULT_ALLOW ?? settings.VAULTGATE_VAULT_DENY;
  throw new SetupError(
    hasLists
      ? "No vault is left by VAULTGATE_VAULT_ALLOW and VAULTGATE_VAULT_DENY. They take ids, names or full paths."
      : `No vault is set${looked}. Run vaultgate setup, or set OBSIDIAN_VAULT_PATH=/path/to/your/vault.`,
  );
}

/** What discovery adds to the named vaults, if it is on. */
export function foundBeside(named: NamedVault[], settings: Settings, warn: Warn): FoundVault[] {
  const isOn = settings.VAULTGATE_VAULT_DISCOVERY ?? named.length === 0;
  return isOn ? withoutNested(discoverVaults(settings, named, warn), warn) : [];
}

/** Those of Obsidian's vaults that could be served beside `named`. One that could not is left out, with a warning. */
export function discoverVaults(settings: Settings, named: NamedVault[], warn: Warn): FoundVault[] {
  const given = settings.VAULTGATE_OBSIDIAN_CONFIG;
  if (given && !existsSync(given)) warn(`There is no ${given}. Check VAULTGATE_OBSIDIAN_CONFIG.`);
  const takenIds = named.map(({ id }) => id);
  const known = knownVaults(given ? [given] : registryFiles(), takenIds, warn).map(
    (vault): FoundVault => ({ ...vault, setting: "Obsidian's list of vaults" }),
  );
  const namedPaths = named.flatMap(({ path }) => path ?? []);
  const deniedPaths = [
    ...known.filter((vault) => isListed(vault, settings.VAULTGATE_VAULT_DENY)).map(({ path }) => path),
    ...(settings.VAULTGATE_VAULT_DENY ?? []).flatMap((item) => asPath(item) ?? []),
  ];

  function obstacle(vault: FoundVault): string | undefined {
    const holds = (path: string) => isInside(path, vault.path);
    const liesIn = (path: string) => isInside(vault.path, path);
    if ([settings.VAULTGATE_STATE_DIR, storePathOf(settings), auditPathOf(settings)].some(holds))
      return "holds Vaultgate's own state";
    if (namedPaths.some((path) => holds(path) || liesIn(path))) return "overlaps a vault that the settings name";
    // A second way in would be free of the folder rules that name the first.
    if (named.some(({ path, plugin }) => !path && plugin && hasPluginKey(vault.path, plugin.apiKey)))
      return "is served through its plugin already";
    if (deniedPaths.some(holds)) return "holds a denied vault";
    const isAskedFor = isListed(vault, settings.VAULTGATE_VAULT_ALLOW);
    return deniedPaths.some(liesIn) && !isAskedFor ? "lies in a denied vault" : undefined;
  }

  return known.filter((vault) => {
    if (!isLetIn(vault, settings) || namedPaths.some((path) => isSamePlace(path, vault.path))) return false;
    try {
      checkReachable(vault);
    } catch (error) {
      warn(errorMessage(error));
      return false;
    }
    const reason = obstacle(vault);
    if (reason) warn(`The vault ${vault.path} is left out, as it ${reason}.`);
    return !reason;
  });
}

/** Of two vaults, one inside the other, the outer stays: the inner might be a folder that is hidden in it. */
function withoutNested(vaults: FoundVault[], warn: Warn): FoundVault[] {
  return vaults.filter(({ path }, at) => {
    const outer = vaults.find(
      (other, place) => place !== at && isInside(path, other.path) && (place < at || !isSamePlace(path, other.path)),
    );
    if (outer) warn(`The vault ${path} is served as part of ${outer.path}.`);
    return !outer;
  });
}

function hasPluginKey(root: string, key: string): boolean {
  try {
    return readFileSync(join(root, ".obsidian/plugins/obsidian-local-rest-api/data.json"), "utf8").includes(key);
  } catch {
    return false;
  }
}

function isLetIn(vault: NamedVault, { VAULTGATE_VAULT_ALLOW: allow, VAULTGATE_VAULT_DENY: deny }: Settings): boolean {
  return (allow === undefined || isListed(vault, allow)) && !isListed(vault, deny);
}

function isListed({ id, name, path }: NamedVault, list: string[] = []): boolean {
  const names = [id, name ?? id, basename(path ?? id)];
  return list.some((item) => {
    const place = asPath(item);
    if (place === undefined) return names.some((each) => isSameVault(each, item));
    // As with names, case does not count: a denial must not fail over it.
    return path !== undefined && (isSamePlace(place, path) || isSameVault(place, path));
  });
}

function asPath(item: string): string | undefined {
  return isAbsolute(item) || /^~[/\\]/.test(item) ? pathValue.parse(item) : undefined;
}
