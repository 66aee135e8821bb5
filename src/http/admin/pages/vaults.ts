import { type Closure, SETTLE_ADVICE } from "../../../owner/closures.js";
import { visible } from "../../../owner/visible.js";
import { closedTo, counted } from "../../../owner/words.js";
import type { Vaults } from "../../../vault/vaults.js";
import { type Html, html } from "../../pages/html.js";
import { button, foreign, type View } from "./frame.js";

export type VaultReport = Awaited<ReturnType<Vaults["report"]>>[number];

const STATES = { ok: ["good", "Indexed"], indexing: ["", "Indexing"], degraded: ["bad", "Unavailable"] } as const;

export function vaultsSection(reports: VaultReport[], closures: Closure[]): Html {
  const rows = reports.map(({ id, name, path, status, notes, unreadable, problem }) => {
    const [tone, state] = closures.some(({ vault }) => vault === id) ? ["bad", "Closed"] : STATES[status];
    return html`<article>
<div class="row"><div><h3 title="${path}">${foreign(name)}</h3><small><code>${id}</code> · ${counted(notes, "note")}</small></div>
<span class="badge ${tone}">${state}</span></div>
${problem && html`<p class="caution">${visible(problem)}</p>`}
${unreadable.length > 0 && html`<p class="caution">These cannot be read, so searches miss their text: ${foreign(unreadable.join(", "))}</p>`}
</article>`;
  });
  return html`<section class="card" id="vaults"><h2>Vaults</h2>${rows}</section>`;
}

export function closureAlerts({ base, grants }: View, reports: VaultReport[], closures: Closure[]): Html[] {
  return reports.flatMap(({ id, name }) => {
    const own = closures.filter(({ vault }) => vault === id);
    if (own.length === 0) return [];
    const settle = button(`${base}/vaults/${encodeURIComponent(id)}/settle`, "Settle", name);
    return html`<section class="error closure" role="alert"><h2>${foreign(name)} is closed</h2>
${own.map((closure) => html`<p><strong>${foreign(closure.reason)}</strong> ${foreign(closedTo(closure.closedTo, grants))}</p>`)}
${own.some(({ canSettle }) => canSettle) && html`<p>${SETTLE_ADVICE}</p>${settle}`}
</section>`;
  });
}
