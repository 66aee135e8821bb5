import type { FastifyRequest } from "fastify";
import type { SecretRefusal } from "../../oauth/owner.js";
import type { AuthorizationServer } from "../../oauth/server.js";
import { visitorOf } from "../requests.js";

/** Marks a browser that has signed in before. It only earns tries that nobody else can use up. */
export const BROWSER_COOKIE = "vaultgate_console_browser";

/** Turn away other sites' pages first, or they could use up the owner's tries from the owner's own browser. */
export function checkOwner(
  oauth: AuthorizationServer,
  request: FastifyRequest,
  secret: string,
): SecretRefusal | undefined {
  return oauth.checkSecret(secret, visitorOf(request, BROWSER_COOKIE));
}
