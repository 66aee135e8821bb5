import { VaultError } from "../../vault/errors.js";
import type { VaultSet } from "../../vault/vault-set.js";
import type { VaultView } from "../../vault/view.js";
import type { ActionContext } from "../action.js";
import type { NoteUrl } from "../note-urls.js";

/** The vault that a call means: the one it names, else the one in its target's id, else the default. */
export function chooseVault(vaults: VaultSet, named: string | undefined, target: string | undefined): VaultView {
  return vaults.view(named || (target && vaults.splitId(target).vault) || undefined);
}

export function readContext(
  vaults: VaultSet,
  vault: VaultView,
  urlOf: NoteUrl,
): Omit<ActionContext, "caller" | "write" | "wikiDefaults"> {
  return {
    vaults,
    vault,
    address(id) {
      const { vault: prefix = vault.id, address } = vaults.splitId(id);
      if (prefix === vault.id) return address;
      throw new VaultError("invalid_input", `${id} is in the vault ${prefix}, not ${vault.id}. A call has one vault.`);
    },
    noteId: (path, id = vault.id) => vaults.noteId(id, path),
    noteUrl: (path, id = vault.id) => urlOf(vaults.list.find((each) => each.id === id) ?? { id, name: id }, path),
  };
}
