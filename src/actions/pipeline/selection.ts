import { VaultError } from "../../vault/errors.js";
import { foldName } from "../../vault/paths.js";
import type { VaultSet } from "../../vault/vault-set.js";
import type { VaultView } from "../../vault/view.js";

export interface SelectionOptions {
  /** The server has one client, which may therefore select a vault for its later calls. */
  hasOneClient?: boolean;
  /** The default vault may be another at the next start, so an id without a prefix would not keep its meaning. */
  isDefaultUnsettled?: boolean;
}

export type Selection = ReturnType<typeof vaultSelection>;

/** Decides which vault a call means, and spells ids so that none that was given out can come to mean another note. */
export function vaultSelection({ hasOneClient, isDefaultUnsettled }: SelectionOptions) {
  /** Never the default vault. */
  let selected: string | undefined;
  const givenBare = new Set<string>();

  /** The vault that the call names, else the one in its target's id, else the selected one, else the default. */
  function choose(vaults: VaultSet, named: string | undefined, target: string | undefined): VaultView {
    const meant = named || (target && vaults.splitId(target).vault);
    if (meant || !selected) return vaults.view(meant || undefined);
    if (target === undefined || !wasGivenBare(target)) return vaults.view(selected);
    const usual = vaults.view().id;
    throw new VaultError(
      "ambiguous",
      `${target} was given out for a note in the vault ${usual}, but ${selected} is selected now. ` +
        `Put ${usual}: or ${selected}: before it.`,
    );
  }

  /** An id may go on with `#`, and a name may hold one. */
  function wasGivenBare(target: string): boolean {
    const ends = [...target.matchAll(/#|$/g)].map(({ index }) => index);
    return ends.some((end) => givenBare.has(foldName(target.slice(0, end))));
  }

  function noteId(vaults: VaultSet, vault: string, path: string): string {
    if (selected || isDefaultUnsettled) return `${vault}:${path}`;
    const id = vaults.noteId(vault, path);
    if (id === path && hasOneClient && vaults.list.length > 1) givenBare.add(foldName(id));
    return id;
  }

  function select(vaults: VaultSet, id: string): void {
    selected = id === vaults.view().id ? undefined : id;
  }

  return { choose, noteId, select };
}
