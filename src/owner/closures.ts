import { errorMessage } from "../base/errors.js";
import type { Limits } from "../base/limits.js";
import type { GrantRecord } from "../oauth/grant-book.js";
import { isSameVault } from "../vault/rules/folder-rules.js";
import type { Vaults } from "../vault/vaults.js";
import { isConnected } from "./grants.js";

export interface Closure {
  vault: string;
  reason: string;
  /** The grants that it is closed to, or `all`. */
  closedTo: string[] | "all";
  /** False for a vault that is away, which opens by itself when it is back. */
  canSettle: boolean;
}

type Served = { vaults: Vaults; ceiling: Limits };

export const SETTLE_ADVICE =
  "If you moved or renamed it, hide the new name instead, or move it back. " +
  "Settling accepts the folders as they are now: notes that have left a hidden folder become visible.";

export const STILL_CLOSED =
  "The vault is still closed, as a hidden folder is missing. Create it, or take it off the list that hides it.";

/** Asks about each hidden folder on its own: settling accepts them all, so the owner has to be shown them all. */
export async function closuresOf({ vaults, ceiling }: Served, grants: GrantRecord[]): Promise<Closure[]> {
  const away = await vaults.closures();
  const found: Closure[] = away.map((closure) => ({ ...closure, closedTo: "all", canSettle: false }));

  async function check(limits: Limits, grantId?: string): Promise<void> {
    for (const rule of limits.hidden ?? []) {
      const closed = await vaults
        .closures({ vaults: limits.vaults, hidden: [rule] })
        .catch((error) => vaults.within().list.map(({ id }) => ({ vault: id, reason: errorMessage(error) })));
      for (const { vault, reason } of closed) {
        const known = found.find((each) => each.vault === vault && each.reason === reason);
        if (!known) found.push({ vault, reason, closedTo: grantId ? [grantId] : "all", canSettle: true });
        else if (grantId && known.closedTo !== "all") known.closedTo.push(grantId);
      }
    }
  }
  await check(ceiling);
  for (const { id, limits } of grants.filter(isConnected)) await check(limits, id);
  return found;
}

/** Gives what still keeps the vault closed afterwards. */
export async function settleVault(served: Served, grants: GrantRecord[], id: string): Promise<Closure[]> {
  await served.vaults.settle(id, served.ceiling, ...grants.filter(isConnected).map(({ limits }) => limits));
  return (await closuresOf(served, grants)).filter(({ vault }) => isSameVault(vault, id));
}
