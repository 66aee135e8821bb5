import { foldName } from "./paths.js";

/** Which folders of one vault a caller sees. Folders are folded with `foldName`; the empty one is the root. */
export interface Sight {
  hidden: string[];
  /** A note has to lie in one of these. */
  readable: string[];
}

/** The part of the vault that a query may see. Every query of the index takes one, from the caller's view. */
export interface Area extends Sight {
  /** A folder or a note, spelled as on disk; empty for the whole vault. */
  within: string;
}

export function isAtOrUnder(path: string, folder: string): boolean {
  return folder === "" || path === folder || path.startsWith(`${folder}/`);
}

export function seesAll({ hidden, readable }: Sight): boolean {
  return hidden.length === 0 && readable.includes("");
}

/** A folder on the way to a readable one is seen too, though nothing else in it is. */
export function sees({ hidden, readable }: Sight, path: string, kind: "file" | "folder" = "file"): boolean {
  const folded = foldName(path);
  if (hidden.some((folder) => isAtOrUnder(folded, folder))) return false;
  return readable.some((folder) => isAtOrUnder(folded, folder) || (kind === "folder" && isAtOrUnder(folder, folded)));
}
