import type { Scope } from "../base/scopes.js";
import { placeOf, type VaultSpec } from "../vault/vaults.js";
import { table } from "./owner/output.js";
import type { Settings } from "./settings/schema.js";

/** What either server prints once it listens: what it serves, and then its own `facts`. */
export function runningSummary(
  settings: Settings,
  vaults: VaultSpec[],
  scopes: readonly Scope[],
  facts: string[][],
): string[] {
  const hidden = settings.VAULTGATE_HIDDEN_FOLDERS ?? [];
  const rows = [
    ...vaults.map((vault) => ["Vault", placeOf(vault) + (vaults.length > 1 ? ` (${vault.id})` : "")]),
    ["Allows", scopes.join(", ")],
    ...(hidden.length > 0 ? [["Hides", hidden.join(", ")]] : []),
    ...facts,
  ];
  return ["Vaultgate is running.", ...table(rows).map((line) => `  ${line}`)];
}
