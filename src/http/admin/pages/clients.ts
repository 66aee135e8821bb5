import type { Limits } from "../../../base/limits.js";
import { DANGEROUS_WRITE, SCOPE_WORDS, type Scope } from "../../../base/scopes.js";
import type { GrantRecord } from "../../../oauth/grant-book.js";
import { isConnected, isWiderThanSibling } from "../../../owner/grants.js";
import { shortId } from "../../../owner/ids.js";
import { shortScope } from "../../../owner/scope-names.js";
import { visible } from "../../../owner/visible.js";
import { DAMAGED, limitFacts, nameOf, widerWarning } from "../../../owner/words.js";
import { type Html, html } from "../../pages/html.js";
import { button, foreign, type View, when } from "./frame.js";

export function clientsSection(view: View): Html {
  const rows = view.grants.filter(isConnected).map((grant) => clientRow(view, grant));
  return html`<section class="card" id="clients"><h2>Connected clients</h2>
${rows.length > 0 ? rows : html`<p class="muted">None yet. Paste <a href="#server">this server's address</a> into one.</p>`}
</section>`;
}

function clientRow(view: View, grant: GrantRecord): Html {
  const path = `${view.base}/clients/${grant.id}`;
  const about = `${nameOf(grant)}, ${shortId(grant.id)}`;
  return html`<article>
<div class="row"><div><h3>${foreign(nameOf(grant))}</h3>${provenance(view, grant)}</div>
<div class="actions"><a class="button" href="${path}" aria-label="Edit ${visible(about)}">Edit</a>
${button(`${path}/revoke`, "Revoke", about, "danger")}</div></div>
${reachFacts(grant.scopes, grant.limits, view.server.scopes)}
${cautions(view, grant)}
</article>`;
}

export function provenance(view: View, { host, id, lastUsedAt }: GrantRecord): Html {
  const use = lastUsedAt ? html`Last used ${when(lastUsedAt, view)}` : "Not used yet";
  return html`<small>${host} · <code>${shortId(id)}</code></small><small>${use}</small>`;
}

export function cautions({ grants, server }: View, grant: GrantRecord): Html[] {
  const texts = [
    grant.isDamaged && DAMAGED,
    isWiderThanSibling(grant, grants) && widerWarning(grant),
    grant.audience !== server.publicUrl && `It was approved for ${grant.audience}, and works only there.`,
  ];
  return texts.flatMap((text) => (text ? html`<p class="caution">${text}</p>` : []));
}

export function reachFacts(scopes: readonly Scope[], limits: Limits, allowed: readonly Scope[]): Html {
  const badges = scopes.map((scope) => {
    if (!allowed.includes(scope))
      return html`<span class="badge plain">${shortScope(scope)} (off on this server)</span> `;
    const tone = scope === DANGEROUS_WRITE ? "" : "accent";
    return html`<span class="badge ${tone}" title="${SCOPE_WORDS[scope].detail}">${shortScope(scope)}</span> `;
  });
  const folders = limitFacts(limits).map(([label, list]) => {
    const names = list.map((name) => html`<code class="folder">${foreign(name)}</code> `);
    return html`<dt>${label}</dt><dd>${names.length > 0 ? names : "None"}</dd>`;
  });
  return html`<dl><dt>Scopes</dt><dd>${badges}</dd>${folders.length > 0 ? folders : html`<dt>Folders</dt><dd>No limits</dd>`}</dl>`;
}
