import { randomUUID } from "node:crypto";
import { MINUTE } from "../base/durations.js";
import type { Scope } from "../base/scopes.js";
import { randomSecret, sha256 } from "../base/secrets.js";
import type { AuthorizationRequest } from "./authorization-request.js";
import type { AuthMethod } from "./client-metadata.js";
import { keepClient } from "./clients.js";
import type { Context, Store } from "./context.js";
import { inheritedLimits } from "./grant-limits.js";
import { redirectHost } from "./redirects.js";

const CODE_LIFETIME_MS = 5 * MINUTE;

export interface Grant {
  id: string;
  clientId: string;
  scopes: string;
  /** Null until the code is redeemed. */
  authMethod: AuthMethod | null;
  generation: number;
  rotatedAt: number | null;
}

/** Records the owner's approval and gives its code. Call it inside a transaction. */
export function createGrant(context: Context, request: AuthorizationRequest, scopes: Scope[]): string {
  const { db, log, now, settings } = context;
  const { client } = request;
  const id = randomUUID();
  const code = randomSecret();
  const host = redirectHost(request);
  const { limits, edition } = inheritedLimits(context, client.id, host);
  keepClient(context, client);
  db.prepare(
    `INSERT INTO grants (id, client_id, client_name, redirect_host, audience, scopes, limits, limits_edition, created_at)
     VALUES (?, ?, ?, ?, ?, ?, ?, ?, ?)`,
  ).run(id, client.id, client.name, host, settings.publicUrl, scopes.join(" "), limits, edition, now());
  db.prepare("INSERT INTO codes (hash, grant_id, redirect_uri, code_challenge, expires_at) VALUES (?, ?, ?, ?, ?)").run(
    sha256(code),
    id,
    request.redirectUri,
    request.codeChallenge,
    now() + CODE_LIFETIME_MS,
  );
  log.info({ grantId: id, clientId: client.id, redirectHost: host, scopes }, "the owner approved a client");
  return code;
}

/** A grant of this client that is unrevoked and meant for this server. */
export function findLiveGrant({ db, settings }: Context, id: string, clientId: string): Grant | undefined {
  return db
    .prepare<[string, string, string], Grant>(
      `SELECT id, client_id AS clientId, scopes, auth_method AS authMethod, generation, rotated_at AS rotatedAt
       FROM grants WHERE id = ? AND client_id = ? AND audience = ? AND revoked_at IS NULL`,
    )
    .get(id, clientId, settings.publicUrl);
}

/** Its tokens stop working at once, in every process. */
export function revokeGrant({ db, log, now }: Store, grant: Pick<Grant, "id" | "clientId">, reason: string): void {
  db.prepare("UPDATE grants SET revoked_at = coalesce(revoked_at, ?) WHERE id = ?").run(now(), grant.id);
  log.warn({ grantId: grant.id, clientId: grant.clientId, reason }, "a grant was revoked");
}

export function wasHostApproved({ db }: Context, host: string): boolean {
  return !!db.prepare("SELECT 1 FROM grants WHERE redirect_host = ?").get(host);
}
