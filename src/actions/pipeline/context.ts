import { VaultError } from "../../vault/errors.js";
import type { VaultSet } from "../../vault/vault-set.js";
import type { VaultView } from "../../vault/view.js";
import type { ActionContext } from "../action.js";
import type { NoteUrl } from "../note-urls.js";
import type { Selection } from "./selection.js";

export function readContext(
  vaults: VaultSet,
  vault: VaultView,
  urlOf: NoteUrl,
  selection: Selection,
): Omit<ActionContext, "caller" | "write" | "wikiDefaults"> {
  return {
    vaults,
    vault,
    address(id) {
      const { vault: prefix = vault.id, address } = vaults.splitId(id);
      if (prefix === vault.id) return address;
      throw new VaultError("invalid_input", `${id} is in the vault ${prefix}, not ${vault.id}. A call has one vault.`);
    },
    noteId: (path, id = vault.id) => selection.noteId(vaults, id, path),
    noteUrl: (path, id = vault.id) => urlOf(vaults.list.find((each) => each.id === id) ?? { id, name: id }, path),
    selectVault: (id) => selection.select(vaults, id),
  };
}
