import { openDurableDatabase } from "../base/database.js";
import type { Log } from "../base/log.js";
import type { Caller } from "../base/scopes.js";
import { type ClientRequest, createClientAuthenticator } from "./client-authentication.js";
import { createClientDirectory } from "./client-directory.js";
import { createConsent } from "./consent.js";
import type { Context, OAuthSettings } from "./context.js";
import { fetchPublicDocument } from "./fetch-document.js";
import { type GrantBook, grantBook } from "./grant-book.js";
import { startHousekeeping } from "./housekeeping.js";
import { createSecretCheck, rememberBrowser, type Visitor } from "./owner.js";
import { repeatedParam, requiredParam } from "./params.js";
import { createRedeemer, grantBehind } from "./redemption.js";
import { createRegistrar } from "./registration.js";
import { commonScopes } from "./scopes.js";
import { createStoppedSignIns, type StoppedSignIns } from "./stopped-sign-ins.js";
import { createStoreCheck } from "./store-health.js";
import { createTokenVerifier, revokeToken, type TokenResponse } from "./tokens.js";

/** Stand-ins for the clock and the network, for tests. */
export type OAuthSeams = Partial<Pick<Context, "now" | "fetchDocument">>;

/** Its methods refuse by throwing an OAuthError. */
export interface AuthorizationServer {
  readonly settings: OAuthSettings;
  readonly consent: ReturnType<typeof createConsent>;
  readonly grants: GrantBook;
  readonly stops: StoppedSignIns;
  /** False once the database on disk is damaged, or is no longer the one in use. */
  isStoreSound(): boolean;
  /** For the owner's own routes. Wrong secrets on the public consent page do not count here. */
  readonly checkSecret: ReturnType<typeof createSecretCheck>;
  rememberBrowser(visitor: Visitor): string;
  now(): number;
  register(body: unknown, network: string): object;
  token(request: ClientRequest): Promise<TokenResponse>;
  revoke(request: ClientRequest): Promise<void>;
  verifyAccessToken(token: string): Caller | undefined;
  close(): void;
}

export function openAuthorizationServer(
  settings: OAuthSettings,
  log: Log,
  seams: OAuthSeams = {},
): AuthorizationServer {
  const context: Context = {
    settings: { ...settings, scopes: commonScopes(settings.scopes) },
    db: openDurableDatabase(settings.storePath, "oauth"),
    log,
    now: seams.now ?? Date.now,
    fetchDocument: seams.fetchDocument ?? fetchPublicDocument,
  };
  const directory = createClientDirectory(context);
  const authenticateClient = createClientAuthenticator(context, directory);
  const verify = createTokenVerifier(context);
  const redeem = createRedeemer(context);
  const housekeeping = startHousekeeping(context);
  const grants = grantBook(context);
  const stops = createStoppedSignIns(context);
  const registrar = createRegistrar(context);

  function register(body: unknown, network: string): object {
    try {
      const registration = registrar(body, network);
      stops.passed({ network }, "register");
      stops.registered({ clientId: registration.client_id, network });
      return registration;
    } catch (error) {
      stops.refused({ network }, "register", error);
      throw error;
    }
  }

  async function token(request: ClientRequest): Promise<TokenResponse> {
    const { params, network } = request;
    const step = params.grant_type === "refresh_token" ? "refresh" : "token";
    const attempt = { clientId: repeatedParam(params, "client_id")[0], network, ...grantBehind(context, params) };
    try {
      const tokens = redeem(await authenticateClient(request), params);
      stops.passed(attempt, step);
      return tokens;
    } catch (error) {
      stops.refused(attempt, step, error);
      throw error;
    }
  }

  return {
    settings: context.settings,
    consent: createConsent(context, directory, stops),
    stops,
    isStoreSound: createStoreCheck(context),
    grants: {
      ...grants,
      list() {
        // The last minute's uses are still in memory.
        housekeeping.run();
        return grants.list();
      },
    },
    checkSecret: createSecretCheck(context),
    rememberBrowser: (visitor) => rememberBrowser(context, visitor),
    now: context.now,
    register,
    token,
    async revoke(request) {
      revokeToken(context, await authenticateClient(request), requiredParam(request.params, "token"));
    },
    verifyAccessToken(token) {
      const caller = verify(token);
      if (caller) housekeeping.noteUse(caller.grantId);
      return caller;
    },
    close() {
      housekeeping.stop();
      context.db.close();
    },
  };
}
