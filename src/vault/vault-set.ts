import type { Limits } from "../base/limits.js";
import type { AccessParts } from "./access.js";
import { VaultError } from "./errors.js";
import { allowsVault, folderRules, isSameVault } from "./rules/folder-rules.js";
import type { VaultSource } from "./source.js";
import { type VaultView, viewOf } from "./view.js";
import type { History } from "./writes/history.js";
import type { Writer } from "./writes/writer.js";

export interface OpenVault extends VaultSource, Pick<AccessParts, "index" | "landmarks" | "hiddenFromAny"> {
  writer: Writer;
}

export type VaultSet = ReturnType<typeof vaultSet>;

export function withRules(vault: OpenVault, all: OpenVault[], layers: Limits[]) {
  const ids = all.map(({ id }) => id);
  return { ...vault, rules: folderRules(layers, vault.id, ids) };
}

/** The vaults that one caller may use. Any other does not exist for it. */
export function vaultSet(all: OpenVault[], history: History, layers: Limits[]) {
  const allowed = all.filter(({ id }) => allowsVault(layers, id));
  const withId = (wanted: string) => allowed.find(({ id }) => isSameVault(id, wanted));

  /** By id or name; the first vault when there is none. */
  function view(wanted = allowed[0]?.id ?? ""): VaultView {
    const named = allowed.filter(({ name }) => isSameVault(name, wanted));
    const vault = withId(wanted) ?? (named.length === 1 ? named[0] : undefined);
    if (vault) return viewOf(withRules(vault, all, layers));
    if (allowed.length === 0) throw new VaultError("forbidden", "The owner has opened no vault to this connection.");
    throw new VaultError("not_found", `No such vault. The vaults are: ${allowed.map(({ id }) => id).join(", ")}.`);
  }

  /** Takes `work:Plan.md` apart. A colon after anything but a vault's id is part of the address. */
  function splitId(noteId: string): { vault?: string; address: string } {
    const colon = noteId.indexOf(":");
    const vault = colon > 0 ? withId(noteId.slice(0, colon))?.id : undefined;
    return vault ? { vault, address: noteId.slice(colon + 1) } : { address: noteId };
  }

  /** Only the server's default vault goes without a prefix, so an id keeps its meaning when limits change. */
  function noteId(vault: string, path: string): string {
    return vault === all[0]?.id && splitId(path).vault === undefined ? path : `${vault}:${path}`;
  }

  /** The id of the vault whose store has this root. */
  async function vaultAt(root: string): Promise<string | undefined> {
    const roots = await Promise.all(allowed.map(({ storeRoot }) => storeRoot()));
    return allowed[roots.indexOf(root)]?.id;
  }

  /** A write to one of these vaults that is still in the history; with `author`, only one of theirs. */
  async function pastWrite(writeId: string, author?: string) {
    const write = history.find(writeId);
    const vault = write && (author ?? write.author) === write.author ? await vaultAt(write.root) : undefined;
    if (write && vault) return { ...write, vault, changes: history.changesToUndo(write) };
    const advice = "Give the data.writeId of one of this connection's own writes; old ones expire.";
    throw new VaultError(
      "not_found",
      `No such write. ${author ? advice : "It may have expired, or its vault is not served."}`,
    );
  }

  return { list: allowed.map(({ id, name }) => ({ id, name })), view, splitId, noteId, vaultAt, pastWrite };
}
