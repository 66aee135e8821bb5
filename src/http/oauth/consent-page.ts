import { isLoopbackHost } from "../../base/loopback.js";
import { READ, SCOPE_WORDS, type Scope } from "../../base/scopes.js";
import type { AuthorizationRequest } from "../../oauth/authorization-request.js";
import { isDocumentUrl } from "../../oauth/client-directory.js";
import type { ConsentStep } from "../../oauth/consent.js";
import { choice } from "../pages/choice.js";
import { type Html, html } from "../pages/html.js";
import type { Page } from "../pages/page.js";
import { refusalText } from "../pages/secret-refusal.js";

interface ConsentForm {
  endpoint: URL;
  /** The authorization request, kept URL-encoded because a browser would alter line breaks in a field. */
  query: string;
  /** Those that the server allows. */
  scopes: readonly Scope[];
}

export function consentPage(
  { request, ticked, refusal }: Extract<ConsentStep, { next: "ask" }>,
  { endpoint, query, scopes }: ConsentForm,
): Page {
  const body = html`
<h1>Let this app into your notes?</h1>
${refusal && html`<p class="error" role="alert">${refusalText(refusal)}</p>`}
${whoIsAsking(request)}
<form method="post" action="${endpoint.href}">
<input type="hidden" name="request" value="${query}">
<fieldset>
<legend>It will be able to</legend>
${scopes.map((scope) => scopeChoice(scope, ticked.includes(scope)))}
</fieldset>
<label for="admin_secret">Your Vaultgate admin secret</label>
<input id="admin_secret" name="admin_secret" type="password" autocomplete="current-password" required aria-describedby="advice">
<small id="advice">Approve only if you have just started this connection yourself. The app never sees the secret.</small>
<div class="buttons">
<button class="primary" name="decision" value="approve">Approve</button>
<button name="decision" value="deny" formnovalidate>Deny</button>
</div>
</form>`;
  return { title: "Approve access", body };
}

/** The name is the app's own word. The hosts are facts, and URL gives them in punycode, so look-alikes show. */
function whoIsAsking({ client, redirectUri }: AuthorizationRequest): Html {
  const { host, hostname } = new URL(redirectUri);
  const destination = isLoopbackHost(hostname)
    ? html`A program on this device <small>${host}. Any program here can claim the name above.</small>`
    : host;
  return html`<dl>
<dt>It calls itself</dt>
<dd><bdi>${client.name ?? "(no name given)"}</bdi> <span class="badge">Unverified name</span></dd>
${isDocumentUrl(client.id) && html`<dt>Its details are published by</dt><dd>${new URL(client.id).host}</dd>`}
<dt>Approving gives access to</dt>
<dd>${destination}</dd>
</dl>`;
}

function scopeChoice(scope: Scope, isTicked: boolean): Html {
  return choice({ name: "scope", value: scope, ...SCOPE_WORDS[scope], isTicked, isFixed: scope === READ });
}

export function problemPage(message: string): Page {
  const body = html`
<h1>This sign-in cannot go ahead</h1>
<p class="error" role="alert">${message}</p>
<p>Nothing was shared. Go back to the app and start connecting again.</p>`;
  return { title: "Cannot sign in", body };
}

export const DENIED_PAGE: Page = {
  title: "Access denied",
  body: html`<h1>Access denied</h1><p>Nothing was shared. You can close this page.</p>`,
};
