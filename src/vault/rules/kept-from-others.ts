import { VaultError } from "../errors.js";
import { liesIn } from "./folder-rules.js";

// `kept` are the folders that the caller sees, but that are hidden from another client.

const ADVICE = "Nothing was written. The owner can do that in Obsidian.";

/** A hidden folder that moves or goes closes the vault to the client that it is hidden from. */
export function checkStaysInPlace(kept: string[], path: string): void {
  const folder = kept.find((each) => liesIn([path], each));
  if (folder === undefined) return;
  throw new VaultError("forbidden", `${folder} is hidden from another client, so it has to stay in place. ${ADVICE}`);
}

export function checkStaysHidden(kept: string[], from: string, to: string): void {
  const folder = kept.find((each) => liesIn([each], from) && !liesIn([each], to));
  if (folder === undefined) return;
  throw new VaultError("forbidden", `${folder} is hidden from another client, so nothing may leave it. ${ADVICE}`);
}
