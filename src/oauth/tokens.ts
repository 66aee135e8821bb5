import { SECOND } from "../base/durations.js";
import type { Caller, Scope } from "../base/scopes.js";
import { randomSecret, sha256 } from "../base/secrets.js";
import { spendAssertion } from "./assertions.js";
import type { AuthenticatedClient } from "./client-authentication.js";
import type { Context } from "./context.js";
import { readLimits } from "./grant-limits.js";
import { findLiveGrant, type Grant, revokeGrant } from "./grants.js";
import { commonScopes, parseScopes } from "./scopes.js";

const TOKENS_KEPT_PER_GRANT = 1000;

export interface TokenResponse {
  access_token: string;
  token_type: "Bearer";
  expires_in: number;
  refresh_token?: string;
  scope: string;
}

export function issueAccessToken(context: Context, grant: Grant, narrowedTo?: Scope[]): TokenResponse {
  const { db, now, settings } = context;
  const token = randomSecret();
  db.prepare("INSERT INTO access_tokens (hash, grant_id, scopes, expires_at) VALUES (?, ?, ?, ?)").run(
    sha256(token),
    grant.id,
    narrowedTo?.join(" "),
    now() + settings.tokenTtlSeconds * SECOND,
  );
  keepNewest(context, grant, "access_tokens", "expires_at DESC");
  return {
    access_token: token,
    token_type: "Bearer",
    expires_in: settings.tokenTtlSeconds,
    scope: commonScopes(settings.scopes, parseScopes(grant.scopes), narrowedTo ?? settings.scopes).join(" "),
  };
}

export function issueRefreshToken(context: Context, grant: Grant): string {
  const { db, now, settings } = context;
  const token = randomSecret();
  db.prepare("INSERT INTO refresh_tokens (hash, grant_id, generation, expires_at) VALUES (?, ?, ?, ?)").run(
    sha256(token),
    grant.id,
    grant.generation,
    now() + settings.refreshTokenTtlSeconds * SECOND,
  );
  keepNewest(context, grant, "refresh_tokens", "generation DESC, expires_at DESC");
  return token;
}

function keepNewest({ db }: Context, grant: Grant, table: string, newestFirst: string): void {
  db.prepare(
    `DELETE FROM ${table} WHERE hash IN (
       SELECT hash FROM ${table} WHERE grant_id = ? ORDER BY ${newestFirst} LIMIT -1 OFFSET ${TOKENS_KEPT_PER_GRANT})`,
  ).run(grant.id);
}

/** Runs for every request: one indexed read and no cache, so that what any process revokes or limits counts at once. */
export function createTokenVerifier({ db, now, settings }: Context): (token: string) => Caller | undefined {
  type Row = { grantId: string; clientId: string; granted: string; narrowedTo: string | null; limits: string };
  const find = db.prepare<[Buffer, number, string], Row>(
    `SELECT grants.id AS grantId, client_id AS clientId, limits,
       grants.scopes AS granted, access_tokens.scopes AS narrowedTo
     FROM access_tokens JOIN grants ON grants.id = grant_id
     WHERE hash = ? AND expires_at > ? AND audience = ? AND revoked_at IS NULL`,
  );
  return (token) => {
    const row = find.get(sha256(token), now(), settings.publicUrl);
    if (!row) return undefined;
    const { grantId, clientId, granted, narrowedTo } = row;
    const scopes = commonScopes(settings.scopes, parseScopes(granted), parseScopes(narrowedTo ?? granted));
    return { clientId, grantId, scopes, limits: readLimits(row.limits).limits };
  };
}

/** RFC 7009. A refresh token takes its grant with it. A token that is not this client's is passed over in silence. */
export function revokeToken(context: Context, client: AuthenticatedClient, token: string): void {
  const { db } = context;
  const hash = sha256(token);
  const ownGrantIn = (table: "access_tokens" | "refresh_tokens") => {
    const id = db.prepare<[Buffer], string>(`SELECT grant_id FROM ${table} WHERE hash = ?`).pluck().get(hash);
    const grant = id === undefined ? undefined : findLiveGrant(context, id, client.id);
    return grant?.authMethod === client.method ? grant : undefined;
  };
  const grant = ownGrantIn("refresh_tokens");
  if (!grant && !ownGrantIn("access_tokens")) return;
  db.transaction(() => {
    spendAssertion(context, client);
    if (grant) revokeGrant(context, grant, "the client signed out");
    else db.prepare("DELETE FROM access_tokens WHERE hash = ?").run(hash);
  }).immediate();
}
