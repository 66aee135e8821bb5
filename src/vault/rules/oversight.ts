import { errorMessage } from "../../base/errors.js";
import type { Limits } from "../../base/limits.js";
import { sightOf } from "../access.js";
import { PluginError, VaultError } from "../errors.js";
import type { IndexStatus } from "../index/keeper.js";
import { checkPlugin } from "../plugin/check.js";
import { type OpenVault, withRules } from "../vault-set.js";
import { allowsVault, isSameVault, parseFolderRule } from "./folder-rules.js";
import { folderAt, UnsettledFolderError } from "./landmarks.js";

/** What the owner asks of the vaults. The messages here name hidden folders, so no client may get them. */
export function oversight(all: OpenVault[]) {
  const vaultsFor = (id: string | undefined) => {
    const meant = all.filter((vault) => id === undefined || isSameVault(vault.id, id));
    if (meant.length > 0) return meant;
    throw new VaultError(
      "invalid_input",
      `There is no vault "${id}". The vaults are: ${all.map((vault) => vault.id).join(", ")}.`,
    );
  };

  /** Refuses limits that name a vault or a hidden folder that is not there: a typo would hide nothing. */
  async function checkLimits({ vaults = [], read = [], write = [], hidden = [] }: Limits): Promise<void> {
    for (const id of [...vaults, ...[...read, ...write].map((rule) => parseFolderRule(rule).vault)]) vaultsFor(id);
    for (const rule of hidden) {
      const { vault, folder } = parseFolderRule(rule);
      const sightings = await Promise.all(vaultsFor(vault).map((each) => sight(each, folder)));
      if (sightings.includes(true)) continue;
      throw new VaultError(
        "invalid_input",
        `The hidden folder ${rule} is in no vault. Give its path from the top of the vault.`,
      );
    }
  }

  /** Why each vault that is closed to a caller with these limits is so. */
  async function closures(...layers: Limits[]): Promise<{ vault: string; reason: string }[]> {
    const checks = all
      .filter(({ id }) => allowsVault(layers, id))
      .map((vault) =>
        sightOf(withRules(vault, all, layers)).then(
          () => [],
          (error) => [
            { vault: vault.id, reason: error instanceof UnsettledFolderError ? error.forOwner : errorMessage(error) },
          ],
        ),
      );
    return (await Promise.all(checks)).flat();
  }

  /** Accepts the hidden folders of these limits as they are now in one vault, wherever their old contents went. */
  async function settle(id: string, ...layers: Limits[]): Promise<void> {
    for (const vault of vaultsFor(id)) {
      const store = await vault.reach();
      for (const { folder } of withRules(vault, all, layers).rules.hidden) await vault.landmarks.accept(store, folder);
    }
  }

  /** What is wrong with a vault's plugin, if that is its store. One that has answered before may just be closed. */
  async function pluginProblem(id: string): Promise<string | undefined> {
    const [{ plugin, storeRoot, landmarks }] = vaultsFor(id) as [OpenVault];
    if (!plugin) return undefined;
    const [check, root] = await Promise.all([checkPlugin(plugin), storeRoot()]);
    if (check.ok) landmarks.noteAnswered(root);
    return check.ok || (check.isAway && landmarks.hasAnswered(root)) ? undefined : check.problem;
  }

  /** The worst state of any vault, under the server's own limits. */
  async function status(ceiling: Limits): Promise<IndexStatus> {
    const [closed, ...statuses] = await Promise.all([closures(ceiling), ...all.map(({ index }) => index.status())]);
    if (closed.length > 0) return "degraded";
    return (["degraded", "indexing"] as const).find((worst) => statuses.includes(worst)) ?? "ok";
  }

  const report = () =>
    Promise.all(all.map(async ({ id, name, place, index }) => ({ id, name, path: place, ...(await index.report()) })));

  return { checkLimits, closures, settle, pluginProblem, status, report };
}

/** Tells whether the vault has the folder, and remembers it if so. A vault that is away is checked when it is back. */
async function sight({ reach, landmarks }: OpenVault, folder: string): Promise<boolean> {
  const store = await reach().catch(() => undefined);
  if (store === undefined) return true;
  const found = await folderAt(store, folder).catch((error) => error instanceof PluginError || Promise.reject(error));
  if (!found) return false;
  // One that has moved stays unsettled, which `closures` reports.
  await landmarks.findHidden(store, { folder, isRequired: true }).catch(() => {});
  return true;
}
