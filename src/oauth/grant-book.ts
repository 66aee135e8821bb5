import type { Limits } from "../base/limits.js";
import type { Scope } from "../base/scopes.js";
import type { Store } from "./context.js";
import { readLimits } from "./grant-limits.js";
import { revokeGrant } from "./grants.js";
import { commonScopes, parseScopes } from "./scopes.js";

/** A grant as the owner is shown it. Times are in ISO 8601. */
export interface GrantRecord {
  id: string;
  clientId: string;
  /** The client's own word. */
  name: string | null;
  host: string;
  /** The public URL at which it works. */
  audience: string;
  state: "connected" | "expired" | "revoked";
  /** As granted; the server's own may allow less. */
  scopes: Scope[];
  limits: Limits;
  /** The stored limits cannot be read, so it reaches no vault. */
  isDamaged: boolean;
  createdAt: string;
  lastUsedAt: string | null;
}

export interface GrantChange {
  id: string;
  /** Left as they are if absent. */
  limits?: Limits;
  dropScopes: readonly Scope[];
}

type Row = Omit<GrantRecord, "scopes" | "limits" | "isDamaged"> & { scopes: string; limits: string };

const isoTime = (column: string) => `strftime('%Y-%m-%dT%H:%M:%fZ', ${column} / 1000.0, 'unixepoch')`;
const hasUnexpired = (table: string) =>
  `EXISTS (SELECT 1 FROM ${table} WHERE grant_id = grants.id AND expires_at > :now)`;

const LIST = `
  SELECT id, client_id AS clientId, client_name AS name, redirect_host AS host, audience,
    CASE WHEN revoked_at IS NOT NULL THEN 'revoked'
         WHEN ${hasUnexpired("refresh_tokens")} OR ${hasUnexpired("access_tokens")}
           OR (auth_method IS NULL AND ${hasUnexpired("codes")}) THEN 'connected'
         ELSE 'expired' END AS state,
    scopes, limits, ${isoTime("created_at")} AS createdAt, ${isoTime("last_used_at")} AS lastUsedAt
  FROM grants ORDER BY rowid DESC`;

const SET_LIMITS =
  "UPDATE grants SET limits = ?, limits_edition = (SELECT max(1, max(limits_edition)) + 1 FROM grants) WHERE id = ?";
// It keeps its rank, or a client's old grant would be inherited in place of the one that the owner last edited.
const SPREAD_LIMITS = "UPDATE grants SET limits = ?, limits_edition = max(1, limits_edition) WHERE id = ?";

export type GrantBook = ReturnType<typeof grantBook>;

/** The owner's hold on grants. A change counts at once, for tokens already issued and in every process. */
export function grantBook(store: Store) {
  const { db, log, now } = store;

  /** Every grant there has been, newest first. */
  function list(): GrantRecord[] {
    const rows = db.prepare<{ now: number }, Row>(LIST).all({ now: now() });
    return rows.map((row) => ({ ...row, scopes: commonScopes(parseScopes(row.scopes)), ...readLimits(row.limits) }));
  }

  /**
   * Plans and saves in one transaction, so that a grant approved meanwhile is either in the plan or inherits from it.
   * The first change is the owner's own, whose limits become the latest. The others have spread from it.
   */
  function change(plan: (grants: GrantRecord[]) => GrantChange[]): GrantChange[] {
    const save = db.transaction(() => {
      const grants = list();
      const changes = plan(grants);
      for (const [at, { id, limits, dropScopes }] of changes.entries()) {
        const kept = grants.find((grant) => grant.id === id)?.scopes.filter((scope) => !dropScopes.includes(scope));
        db.prepare("UPDATE grants SET scopes = ? WHERE id = ?").run(commonScopes(kept ?? []).join(" "), id);
        if (limits) db.prepare(at === 0 ? SET_LIMITS : SPREAD_LIMITS).run(JSON.stringify(limits), id);
        log.info({ grantId: id }, "the owner changed a grant");
      }
      return changes;
    });
    return save.immediate();
  }

  function revoke(grants: GrantRecord[]): void {
    db.transaction(() => {
      for (const grant of grants) revokeGrant(store, grant, "the owner revoked it");
    }).immediate();
  }

  return { list, change, revoke };
}
