import type { JWTPayload, JWTVerifyOptions } from "jose";
import { HOUR, MINUTE, SECOND } from "../base/durations.js";
import { errorMessage } from "../base/errors.js";
import { sha256 } from "../base/secrets.js";
import type { KeySet } from "./client-metadata.js";
import type { Client } from "./clients.js";
import type { Context } from "./context.js";
import { OAuthError } from "./errors.js";
import type { KeySets } from "./key-sets.js";

export const ASSERTION_TYPE = "urn:ietf:params:oauth:client-assertion-type:jwt-bearer";
export const ASSERTION_ALGORITHMS = ["RS256", "PS256", "ES256"];

const CLOCK_TOLERANCE_MS = 2 * MINUTE;
const MAX_LIFETIME_MS = HOUR;
const KEYS_FRESH_MS = HOUR;
const KEYS_RETRY_MS = 10 * SECOND;

/** Whom an assertion claims to be from, unverified: RFC 7521 section 4.2 lets it stand in for `client_id`. */
export async function assertedClientId(assertion: string): Promise<string | undefined> {
  const { decodeJwt } = await import("jose");
  try {
    const { sub } = decodeJwt(assertion);
    return typeof sub === "string" ? sub : undefined;
  } catch {
    throw refused("it is not a JWT");
  }
}

/** A verified assertion, which has yet to be spent. */
export interface Assertion {
  jtiHash: Buffer;
  expiresAt: number;
}

/** `private_key_jwt`, RFC 7523 section 3. */
export async function checkAssertion(
  context: Context,
  keySets: KeySets,
  client: Client,
  assertion: string,
): Promise<Assertion> {
  const { publicUrl } = context.settings;
  const options: JWTVerifyOptions = {
    algorithms: ASSERTION_ALGORITHMS,
    issuer: client.id,
    subject: client.id,
    audience: [publicUrl, `${publicUrl}/token`, `${publicUrl}/revoke`],
    requiredClaims: ["exp", "jti"],
    clockTolerance: CLOCK_TOLERANCE_MS / SECOND,
    currentDate: new Date(context.now()),
  };
  const attempt = async (maxAgeMs: number) =>
    verify(assertion, client.jwks ?? (await keySets(client.jwksUri ?? "", maxAgeMs)), options);
  // A failure may mean that the client has rotated its keys since they were fetched.
  const { exp = 0, jti } = await attempt(KEYS_FRESH_MS).catch(() => attempt(KEYS_RETRY_MS));

  if (exp * SECOND > context.now() + MAX_LIFETIME_MS + CLOCK_TOLERANCE_MS) throw refused("exp is over an hour away");
  return { jtiHash: sha256(JSON.stringify(jti)), expiresAt: Math.ceil(exp) * SECOND + CLOCK_TOLERANCE_MS };
}

/**
 * Call it in the transaction that the assertion pays for. A hosted client signs assertions for any of its users, so one
 * that came without a good code or token must leave no row behind.
 */
export function spendAssertion({ db }: Context, { id, assertion }: { id: string; assertion?: Assertion }): void {
  if (!assertion) return;
  const isFirstUse = db
    .prepare("INSERT INTO used_assertions (client_id, jti_hash, expires_at) VALUES (?, ?, ?) ON CONFLICT DO NOTHING")
    .run(id, assertion.jtiHash, assertion.expiresAt).changes;
  if (!isFirstUse) throw refused("its jti has been used before");
}

async function verify(assertion: string, keys: KeySet, options: JWTVerifyOptions): Promise<JWTPayload> {
  const { createLocalJWKSet, jwtVerify } = await import("jose");
  try {
    return (await jwtVerify(assertion, createLocalJWKSet(keys), options)).payload;
  } catch (error) {
    throw refused(errorMessage(error).replace(/[^\w ,.()-]/g, ""));
  }
}

function refused(reason: string): OAuthError {
  return new OAuthError("invalid_client", `The client_assertion was refused: ${reason.slice(0, 200)}.`);
}
