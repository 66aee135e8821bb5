import type { FastifyRequest } from "fastify";
import type { SecretRefusal, Visitor } from "../../oauth/owner.js";
import type { AuthorizationServer } from "../../oauth/server.js";
import { requestNetwork } from "../oauth/requests.js";

/** Marks a browser that has signed in before. It only earns tries that nobody else can use up. */
export const BROWSER_COOKIE = "vaultgate_console_browser";

export function bearerOf({ headers }: FastifyRequest): string | undefined {
  return /^Bearer +(\S.*)$/i.exec(headers.authorization ?? "")?.[1];
}

export function visitorOf(request: FastifyRequest): Visitor {
  return { network: requestNetwork(request), browserToken: request.cookies[BROWSER_COOKIE] };
}

/** Turn away other sites' pages first, or they could use up the owner's tries from the owner's own browser. */
export function checkOwner(
  oauth: AuthorizationServer,
  request: FastifyRequest,
  secret: string,
): SecretRefusal | undefined {
  return oauth.checkSecret(secret, visitorOf(request));
}
