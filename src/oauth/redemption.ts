import { SECOND } from "../base/durations.js";
import type { Scope } from "../base/scopes.js";
import { sha256 } from "../base/secrets.js";
import { createAllowance } from "./allowance.js";
import { spendAssertion } from "./assertions.js";
import type { AuthenticatedClient } from "./client-authentication.js";
import type { Context } from "./context.js";
import { OAuthError } from "./errors.js";
import { findLiveGrant, type Grant, revokeGrant } from "./grants.js";
import { DECLINE_REFRESH } from "./own-commands.js";
import { optionalParam, type Params, repeatedParam, requiredParam } from "./params.js";
import { checkResource } from "./resource.js";
import { parseScopes } from "./scopes.js";
import { issueAccessToken, issueRefreshToken, type TokenResponse } from "./tokens.js";

const ISSUES_PER_GRANT = 300;

/** A refusal that revokes is returned, because throwing would roll the revocation back. */
type Redemption = (
  context: Context,
  client: AuthenticatedClient,
  params: Params,
) => { grant: Grant; narrowedTo?: Scope[] } | OAuthError;

/** Trades a code or a refresh token for tokens, in one transaction that holds against other processes. */
export function createRedeemer(context: Context) {
  // By grant, which only its own code or token can name. Strangers share a hosted client's id and addresses.
  const issues = createAllowance(ISSUES_PER_GRANT, context.now);

  const trade = context.db.transaction((redemption: Redemption, client: AuthenticatedClient, params: Params) => {
    spendAssertion(context, client);
    const outcome = redemption(context, client, params);
    if (outcome instanceof OAuthError) return outcome;
    const waitMs = issues.waitFor(outcome.grant.id);
    if (waitMs > 0)
      throw new OAuthError("temporarily_unavailable", "Too many refreshes. Use the access token you have.", waitMs);
    issues.spend(outcome.grant.id);
    const tokens = issueAccessToken(context, outcome.grant, outcome.narrowedTo);
    // Clients that need a refresh token do not always ask for `offline_access`, so only declining it counts.
    if (params[DECLINE_REFRESH] === "true") return tokens;
    return { ...tokens, refresh_token: issueRefreshToken(context, outcome.grant) };
  });

  return (client: AuthenticatedClient, params: Params): TokenResponse => {
    const redemption = REDEMPTIONS.get(requiredParam(params, "grant_type"));
    if (!redemption)
      throw new OAuthError("unsupported_grant_type", "grant_type must be authorization_code or refresh_token.");
    checkResource(context.settings.publicUrl, params);
    const result = trade.immediate(redemption, client, params);
    if (result instanceof OAuthError) throw result;
    return result;
  };
}

/** The grant whose code or refresh token a request holds, whether or not that is still good. */
export function grantBehind({ db }: Context, params: Params): { grantId: string; clientId: string } | undefined {
  const [secret = ""] = [...repeatedParam(params, "code"), ...repeatedParam(params, "refresh_token")];
  return db
    .prepare<{ hash: Buffer }, { grantId: string; clientId: string }>(
      `SELECT id AS grantId, client_id AS clientId FROM grants WHERE id IN (
         SELECT grant_id FROM codes WHERE hash = :hash UNION SELECT grant_id FROM refresh_tokens WHERE hash = :hash)`,
    )
    .get({ hash: sha256(secret) });
}

const redeemCode: Redemption = (context, client, params) => {
  const { db, now } = context;
  const verifier = requiredParam(params, "code_verifier");
  const code = db
    .prepare<[Buffer], { grantId: string; redirectUri: string; challenge: string; expiresAt: number }>(
      `SELECT grant_id AS grantId, redirect_uri AS redirectUri, code_challenge AS challenge, expires_at AS expiresAt
       FROM codes WHERE hash = ?`,
    )
    .get(sha256(requiredParam(params, "code")));
  const grant = code && findLiveGrant(context, code.grantId, client.id);
  if (!code || !grant) throw invalidGrant("The code is unknown, or belongs to another client.");
  // These come before the check for replay, so that a code found in a browser's history cannot end the grant.
  if (!/^[\w.~-]{43,128}$/.test(verifier) || sha256(verifier).toString("base64url") !== code.challenge)
    throw invalidGrant("The code_verifier is not the 43 to 128 characters behind the code_challenge.");
  if ((optionalParam(params, "redirect_uri") ?? code.redirectUri) !== code.redirectUri)
    throw invalidGrant("The redirect_uri is not the one that received the code.");
  if (grant.authMethod !== null) return revokeForReuse(context, grant, "The code had already been used");
  if (code.expiresAt <= now()) throw invalidGrant("The code has expired.");

  db.prepare("UPDATE grants SET auth_method = ? WHERE id = ?").run(client.method, grant.id);
  return { grant };
};

/**
 * Redeeming a token spends its whole generation. Clients refresh in parallel and retry lost answers, so the
 * generation just spent still yields tokens during the grace; anything older is taken for theft.
 */
const redeemRefreshToken: Redemption = (context, client, params) => {
  const { db, now, settings } = context;
  const token = db
    .prepare<[Buffer, number], { grantId: string; generation: number }>(
      "SELECT grant_id AS grantId, generation FROM refresh_tokens WHERE hash = ? AND expires_at > ?",
    )
    .get(sha256(requiredParam(params, "refresh_token")), now());
  const grant = token && findLiveGrant(context, token.grantId, client.id);
  if (!token || !grant) throw invalidGrant("The refresh token is unknown, expired or revoked.");
  if (grant.authMethod !== client.method)
    throw invalidGrant(`This grant was obtained with client authentication ${grant.authMethod}, and needs the same.`);

  const asked = parseScopes(optionalParam(params, "scope"));
  const narrowedTo = asked.length > 0 ? asked : undefined;
  if (token.generation === grant.generation) {
    const generation = grant.generation + 1;
    db.prepare("UPDATE grants SET generation = ?, rotated_at = ? WHERE id = ?").run(generation, now(), grant.id);
    return { grant: { ...grant, generation }, narrowedTo };
  }
  const graceEndsAt = (grant.rotatedAt ?? 0) + settings.refreshGraceSeconds * SECOND;
  if (token.generation === grant.generation - 1 && now() < graceEndsAt) return { grant, narrowedTo };
  return revokeForReuse(context, grant, "The refresh token had already been replaced");
};

const REDEMPTIONS = new Map([
  ["authorization_code", redeemCode],
  ["refresh_token", redeemRefreshToken],
]);

function revokeForReuse(context: Context, grant: Grant, reason: string): OAuthError {
  revokeGrant(context, grant, reason);
  return invalidGrant(`${reason}, so the grant is revoked.`);
}

function invalidGrant(message: string): OAuthError {
  return new OAuthError("invalid_grant", `${message} Sign in again.`);
}
