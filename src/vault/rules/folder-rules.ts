import type { Limits } from "../../base/limits.js";
import { isAtOrUnder } from "../area.js";
import { cleanPath, foldName } from "../paths.js";

/** What all of a caller's limits leave of one vault. Folders are spelled as the owner wrote them. */
export interface FolderRules {
  hidden: HiddenFolder[];
  readable: string[];
  writable: string[];
}

export interface HiddenFolder {
  folder: string;
  /** The rule names this vault, so the folder has to be here. Otherwise it has to be in some vault. */
  isRequired: boolean;
}

/** Takes `work:Private/Old` apart. Obsidian allows no colon in a folder's name. */
export function parseFolderRule(rule: string): { vault?: string; folder: string } {
  const [, vault, folder = rule] = /^([^:/\\]+):(.*)$/s.exec(rule) ?? [];
  return { vault: vault?.trim(), folder: cleanPath(folder.trim()) };
}

export function isSameVault(a: string, b: string): boolean {
  return foldName(a) === foldName(b);
}

export function allowsVault(layers: Limits[], id: string): boolean {
  return layers.every(({ vaults }) => vaults?.some((allowed) => isSameVault(allowed, id)) ?? true);
}

/** Each layer can only take away: the server's limits are one, and a grant's another. */
export function folderRules(layers: Limits[], id: string, allIds: string[]): FolderRules {
  const foldersHere = (rules: string[] = ["/"]) =>
    rules
      .map(parseFolderRule)
      .filter(({ vault }) => vault === undefined || isSameVault(vault, id))
      .map(({ folder }) => folder);
  const readable = layers.map(({ read }) => foldersHere(read)).reduce(overlap, [""]);
  const writable = layers.map(({ write }) => foldersHere(write)).reduce(overlap, readable);
  const hidden = layers
    .flatMap((layer) => layer.hidden ?? [])
    .map(parseFolderRule)
    // A rule for a vault that is not served applies to all: that vault may just have been given another id.
    .filter(({ vault }) => !vault || isSameVault(vault, id) || !allIds.some((other) => isSameVault(vault, other)))
    .map(({ vault, folder }) => ({ folder, isRequired: vault !== undefined && isSameVault(vault, id) }));
  return { hidden, readable, writable };
}

export function liesIn(folders: string[], path: string): boolean {
  return folders.some((folder) => isAtOrUnder(foldName(path), foldName(folder)));
}

function overlap(a: string[], b: string[]): string[] {
  return [...new Set([...a.filter((folder) => liesIn(b, folder)), ...b.filter((folder) => liesIn(a, folder))])];
}
