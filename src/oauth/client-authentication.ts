import { timingSafeEqual } from "node:crypto";
import { unescape as percentDecode } from "node:querystring";
import { sha256 } from "../base/secrets.js";
import { ASSERTION_TYPE, type Assertion, assertedClientId, checkAssertion } from "./assertions.js";
import { type ClientDirectory, isDocumentUrl } from "./client-directory.js";
import type { AuthMethod } from "./client-metadata.js";
import { findClient } from "./clients.js";
import type { Context } from "./context.js";
import { OAuthError } from "./errors.js";
import { createKeySets } from "./key-sets.js";
import { optionalParam, type Params } from "./params.js";

/** A call to the token or revocation endpoint. */
export interface ClientRequest {
  params: Params;
  /** The Authorization header. */
  authorization: string | undefined;
  network: string;
}

export interface AuthenticatedClient {
  id: string;
  method: AuthMethod;
  assertion?: Assertion;
}

export function createClientAuthenticator(context: Context, directory: ClientDirectory) {
  const keySets = createKeySets(context);

  return async (request: ClientRequest): Promise<AuthenticatedClient> => {
    const { id, secret, assertion } = await readCredentials(request);
    // Nothing is fetched for a client that was never approved. It can hold no grant, and that error makes it sign in.
    const known = findClient(context, id);
    if (known ? !known.approvedAt : isDocumentUrl(id))
      throw new OAuthError("invalid_grant", "The owner has not approved this client. Sign in first.");

    const client = await directory(id, request.network);
    const method = assertion ? "private_key_jwt" : secret ? "client_secret" : "none";
    if (!client.authMethods.includes(method))
      throw new OAuthError("invalid_client", `This client authenticates by ${client.authMethods.join(" or ")}.`);
    if (assertion) return { id, method, assertion: await checkAssertion(context, keySets, client, assertion) };
    if (secret && !(client.secretHash && timingSafeEqual(sha256(secret), client.secretHash)))
      throw new OAuthError("invalid_client", "The client secret is wrong.");
    return { id, method };
  };
}

async function readCredentials({ params, authorization }: ClientRequest) {
  const basic = parseBasic(authorization);
  const secret = agreed("client_secret", basic?.secret, params);
  const assertion = optionalParam(params, "client_assertion");
  if (assertion && secret) throw new OAuthError("invalid_request", "Send a secret or a client_assertion, not both.");
  if (assertion && optionalParam(params, "client_assertion_type") !== ASSERTION_TYPE)
    throw new OAuthError("invalid_request", `client_assertion_type must be ${ASSERTION_TYPE}.`);
  const id = agreed("client_id", basic?.id, params) ?? (assertion && (await assertedClientId(assertion)));
  if (!id) throw new OAuthError("invalid_client", "The request has no client_id.");
  return { id, secret, assertion };
}

/** Some clients repeat in the body what they put in the header. */
function agreed(name: string, inHeader: string | undefined, params: Params): string | undefined {
  const inBody = optionalParam(params, name);
  if (inHeader && inBody && inHeader !== inBody)
    throw new OAuthError("invalid_request", `The Authorization header and the body disagree on ${name}.`);
  return inHeader || inBody;
}

/** RFC 6749 section 2.3.1. Splits at the last colon, since an id may be a URL and our secrets have none. */
function parseBasic(authorization: string | undefined): { id: string; secret: string } | undefined {
  const encoded = /^Basic +(\S+)$/i.exec(authorization ?? "")?.[1];
  if (!encoded) return undefined;
  const parts = Buffer.from(encoded, "base64").toString().split(":");
  const secret = percentDecode(parts.pop() ?? "");
  return { id: percentDecode(parts.join(":")), secret };
}
