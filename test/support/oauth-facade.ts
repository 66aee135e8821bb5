import { join } from "node:path";
import Sqlite from "better-sqlite3";
import { SCOPES } from "../../src/base/scopes.js";
import { ADMIN_SECRET, type FacadeOptions, startFacade } from "./facade.js";
import { authorizationRequest, type Fields, outcomeOf, postFields, register, submitConsent } from "./oauth.js";
import { CLIENT_DOCUMENTS } from "./oauth-clients.js";
import { temporaryFolder } from "./vault.js";

type Headers = Record<string, string>;

export interface ConsentOptions {
  /** By default a newly registered public client. */
  clientId?: string;
  query?: Fields;
  form?: Fields;
  headers?: Headers;
}

/** Marks a request as a proxy does for a visitor from the internet. */
export const from = (address: string): Headers => ({ "x-forwarded-for": address });

/** A facade whose clock the test moves and whose internet is the `published` map, with each step of a sign-in. */
export async function startOAuth(options: Omit<FacadeOptions, "seams"> = {}) {
  const published = new Map<string, unknown>(CLIENT_DOCUMENTS.map((document) => [document.client_id, document]));
  const fetched: string[] = [];
  let time = Date.now();
  const fetchDocument = async (url: string) => {
    fetched.push(url);
    if (!published.has(url)) throw new Error("it answered with status 404");
    return published.get(url);
  };
  const stateDir = options.stateDir ?? temporaryFolder();
  const storePath = join(stateDir, "oauth.sqlite");
  const facade = await startFacade({
    files: { "Note.md": "A note.\n" },
    ...options,
    stateDir,
    env: { CHATGPT_FACADE_STORE_PATH: storePath, ...options.env },
    seams: { now: () => time, fetchDocument },
  });
  const { url } = facade;

  async function consent({ query, form, headers, ...given }: ConsentOptions = {}) {
    const clientId = given.clientId ?? (await register(url)).client_id;
    const { page, verifier } = authorizationRequest(url, clientId, query);
    const reply = await submitConsent(page, { admin_secret: ADMIN_SECRET, scope: SCOPES, ...form }, headers);
    return { clientId, verifier, reply, outcome: outcomeOf(reply) };
  }

  async function token(clientId: string, fields: Fields, headers?: Headers) {
    const reply = await postFields(`${url}/token`, { client_id: clientId, ...fields }, headers);
    return Object.assign(reply, { clientId });
  }
  type Issued = Awaited<ReturnType<typeof token>>;

  function exchange(
    { clientId, verifier, outcome }: Awaited<ReturnType<typeof consent>>,
    fields?: Fields,
    headers?: Headers,
  ) {
    return token(
      clientId,
      { grant_type: "authorization_code", code: outcome.code, code_verifier: verifier, ...fields },
      headers,
    );
  }

  /** The HTTP status that an action gets with this access token. */
  async function statusOf(
    { access_token }: Record<string, unknown>,
    action = "fetch",
    parameters: object = { id: "Note.md" },
  ) {
    const reply = await fetch(`${url}/chatgpt/actions/${action}`, {
      method: "POST",
      headers: { authorization: `Bearer ${access_token}`, "content-type": "application/json" },
      body: JSON.stringify(parameters),
    });
    await reply.arrayBuffer();
    return reply.status;
  }

  return {
    ...facade,
    published,
    fetched,
    consent,
    exchange,
    statusOf,
    now: () => time,
    advance(ms: number): void {
      time += ms;
    },
    open: (clientId: string, query?: Fields, headers?: Headers) =>
      fetch(authorizationRequest(url, clientId, query).page, { redirect: "manual", headers }),
    connect: async (options?: ConsentOptions) => exchange(await consent(options)),
    refresh: ({ clientId, refresh_token }: Issued, fields?: Fields, headers?: Headers) =>
      token(clientId, { grant_type: "refresh_token", refresh_token, ...fields }, headers),
    rows(sql: string): unknown[] {
      const db = new Sqlite(storePath, { readonly: true });
      try {
        return db.prepare(sql).all();
      } finally {
        db.close();
      }
    },
  };
}

export type OAuthFacade = Awaited<ReturnType<typeof startOAuth>>;

/** Stops the facade, and starts another on its port and state. */
export async function restart(facade: OAuthFacade, env?: Record<string, string>): Promise<OAuthFacade> {
  await facade.stop();
  return startOAuth({ stateDir: facade.stateDir, port: facade.port, vault: facade.vault, env });
}
