import { readdir } from "node:fs/promises";
import type { Database } from "../../base/database.js";
import { PluginError, VaultError } from "../errors.js";
import { foldName, isDotPath } from "../paths.js";
import { diskFailure } from "../store/failures.js";
import { identityOf } from "../store/identity.js";
import { reachRoot } from "../store/real-paths.js";
import type { Store } from "../store/store.js";
import type { HiddenFolder } from "./folder-rules.js";

/** Its `cause` tells the owner which folder it is. A client must not learn that. */
export class UnsettledFolderError extends VaultError {
  readonly forOwner: string;

  constructor(forOwner: string) {
    const message = "This vault is closed until its owner has checked its folder settings. Tell the owner.";
    super("unavailable", message, { cause: new Error(forOwner) });
    this.forOwner = forOwner;
  }
}

export type Landmarks = ReturnType<typeof landmarks>;

/** Remembers vaults and hidden folders across restarts, so that one that moves fails closed. */
export function landmarks(db: Database, servedRoots: () => Promise<string[]>) {
  const select = db
    .prepare<[string, string], string>("SELECT identity FROM landmarks WHERE vault_root = ? AND folder = ?")
    .pluck();
  const save = db.prepare("REPLACE INTO landmarks VALUES (?, ?, ?)");
  const remove = db.prepare("DELETE FROM landmarks WHERE vault_root = ? AND folder = ?");
  const reached = new Map<string, string>();
  const lastFound = new Map<string, string | undefined>();

  /** The vault's real folder. An unmounted drive leaves an empty folder behind, which is not an empty vault. */
  async function reachVault(root: string): Promise<string> {
    const realRoot = await reachRoot(root);
    try {
      const identity = identityOf(realRoot);
      if (reached.get(realRoot) === identity) return realRoot;
      const known = select.get(realRoot, "");
      if (known === identity) {
        reached.set(realRoot, identity);
        return realRoot;
      }
      const names = await readdir(realRoot);
      // Finder and sync tools leave dot files in a bare mount point.
      if (names.some((name) => name === ".obsidian" || !isDotPath(name))) save.run(realRoot, "", identity);
      else if (known) {
        throw new VaultError(
          "unavailable",
          "The vault's folder is empty, as if its drive were unmounted. Tell the owner.",
        );
      }
      return realRoot;
    } catch (error) {
      throw diskFailure(error, "read", "the vault's folder");
    }
  }

  /** Where a hidden folder really is, if this vault has it. Throws if it has gone or moved. */
  async function findHidden(store: Store, { folder, isRequired }: HiddenFolder): Promise<string | undefined> {
    if (folder === "") return folder;
    const key = foldName(folder);
    const known = select.get(store.root, key);
    const found = await folderAt(store, folder);
    if (!found) {
      if (known === undefined && !isRequired && (await isInAnyVault(key))) return undefined;
      throw new UnsettledFolderError(`The hidden folder ${folder} is ${known ? "gone" : "not there"}.`);
    }
    if (found.identity === known) return found.path;
    // Obsidian makes a folder again as soon as it files a note there, so that the name is still in use proves nothing.
    const movedTo = known && (await whereIs(store, known, found.path));
    if (movedTo) throw new UnsettledFolderError(`The hidden folder ${folder} has moved to ${movedTo}.`);
    if (!store.isRemembered) save.run(store.root, key, found.identity);
    return found.path;
  }

  async function isInAnyVault(key: string): Promise<boolean> {
    return (await servedRoots()).some((root) => select.get(root, key) !== undefined);
  }

  /** Walks the vault only when the folder is not where it was last found. */
  async function whereIs(store: Store, identity: string, former: string): Promise<string | undefined> {
    const last = lastFound.get(identity);
    const isStillThere = last && (await store.folderIdentity(last).catch(() => undefined)) === identity;
    const path = isStillThere ? last : await store.findFolder(identity, former);
    lastFound.set(identity, path);
    return path;
  }

  /** Takes the folder as it is now, present or not. */
  async function accept(store: Store, folder: string): Promise<void> {
    if (folder === "") return;
    const found = await folderAt(store, folder);
    if (found) save.run(store.root, foldName(folder), found.identity);
    else remove.run(store.root, foldName(folder));
  }

  return {
    reachVault,
    findHidden,
    accept,
    /** For a vault behind the plugin, which has no folder to be known by. */
    noteAnswered: (root: string): void => void save.run(root, "", ""),
    hasAnswered: (root: string): boolean => select.get(root, "") !== undefined,
  };
}

export async function folderAt(store: Store, folder: string) {
  try {
    const { kind, path } = await store.locate(folder);
    return kind === "folder" ? { path, identity: await store.folderIdentity(path) } : undefined;
  } catch (error) {
    if (error instanceof PluginError) throw error;
    throw new UnsettledFolderError(
      `The hidden folder ${folder} cannot be checked. ${diskFailure(error, "read", folder).message}`,
    );
  }
}
