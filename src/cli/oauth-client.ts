import * as oauth from "oauth4webapi";
import { errorCode, SetupError } from "../base/errors.js";
import type { Scope } from "../base/scopes.js";

/** Makes one request, follows no redirect, and gives up in time. */
export type Send = (url: string, init?: RequestInit) => Promise<Response>;

export interface SignInTerms {
  name: string;
  redirectUri: string;
  scopes: Scope[];
  resource: string;
}

/** Whoever holds it may approve any client, so it goes to the facade's own address, and never to the public URL. */
export interface OwnerApproval {
  localUrl: string;
  adminSecret: string;
  /** Proves that the facade is what answers at `localUrl`. Absent where that is known already. */
  isOurs?(): Promise<boolean>;
}

export function httpOptions(issuer: string, send: Send) {
  return {
    [oauth.allowInsecureRequests]: issuer.startsWith("http:"),
    [oauth.customFetch]: (url: string, init: object) => send(url, init),
  };
}

export async function authorizationRequest(endpoint: string, clientId: string, terms: SignInTerms) {
  const [verifier, state] = [oauth.generateRandomCodeVerifier(), oauth.generateRandomState()];
  const page = new URL(endpoint);
  page.search = `${new URLSearchParams({
    response_type: "code",
    client_id: clientId,
    redirect_uri: terms.redirectUri,
    scope: terms.scopes.join(" "),
    state,
    code_challenge: await oauth.calculatePKCECodeChallenge(verifier),
    code_challenge_method: "S256",
    resource: terms.resource,
  })}`;
  return { page, verifier, state };
}

/** Registers as a public client, and gives the consent page with the steps that follow it. */
export async function beginSignIn(server: oauth.AuthorizationServer, terms: SignInTerms, send: Send) {
  const { name, redirectUri, resource } = terms;
  const http = httpOptions(server.issuer, send);
  const metadata = { client_name: name, redirect_uris: [redirectUri], token_endpoint_auth_method: "none" };
  const client = await oauth.processDynamicClientRegistrationResponse(
    await oauth.dynamicClientRegistrationRequest(server, metadata, http),
  );
  const endpoint = server.authorization_endpoint ?? "";
  const { page, verifier, state } = await authorizationRequest(endpoint, client.client_id, terms);

  async function redeem(callback: URL, extra: Record<string, string> = {}) {
    const outcome = oauth.validateAuthResponse(server, client, callback, state);
    const options = { ...http, additionalParameters: { resource, ...extra } };
    const reply = oauth.authorizationCodeGrantRequest(
      server,
      client,
      oauth.None(),
      outcome,
      redirectUri,
      verifier,
      options,
    );
    return oauth.processAuthorizationCodeResponse(server, client, await reply);
  }

  async function refresh(token: string) {
    const reply = await oauth.refreshTokenGrantRequest(server, client, oauth.None(), token, http);
    return oauth.processRefreshTokenResponse(server, client, reply);
  }

  return { page, state, redeem, refresh };
}

/** Whether the server at `base` puts this request to the owner, under the client's name. */
export async function showsConsent(base: string, page: URL, name: string, send: Send): Promise<boolean> {
  const reply = await send(`${base}/authorize${page.search}`);
  return (await reply.text()).includes(name) && reply.status === 200;
}

export function consentForm(page: URL, fields: [name: string, value: string][]): RequestInit {
  return { method: "POST", body: new URLSearchParams([["request", page.search.slice(1)], ...fields]) };
}

/** Sends the consent form, and gives where it redirects to. */
export async function approveLocally(page: URL, terms: SignInTerms, owner: OwnerApproval, send: Send): Promise<URL> {
  const { localUrl, adminSecret, isOurs = async () => true } = owner;
  const isSameFacade = await showsConsent(localUrl, page, terms.name, send).catch((error) => {
    if (errorCode(error.cause) !== "ECONNREFUSED") throw error;
  });
  if (!isSameFacade || !(await isOurs()))
    throw new SetupError(
      `it is not the facade that these settings describe, at ${localUrl}, so the admin secret was not sent. ` +
        "Check the public URL, or use --browser.",
    );
  const scopes = terms.scopes.map((scope): [string, string] => ["scope", scope]);
  const form = consentForm(page, [["admin_secret", adminSecret], ["decision", "approve"], ...scopes]);
  const reply = await send(`${localUrl}/authorize`, form);
  await reply.body?.cancel();
  if (reply.status === 303) return new URL(reply.headers.get("location") ?? "", page);
  const reasons: Record<number, string> = {
    403: "the admin secret is wrong. Use the one that the facade was started with.",
    429: "too many wrong secrets have been tried. Try again in ten minutes.",
  };
  throw new SetupError(reasons[reply.status] ?? `its consent page answered with status ${reply.status}.`);
}
