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

/** What the browser gets next. An error that may not be redirected is thrown instead. */
export type ConsentStep =
  | { next: "ask"; request: AuthorizationRequest; ticked: readonly string[]; refusal?: SecretRefusal }
  | { next: "redirect"; location: string; browserToken?: string }
  | { next: "denied" };

/**
 * Nothing is stored while the owner thinks: the form carries the request, which is checked again on its return.
 * So strangers cannot pile up pending consents, and a page survives a restart or reaching another process.
 */
export function createConsent(context: Context, directory: ClientDirectory) {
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

  async function begin(params: Params, visitor: Visitor): Promise<ConsentStep> {
    const client = await directory(requiredParam(params, "client_id"), visitor.network);
    const to = checkReturnAddress(client, params);
    try {
      const request = { client, ...to, ...checkTerms(settings.publicUrl, params) };
      // Replacing and removing is always the owner's own choice.
      const ticked = request.requestedScopes.filter((scope) => scope !== DANGEROUS_WRITE);
      return { next: "ask", request, ticked };
    } catch (error) {
      if (error instanceof OAuthError && isSafeWithoutSecret(to)) return redirectWith(error, to);
      throw error;
    }
  }

  async function decide(params: Params, form: Params, visitor: Visitor): Promise<ConsentStep> {
    const step = await begin(params, visitor);
    if (step.next !== "ask") return step;
    const { request } = step;
    const secret = optionalParam(form, "admin_secret") ?? "";

    if (requiredParam(form, "decision") !== "approve") {
      const mayRedirect = isSafeWithoutSecret(request) || (secret !== "" && !checkSecret(secret, visitor));
      const denial = new OAuthError("access_denied", "The owner denied the request.");
      return mayRedirect ? redirectWith(denial, request) : { next: "denied" };
    }

    const ticked = repeatedParam(form, "scope");
    const refusal = checkSecret(secret, visitor);
    if (refusal) return { next: "ask", request, ticked, refusal };
    const approve = db.transaction((): ConsentStep => {
      const code = createGrant(context, request, commonScopes(ticked, settings.scopes));
      const location = outcomeUrl(settings.publicUrl, request, { code });
      return { next: "redirect", location, browserToken: rememberBrowser(context, visitor) };
    });
    return approve.immediate();
  }

  return { begin, decide };
}
