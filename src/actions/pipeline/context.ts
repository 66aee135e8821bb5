import { VaultError } from "../../vault/errors.js";
import type { Vaults } from "../../vault/vaults.js";
import type { VaultView } from "../../vault/view.js";
import type { ActionContext } from "../action.js";

/** The vault that a call means: the one it names, else the one in its target's id, else the default. */
export function chooseVault(vaults: Vaults, named: string | undefined, target: string | undefined): VaultView {
  return vaults.view(named || (target && vaults.splitId(target).vault) || undefined);
}

export function readContext(vaults: Vaults, vault: VaultView, publicUrl: string): Omit<ActionContext, "write"> {
  return {
    vaults,
    vault,
    address(id) {
      const { vault: prefix = vault.id, address } = vaults.splitId(id);
      if (prefix === vault.id) return address;
      throw new VaultError("invalid_input", `${id} is in the vault ${prefix}, not ${vault.id}. A call has one vault.`);
    },
    noteId: (path, vaultId = vault.id) => vaults.noteId(vaultId, path),
    noteUrl: (path, vaultId = vault.id) =>
      `${publicUrl}/open/${[vaultId, ...path.split("/")].map(encodeName).join("/")}`,
  };
}

/** Brackets are escaped too, since a model will put the URL in a Markdown link. */
function encodeName(name: string): string {
  return encodeURIComponent(name).replaceAll("(", "%28").replaceAll(")", "%29");
}
