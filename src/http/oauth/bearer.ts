import type { FastifyReply, FastifyRequest } from "fastify";
import type { Caller, Scope } from "../../base/scopes.js";
import { resourceMetadataUrl } from "../../oauth/discovery.js";
import type { ResourcePath } from "../../oauth/resource.js";
import { commonScopes } from "../../oauth/scopes.js";
import type { AuthorizationServer } from "../../oauth/server.js";
import { bearerOf } from "../requests.js";

/** Gives the caller, or sends 401 and gives undefined. Call it from `onRequest`, before any body is parsed. */
export function authenticate(
  oauth: AuthorizationServer,
  request: FastifyRequest,
  reply: FastifyReply,
  resourcePath: ResourcePath,
): Caller | undefined {
  const token = bearerOf(request);
  const caller = token === undefined ? undefined : oauth.verifyAccessToken(token);
  if (caller) return caller;

  const message = token
    ? "The access token is unknown, expired or revoked. Refresh it or sign in again."
    : "Sign in with OAuth, then send the access token in an Authorization: Bearer header.";
  // RFC 6750 section 3.1: a request with no token gets no error code.
  const error = token ? { error: "invalid_token", error_description: message } : undefined;
  // Clients ask for what the challenge names and repeat it on reconnecting, so it names all; the owner narrows them.
  reply
    .code(401)
    .header("www-authenticate", challenge(oauth, resourcePath, oauth.settings.scopes, error))
    .send({ success: false, error: { code: "unauthorized", message } });
  return undefined;
}

/** The WWW-Authenticate value for a 403. It names the scopes held too, so that signing in again loses none. */
export function scopeChallenge(
  oauth: AuthorizationServer,
  resourcePath: ResourcePath,
  caller: Caller,
  needed: Scope,
): string {
  return challenge(oauth, resourcePath, commonScopes([...caller.scopes, needed]), {
    error: "insufficient_scope",
    error_description: `This needs the ${needed} scope. Sign in again and allow it.`,
  });
}

function challenge(
  { settings }: AuthorizationServer,
  resourcePath: ResourcePath,
  scopes: readonly Scope[],
  error?: { error: string; error_description: string },
): string {
  const fields = {
    ...error,
    resource_metadata: resourceMetadataUrl(settings.publicUrl, resourcePath),
    scope: scopes.join(" "),
  };
  const pairs = Object.entries(fields).map(([name, value]) => `${name}="${value}"`);
  return `Bearer ${pairs.join(", ")}`;
}
