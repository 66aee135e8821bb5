import type { Scope } from "../base/scopes.js";
import type { Client } from "./clients.js";
import { OAuthError } from "./errors.js";
import { optionalParam, type Params, requiredParam } from "./params.js";
import { isRegisteredRedirectUri, type ReturnAddress } from "./redirects.js";
import { checkResource } from "./resource.js";
import { parseScopes } from "./scopes.js";

/** A request that is fit to be put to the owner. */
export interface AuthorizationRequest extends ReturnAddress {
  client: Client;
  codeChallenge: string;
  requestedScopes: Scope[];
}

/** Until this has passed, no error may be sent to the redirect URI (RFC 6749 section 4.1.2.1). */
export function checkReturnAddress(client: Client, params: Params): ReturnAddress {
  const [onlyUri, ...others] = client.redirectUris;
  const redirectUri = optionalParam(params, "redirect_uri") ?? (others.length === 0 ? onlyUri : undefined);
  if (!redirectUri || !isRegisteredRedirectUri(redirectUri, client.redirectUris))
    throw new OAuthError("invalid_request", "The redirect_uri is not one that this app registered.");
  return { redirectUri, state: optionalParam(params, "state") };
}

export function checkTerms(publicUrl: string, params: Params) {
  if (requiredParam(params, "response_type") !== "code")
    throw new OAuthError("unsupported_response_type", "response_type must be code.");
  const codeChallenge = optionalParam(params, "code_challenge") ?? "";
  if (optionalParam(params, "code_challenge_method") !== "S256" || !/^[\w-]{43}$/.test(codeChallenge))
    throw new OAuthError("invalid_request", "PKCE is required: send a code_challenge with code_challenge_method S256.");
  checkResource(publicUrl, params);
  return { codeChallenge, requestedScopes: parseScopes(optionalParam(params, "scope")) };
}
