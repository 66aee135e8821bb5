import { once } from "node:events";
import { existsSync } from "node:fs";
import { createServer, type Server } from "node:http";
import type { AddressInfo } from "node:net";
import { parseArgs } from "node:util";
import * as oauth from "oauth4webapi";
import { MINUTE } from "../base/durations.js";
import { errorCode, errorMessage, SetupError } from "../base/errors.js";
import { isLoopbackHost } from "../base/loopback.js";
import { READ, SCOPES, type Scope, WRITE } from "../base/scopes.js";
import { DECLINE_REFRESH, LOGIN_NAME } from "../oauth/own-commands.js";
import { scopeNamed, shortScope } from "../owner/scope-names.js";
import { visible } from "../owner/visible.js";
import { storePathOf } from "./core.js";
import { approveLocally, beginSignIn, httpOptions, type OwnerApproval, type Send } from "./oauth-client.js";
import { localUrlOf, publicUrlOf } from "./settings/addresses.js";
import { knownAdminSecret } from "./settings/admin-secret.js";
import type { Settings } from "./settings/schema.js";
import { createWitness } from "./witness.js";

const REQUEST_TIMEOUT_MS = 15_000;
const APPROVAL_MINUTES = 5;

export interface LoginOptions {
  /** The facade's public URL. */
  url: string;
  /** By default read and write, as far as the facade allows them. */
  scopes?: string[];
  /** With it, the consent form is submitted without a browser. */
  owner?: OwnerApproval;
  tell(line: string): void;
}

export async function run(args: string[], settings: Settings): Promise<void> {
  const options = { url: { type: "string" }, scope: { type: "string" }, browser: { type: "boolean" } } as const;
  const { values } = parseArgs({ args, options });
  const own = publicUrlOf(settings);
  const url = values.url?.replace(/(\/mcp)?\/*$/, "") ?? own;
  const adminSecret = url === own && !values.browser ? knownAdminSecret(settings) : undefined;
  const owner = adminSecret
    ? { adminSecret, localUrl: localUrlOf(settings), isOurs: () => isOurs(settings) }
    : undefined;
  const scopes = values.scope?.match(/[^\s,]+/g) ?? undefined;
  console.log(await login({ url, scopes, owner, tell: console.error }));
}

/** While the facade is stopped, any program may take its port. */
async function isOurs(settings: Settings): Promise<boolean> {
  // A facade in a container shares the settings with this command, but not the database.
  if (!existsSync(storePathOf(settings))) return settings.CHATGPT_FACADE_ADMIN_SECRET !== undefined;
  const witness = createWitness(settings);
  return witness.isSeenAt({ url: localUrlOf(settings), send }).finally(witness.remove);
}

/** Signs in as any other client does, and gives the access token. */
export async function login(options: LoginOptions): Promise<string> {
  const issuer = parseIssuer(options.url);
  const scopes = options.scopes?.map(parseScope) ?? [READ, WRITE];
  const listener = createServer();
  try {
    await once(listener.listen(0, "127.0.0.1"), "listening");
    return await signIn(issuer, listener, scopes, options);
  } catch (error) {
    throw new SetupError(`Cannot sign in at ${issuer.href}: ${explain(error, issuer)}`, { cause: error });
  } finally {
    listener.close();
    listener.closeAllConnections();
  }
}

function parseIssuer(url: string): URL {
  const issuer = URL.parse(url.replace(/\/$/, ""));
  if (issuer?.protocol === "https:" || (issuer?.protocol === "http:" && isLoopbackHost(issuer.hostname))) return issuer;
  throw new SetupError("The facade's URL must be HTTPS or loopback, such as http://127.0.0.1:3020.");
}

/** A facade drops a scope that it does not know, so a typo would quietly give a token that only reads. */
function parseScope(name: string): Scope {
  const scope = scopeNamed(name);
  if (scope) return scope;
  throw new SetupError(`There is no scope "${name}". The scopes are ${SCOPES.map(shortScope).join(", ")}.`);
}

const send: Send = (url, init) =>
  fetch(url, { ...init, redirect: "manual", signal: AbortSignal.timeout(REQUEST_TIMEOUT_MS) });

async function signIn(issuer: URL, listener: Server, scopes: Scope[], { owner, tell }: LoginOptions): Promise<string> {
  // The OpenID form lies under the issuer's own path, so it works behind a proxy that passes on nothing else.
  const discovery = await oauth.discoveryRequest(issuer, httpOptions(issuer.href, send));
  const server = await oauth.processDiscoveryResponse(issuer, discovery);
  const { origin } = new URL(server.authorization_endpoint ?? "", issuer);
  if (origin !== issuer.origin) throw new Error(`its consent page is on another site, ${origin}.`);

  const redirectUri = `http://127.0.0.1:${(listener.address() as AddressInfo).port}/callback`;
  const terms = { name: LOGIN_NAME, redirectUri, scopes, resource: server.issuer };
  const { page, state, redeem } = await beginSignIn(server, terms, send);
  if (!owner) tell(`Open this address in a browser on this computer, and approve: ${page.href}`);
  const callback = await (owner ? approveLocally(page, terms, owner, send) : awaitCallback(listener, state));
  const tokens = await redeem(callback, { [DECLINE_REFRESH]: "true" });
  tell(`Signed in with ${visible(tokens.scope ?? "")}, for ${tokens.expires_in} seconds.`);
  return tokens.access_token;
}

function awaitCallback(listener: Server, state: string): Promise<URL> {
  return new Promise((resolve, reject) => {
    const giveUp = () => reject(new Error(`nobody approved within ${APPROVAL_MINUTES} minutes. Run it again.`));
    setTimeout(giveUp, APPROVAL_MINUTES * MINUTE).unref();
    listener.on("request", (request, response) => {
      const url = URL.parse(request.url ?? "", "http://127.0.0.1");
      if (url?.searchParams.get("state") !== state) response.writeHead(404).end();
      else
        response.setHeader("content-type", "text/plain").end("You can go back to the terminal.\n", () => resolve(url));
    });
  });
}

function explain(error: unknown, issuer: URL): string {
  if (error instanceof oauth.AuthorizationResponseError || error instanceof oauth.ResponseBodyError)
    return visible(error.error_description ?? error.error);
  if (error instanceof oauth.OperationProcessingError) {
    const issuer = (error.cause as { body?: { issuer?: unknown } } | undefined)?.body?.issuer;
    if (error.code === oauth.JSON_ATTRIBUTE_COMPARISON && typeof issuer === "string")
      return `the facade's public URL is ${visible(issuer)}, so sign in there.`;
    return `it does not answer as a Vaultgate facade does (${error.message}). Check the URL.`;
  }
  if (!(error instanceof TypeError && error.cause)) return errorMessage(error);
  const advice =
    issuer.protocol === "https:"
      ? "Check that the facade runs, and that Funnel or your proxy leads to it; vaultgate doctor tells which fails."
      : "Start it with vaultgate serve.";
  return `it cannot be reached (${errorCode(error.cause) ?? errorMessage(error.cause)}). ${advice}`;
}
