import type { Limits } from "../base/limits.js";
import { READ, type Scope } from "../base/scopes.js";
import type { GrantBook, GrantChange, GrantRecord } from "../oauth/grant-book.js";
import { VaultError } from "../vault/errors.js";
import { byIdPrefix } from "./ids.js";
import { isSame, isWithin, narrowedBy } from "./limit-order.js";

const MAX_FOLDERS = 100;

export interface GrantEdit {
  limits: Limits;
  dropScopes: readonly Scope[];
  /** Whether it also goes to the other connections from the same host. */
  spread: boolean;
}

export const isConnected = ({ state }: GrantRecord): boolean => state === "connected";

export function connectedGrant(grants: GrantRecord[], idPrefix: string): GrantRecord {
  const grant = byIdPrefix(grants, idPrefix, "grant", "The command vaultgate grants lists them.");
  if (isConnected(grant)) return grant;
  throw new VaultError("conflict", `That grant is already ${grant.state}, so it gives no access.`);
}

function othersFromHost(grant: GrantRecord, grants: GrantRecord[]): GrantRecord[] {
  return grants.filter((other) => other.id !== grant.id && other.host === grant.host);
}

/** A client that signs in again leaves its older grants working, and they look just like the new one. */
export function siblingsOf(grant: GrantRecord, grants: GrantRecord[]): GrantRecord[] {
  return othersFromHost(grant, grants).filter(isConnected);
}

/** Whether the owner has shut another connection from this host out of something that this one can reach. */
export function isWiderThanSibling(grant: GrantRecord, grants: GrantRecord[]): boolean {
  return isConnected(grant) && siblingsOf(grant, grants).some((other) => !isWithin(grant.limits, other.limits));
}

/**
 * Saves the edit, and gives the connections that it reached. Spreading only ever takes away from the others. It goes to
 * ended grants too, since their clients would inherit from them on coming back.
 */
export async function limitGrant(
  book: GrantBook,
  grant: GrantRecord,
  { limits, spread, ...edit }: GrantEdit,
  checkLimits: (limits: Limits) => Promise<void>,
): Promise<GrantRecord[]> {
  if (Object.values(limits).some((list) => list && list.length > MAX_FOLDERS))
    throw new VaultError("invalid_input", `A list holds at most ${MAX_FOLDERS} folders.`);
  // Saving unchanged limits must not make them the latest, which new connections inherit.
  const isChanged = grant.isDamaged || !isSame(limits, grant.limits);
  if (isChanged) await checkLimits(limits);
  const dropScopes = edit.dropScopes.filter((scope) => scope !== READ);

  function changeFor(other: GrantRecord): GrantChange[] {
    const narrowed = narrowedBy(limits, other.limits);
    const isNarrowed = !other.isDamaged && !isSame(narrowed, other.limits);
    const losesScope = other.scopes.some((scope) => dropScopes.some((dropped) => dropped === scope));
    return isNarrowed || losesScope ? [{ id: other.id, limits: isNarrowed ? narrowed : undefined, dropScopes }] : [];
  }
  const changes = book.change((grants) => [
    { id: grant.id, limits: isChanged ? limits : undefined, dropScopes },
    ...(spread ? othersFromHost(grant, grants).flatMap(changeFor) : []),
  ]);
  return book.list().filter((each) => isConnected(each) && changes.some(({ id }) => id === each.id));
}
