import type { AuditEntry } from "../../../audit/log.js";
import type { TimelineEntry } from "../../../owner/history.js";
import { shortId } from "../../../owner/ids.js";
import { somePaths, whoIs } from "../../../owner/words.js";
import { type Html, html } from "../../pages/html.js";
import type { Page } from "../../pages/page.js";
import { type DiffBudget, diffView } from "./diff.js";
import { alert, button, consolePage, foreign, type View, when } from "./frame.js";

const GLIMPSE: DiffBudget = { lines: 20, chars: 2000 };
const WHOLE_PAGE: DiffBudget = { lines: 2000, chars: 200_000 };
const PATHS_NAMED = 3;

export interface Timeline {
  writes: TimelineEntry[];
  hasOlder: boolean;
  /** Absent on the first page. */
  before: number | undefined;
}

export function timelineSection(view: View, { writes, hasOlder, before }: Timeline, namesVault: boolean): Html {
  const rows = writes.map((write) => {
    const { view: diff, isCut } = diffView(write.diff, GLIMPSE, write.paths.length > 1);
    const more =
      isCut && html`<p class="more"><a href="${pathOf(view, write.writeId)}">Show more of this change</a></p>`;
    return html`<article>${summary(view, write, namesVault)}${diff}${more}</article>`;
  });
  const newest = before !== undefined && html`<a class="button" href="${view.base}#writes">Newest</a>`;
  const older =
    hasOlder && html`<a class="button" href="${view.base}?before=${writes.at(-1)?.sequence}#writes">Older</a>`;
  return html`<section class="card" id="writes"><h2>Writes</h2>
${rows.length > 0 ? rows : html`<p class="muted">Each change that a client makes will show here, ready to undo.</p>`}
${(newest || older) && html`<nav class="actions" aria-label="Pages of writes">${newest}${older}</nav>`}
</section>`;
}

export function writePage(view: View, write: TimelineEntry, refusal?: string): Page {
  const { view: diff, isCut } = diffView(write.diff, WHOLE_PAGE, write.paths.length > 1);
  const title = refusal ? "This write was not undone" : "One write";
  const body = html`<section class="card"><h1>${title}</h1>
${refusal && alert(refusal)}
<article>${summary(view, write, true)}${diff}
${isCut && html`<p class="caution">The change goes on. For all of it, run <code>vaultgate audit ${shortId(write.writeId)}</code>.</p>`}
</article>
<a href="${view.base}#writes">Back to the writes</a></section>`;
  return consolePage(view, title, body);
}

const pathOf = ({ base }: View, writeId: string) => `${base}/writes/${writeId}`;

function summary(view: View, write: TimelineEntry, namesVault: boolean): Html {
  const { writeId, paths, vault, undoes } = write;
  const title = somePaths(paths, PATHS_NAMED);
  const action = undoes
    ? html`undid <a href="${pathOf(view, undoes)}"><code>${shortId(undoes)}</code></a>`
    : write.action;
  return html`<div class="row"><div><h3>${foreign(title)}</h3>
<small>${foreign(whoIs(write.clientId, view.grants, write.grantId))} · ${action} ${namesVault && vault && html`· in ${vault}`}
· ${when(write.time, view)} · <code>${shortId(writeId)}</code></small></div>
${undoControl(view, write, title)}</div>`;
}

function undoControl(view: View, { writeId, vault, undoneBy }: TimelineEntry, title: string): Html {
  if (undoneBy) return html`<span class="badge plain">Undone</span>`;
  if (vault === null) return html`<span class="badge plain">Vault not served</span>`;
  return button(`${pathOf(view, writeId)}/undo`, "Undo", `${shortId(writeId)}, in ${title}`);
}

export function refusalsSection(view: View, refusals: AuditEntry[]): Html | false {
  const rows = refusals.map(
    ({ time, action, clientId, targetPath, status, error }) => html`<article class="row">
<div><h3>${foreign(targetPath ?? "No note named")}</h3>
<small>${foreign(whoIs(clientId, view.grants))} · ${action} · ${when(time, view)}</small></div>
<span class="badge ${status === "denied" ? "bad" : "plain"}">${error}</span></article>`,
  );
  return rows.length > 0 && html`<section class="card" id="refusals"><h2>Recently refused</h2>${rows}</section>`;
}
