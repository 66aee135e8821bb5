import { isLoopbackHost } from "../base/loopback.js";
import { DANGEROUS_WRITE } from "../base/scopes.js";
import { type AuthorizationRequest, checkReturnAddress, checkTerms } from "./authorization-request.js";
import type { ClientDirectory } from "./client-directory.js";
import type { Context } from "./context.js";
import { OAuthError } from "./errors.js";
import { createGrant, wasHostApproved } from "./grants.js";
import { createSecretCheck, rememberBrowser, type SecretRefusal, type Visitor } from "./owner.js";
import { optionalParam, type Params, repeatedParam, requiredParam } from "./params.js";
import { outcomeUrl, type ReturnAddress, redirectHost } from "./redirects.js";
import { commonScopes } from "./scopes.js";
import type { Attempt, Stop, StoppedSignIns } from "./stopped-sign-ins.js";

/** What the browser gets next. An error that may not be redirected is thrown instead. */
export type ConsentStep =
  | { next: "ask"; request: AuthorizationRequest; ticked: readonly string[]; refusal?: SecretRefusal }
  | { next: "redirect"; location: string; browserToken?: string }
  | { next: "denied" };

const SECRET_STOPS: Record<SecretRefusal["reason"], Stop> = {
  wrong: { step: "consent", code: "wrong_secret", refusal: "The admin secret was wrong." },
  paused: { step: "consent", code: "paused", refusal: "Too many wrong secrets were tried from there." },
};

export function attemptOf(params: Params, visitor: Visitor): Attempt {
  return { ...visitor, clientId: repeatedParam(params, "client_id")[0] };
}

/**
 * Nothing is stored while the owner thinks: the form carries the request, which is checked again on its return.
 * So strangers cannot pile up pending consents, and a page survives a restart or reaching another process.
 */
export function createConsent(context: Context, directory: ClientDirectory, stops: StoppedSignIns) {
  const { db, settings } = context;
  const checkSecret = createSecretCheck(context);

  /** Anyone can register a redirect URI, so redirecting to any of them would lend our address to phishing links. */
  function isSafeWithoutSecret(to: ReturnAddress): boolean {
    const host = redirectHost(to);
    return isLoopbackHost(host) || wasHostApproved(context, host);
  }

  function redirectWith({ code, message }: OAuthError, to: ReturnAddress): ConsentStep {
    const location = outcomeUrl(settings.publicUrl, to, { error: code, error_description: message });
    return { next: "redirect", location };
  }

  async function examine(params: Params, visitor: Visitor): Promise<ConsentStep> {
    const clientId = requiredParam(params, "client_id");
    let to: ReturnAddress | undefined;
    try {
      const client = await directory(clientId, visitor.network);
      to = checkReturnAddress(client, params);
      const request = { client, ...to, ...checkTerms(settings.publicUrl, params) };
      // Replacing and removing is always the owner's own choice.
      const ticked = request.requestedScopes.filter((scope) => scope !== DANGEROUS_WRITE);
      return { next: "ask", request, ticked };
    } catch (error) {
      if (!(error instanceof OAuthError)) throw error;
      stops.refused(attemptOf(params, visitor), "authorize", error);
      if (to && isSafeWithoutSecret(to)) return redirectWith(error, to);
      throw error;
    }
  }

  async function begin(params: Params, visitor: Visitor): Promise<ConsentStep> {
    const step = await examine(params, visitor);
    if (step.next === "ask") stops.stopped(attemptOf(params, visitor), { step: "consent", code: "silence" });
    return step;
  }

  /** Only a browser is remembered: a command would never bring the token back. */
  async function decide(params: Params, form: Params, visitor: Visitor, isBrowser = true): Promise<ConsentStep> {
    const step = await examine(params, visitor);
    const attempt = attemptOf(params, visitor);
    if (step.next !== "ask") return step;
    const { request } = step;
    const secret = optionalParam(form, "admin_secret") ?? "";

    if (requiredParam(form, "decision") !== "approve") {
      const mayRedirect = isSafeWithoutSecret(request) || (secret !== "" && !checkSecret(secret, visitor));
      const denial = new OAuthError("access_denied", "The owner denied the request.");
      stops.stopped(attempt, { step: "consent", code: denial.code, refusal: "Deny was pressed." });
      return mayRedirect ? redirectWith(denial, request) : { next: "denied" };
    }

    const ticked = repeatedParam(form, "scope");
    const refusal = checkSecret(secret, visitor);
    if (refusal) {
      stops.stopped(attempt, SECRET_STOPS[refusal.reason]);
      return { next: "ask", request, ticked, refusal };
    }
    stops.passed(attempt, "consent");
    const approve = db.transaction((): ConsentStep => {
      const code = createGrant(context, request, commonScopes(ticked, settings.scopes));
      const location = outcomeUrl(settings.publicUrl, request, { code });
      return { next: "redirect", location, browserToken: isBrowser ? rememberBrowser(context, visitor) : undefined };
    });
    return approve.immediate();
  }

  return { begin, decide };
}
