import type { AuditEntry } from "../../../audit/log.js";
import { isLoopbackHost } from "../../../base/loopback.js";
import type { StoppedSignIn } from "../../../oauth/stopped-sign-ins.js";
import type { Closure } from "../../../owner/closures.js";
import { type Html, html } from "../../pages/html.js";
import type { Page } from "../../pages/page.js";
import { clientsSection, reachFacts } from "./clients.js";
import { alert, consolePage, NOTICES, type View } from "./frame.js";
import { stoppedSignInsSection } from "./stopped-sign-ins.js";
import { refusalsSection, type Timeline, timelineSection } from "./timeline.js";
import { closureAlerts, type VaultReport, vaultsSection } from "./vaults.js";

interface Overview {
  reports: VaultReport[];
  closures: Closure[];
  timeline: Timeline;
  refusals: AuditEntry[];
  stops: StoppedSignIn[];
  done?: keyof typeof NOTICES;
}

export function overviewPage(view: View, { reports, closures, timeline, refusals, stops, done }: Overview): Page {
  const body = html`<h1 class="unseen">Console</h1>
${done && (done === "unsettled" ? alert(NOTICES[done]) : html`<p class="notice" role="status">${NOTICES[done]}</p>`)}
${closureAlerts(view, reports, closures)}
<div class="columns">
<div>
${clientsSection(view)}
${stoppedSignInsSection(view, stops)}
${vaultsSection(reports, closures)}
${serverSection(view)}
</div>
<div>
${timelineSection(view, timeline, reports.length > 1)}
${refusalsSection(view, refusals)}
</div>
</div>`;
  return consolePage(view, "Console", body);
}

function serverSection({ server }: View): Html {
  const advice = isLoopbackHost(new URL(server.publicUrl).hostname)
    ? html`Only this computer can reach it. Hosted ChatGPT and Claude need a public HTTPS address: run <code>vaultgate setup</code>.`
    : "Choose OAuth, then approve with the admin secret.";
  return html`<section class="card" id="server"><h2>This server</h2>
<label for="address">Paste into ChatGPT or Claude</label>
<input id="address" type="text" readonly value="${server.publicUrl}/mcp" aria-describedby="address-advice">
<small id="address-advice">${advice}</small>
<h3 class="ceiling">The most that any client gets</h3>
${reachFacts(server.scopes, server.ceiling, server.scopes)}
</section>`;
}
