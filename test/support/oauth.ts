import { SCOPES, type Scope } from "../../src/base/scopes.js";
import { randomSecret, sha256 } from "../../src/base/secrets.js";

/** Never requested: tests read the Location header instead. */
export const REDIRECT_URI = "http://127.0.0.1:9/callback";

/** An undefined value leaves the field out, and a list repeats it. */
export type Fields = Record<string, string | readonly string[] | undefined>;

export interface Tokens {
  clientId: string;
  access_token: string;
  refresh_token: string;
}

export function encodeFields(fields: Fields): URLSearchParams {
  const pairs = Object.entries(fields).flatMap(([name, values]) =>
    [values ?? []].flat().map((value): [string, string] => [name, value]),
  );
  return new URLSearchParams(pairs);
}

/** The status and headers of a reply, beside the fields of its JSON body. */
export type JsonReply = Record<string, string> & { status: number; headers: Headers };

export async function readJson(pending: Promise<Response>): Promise<JsonReply> {
  const reply = await pending;
  return { ...JSON.parse((await reply.text()) || "{}"), status: reply.status, headers: reply.headers };
}

export function postFields(url: string, fields: Fields, headers: Record<string, string> = {}): Promise<JsonReply> {
  return readJson(fetch(url, { method: "POST", body: encodeFields(fields), headers }));
}

export async function register(url: string, metadata: object = {}, headers: Record<string, string> = {}) {
  const body = { client_name: "Test", redirect_uris: [REDIRECT_URI], token_endpoint_auth_method: "none", ...metadata };
  const reply = await readJson(
    fetch(`${url}/register`, {
      method: "POST",
      headers: { "content-type": "application/json", ...headers },
      body: JSON.stringify(body),
    }),
  );
  return reply as JsonReply & { client_id: string };
}

export function authorizationRequest(url: string, clientId: string, query: Fields = {}) {
  const verifier = randomSecret();
  const fields = {
    response_type: "code",
    client_id: clientId,
    redirect_uri: REDIRECT_URI,
    state: "state",
    scope: SCOPES.join(" "),
    resource: `${url}/mcp`,
    code_challenge: sha256(verifier).toString("base64url"),
    code_challenge_method: "S256",
    ...query,
  };
  return { page: `${url}/authorize?${encodeFields(fields)}`, verifier };
}

/** Opens the consent page and sends its form as a browser would. Gives the first reply if that has no form. */
export async function submitConsent(page: string | URL, fields: Fields, headers: Record<string, string> = {}) {
  const shown = await fetch(page, { redirect: "manual", headers });
  if (shown.status !== 200) return shown;
  const markup = await shown.text();
  const attribute = (pattern: RegExp) =>
    (pattern.exec(markup)?.[1] ?? "").replace(/&#(\d+);/g, (_, code) => String.fromCharCode(code));
  const action = new URL(attribute(/<form [^>]*action="([^"]*)"/));
  const body = encodeFields({ request: attribute(/name="request" value="([^"]*)"/), decision: "approve", ...fields });
  return fetch(action, { method: "POST", body, redirect: "manual", headers: { origin: action.origin, ...headers } });
}

/** What a redirect hands to the client; empty if the reply is not one. */
export function outcomeOf(reply: Response): Record<string, string> {
  return Object.fromEntries(new URL(reply.headers.get("location") ?? "about:blank").searchParams);
}

/** Registers, consents and exchanges the code, over real HTTP. */
export async function signIn(url: string, adminSecret: string, scopes: readonly Scope[] = SCOPES): Promise<Tokens> {
  const { client_id: clientId } = await register(url);
  const { page, verifier } = authorizationRequest(url, clientId);
  const { code } = outcomeOf(await submitConsent(page, { admin_secret: adminSecret, scope: scopes }));
  const fields = { grant_type: "authorization_code", client_id: clientId, code, code_verifier: verifier };
  const { access_token, refresh_token, error_description } = await postFields(`${url}/token`, fields);
  if (!access_token || !refresh_token) throw new Error(`Could not sign in: ${error_description}`);
  return { clientId, access_token, refresh_token };
}
