import * as oauth from "oauth4webapi";
import { SetupError } from "../../base/errors.js";
import { approveLocally, beginSignIn, consentForm } from "../oauth-client.js";
import type { Witness } from "../witness.js";
import { Failure, type Finding } from "./checks.js";
import { unexpected, type Way } from "./requests.js";

/** Opens the consent page and presses Deny, which takes the same way as Approve, and no secret. */
export async function checkConsentPage(way: Way, witness: Witness): Promise<Finding> {
  const { page, name } = await witness.request();
  const endpoint = `${way.url}/authorize`;
  const shown = await way.send(page.href);
  const text = await shown.text();
  if (!text.includes(name)) {
    if (text.includes("has no client_id"))
      throw new Failure(`${endpoint} loses its query.`, "Have the proxy pass it on.");
    if (!text.includes("client_id is not registered")) throw unexpected(endpoint, shown, way);
    throw new Failure(`${way.url} leads to another Vaultgate, not this one. It was sent no secret.`, way.fix);
  }
  if (/form-action/i.test(shown.headers.get("content-security-policy") ?? "")) {
    const cause = "The proxy adds form-action to Content-Security-Policy, so Approve does nothing in Chrome.";
    throw new Failure(cause, `Have it leave that header alone on ${endpoint}.`);
  }
  if (/no-referrer\s*$/i.test(shown.headers.get("referrer-policy") ?? "")) {
    const cause =
      "The proxy sets Referrer-Policy to no-referrer, so browsers hide their origin and Approve is refused.";
    throw new Failure(cause, `Have it leave that header alone on ${endpoint}.`);
  }

  const reply = await way.send(endpoint, {
    ...consentForm(page, [["decision", "deny"]]),
    headers: { origin: page.origin },
  });
  const location = reply.headers.get("location");
  if (reply.status === 307 || reply.status === 308) {
    const cause = `The consent form is answered with ${reply.status}, so a browser would post the admin secret onward.`;
    throw new Failure(cause, "Have the proxy pass on the status 303 as it is.");
  }
  if ((await reply.text()).includes("This form works only on"))
    throw new Failure(
      "The proxy changes the Origin header, so Approve is refused.",
      "Have it pass Origin on as it is.",
    );
  if (location === null) throw unexpected(`POST ${endpoint}`, reply, way);
  if (!location.startsWith(`${witness.terms.redirectUri}?`) || new URL(location).searchParams.get("iss") !== way.url) {
    const cause = "The proxy rewrites the consent form's redirect, so the client never gets its answer.";
    throw new Failure(cause, "Have it leave Location alone. In nginx: proxy_redirect off;");
  }
  return { detail: "is this machine's, and its form works" };
}

export interface SignedIn extends Finding {
  tokens: oauth.TokenEndpointResponse;
  refresh(token: string): Promise<oauth.TokenEndpointResponse>;
}

export async function checkSignIn(
  server: oauth.AuthorizationServer,
  { way, local, witness, adminSecret }: { way: Way; local: Way; witness: Witness; adminSecret: string },
): Promise<SignedIn> {
  const { terms } = witness;
  const { page, redeem, refresh } = await beginSignIn(server, terms, way.send).catch(refusedAt("/register", way));
  const callback = await approveLocally(page, terms, { localUrl: local.url, adminSecret }, local.send).catch(
    (error) => {
      throw error instanceof SetupError ? new Error(`Cannot approve the sign-in: ${error.message}`) : error;
    },
  );
  const tokens = await redeem(callback).catch(refusedAt("/token", way));
  return { tokens, refresh, detail: `registered, approved at ${local.url}, got a token` };
}

export async function checkRefresh(
  { tokens, refresh }: SignedIn,
  way: Way,
): Promise<Finding & Pick<SignedIn, "tokens">> {
  const fix = "Have the proxy pass /token on as it is, with no cache.";
  if (!tokens.refresh_token) throw new Failure("No refresh token arrived, so a connection would lapse silently.", fix);
  const renewed = await refresh(tokens.refresh_token).catch(refusedAt("/token", way));
  if (renewed.access_token === tokens.access_token) throw new Failure("A refresh gave the same token again.", fix);
  return { tokens: renewed };
}

function refusedAt(path: string, way: Way) {
  return (error: unknown): never => {
    const request = `POST ${way.url}${path}`;
    const fix = "Have the proxy pass the request's body and headers on as they are.";
    if (error instanceof oauth.ResponseBodyError)
      throw new Failure(`${request} is refused: ${(error.error_description ?? error.error).slice(0, 300)}`, fix);
    if (error instanceof oauth.WWWAuthenticateChallengeError) throw unexpected(request, error.response, way);
    const { cause } = error as Error;
    throw cause instanceof Response ? unexpected(request, cause, way) : error;
  };
}
