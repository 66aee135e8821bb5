import type { Limits } from "../../../base/limits.js";
import type { Scope } from "../../../base/scopes.js";
import type { GrantRecord } from "../../../oauth/grant-book.js";
import { STILL_CLOSED } from "../../../owner/closures.js";
import { visible } from "../../../owner/visible.js";
import { ago, localTime } from "../../../owner/words.js";
import { type Html, html } from "../../pages/html.js";
import type { Page } from "../../pages/page.js";
import { CONSOLE_STYLES } from "./styles.js";

/** Where this visitor's console is. */
export interface Place {
  base: string;
  canSignOut: boolean;
}

/** What every page may show. */
export interface View extends Place {
  server: { publicUrl: string; ceiling: Limits; scopes: readonly Scope[] };
  grants: GrantRecord[];
  now: number;
}

/** An address can only pick one of these, so no link can put words in the console's mouth. */
export const NOTICES = {
  saved: "Saved. It applies from the client's next call.",
  spread: "Saved, also for other connections from that host. It applies from their next call.",
  revoked: "Revoked. Its tokens have stopped working.",
  undone: "Undone. The undo is now the latest write, and can be undone in turn.",
  settled: "Settled. The vault is open again.",
  unsettled: STILL_CLOSED,
};

export function consolePage({ base, canSignOut }: Place, title: string, body: Html): Page {
  const nav = html`<nav aria-label="Console">
<a href="${base}#clients">Clients</a>
<a href="${base}#writes">Writes</a>
<a href="${base}#vaults">Vaults</a>
${canSignOut && button(`${base}/sign-out`, "Sign out")}
</nav>`;
  return { title, body, nav, styles: CONSOLE_STYLES };
}

export function problemPage(place: Place, message: string): Page {
  const body = html`<section class="card narrow"><h1>Nothing was done</h1>
${alert(message)}<a href="${place.base}">Back to the console</a></section>`;
  return consolePage(place, "Nothing was done", body);
}

/** Text from a client or a note. */
export const foreign = (text: string): Html => html`<bdi>${visible(text)}</bdi>`;

export const alert = (message: string): Html => html`<p class="error" role="alert">${visible(message)}</p>`;

/** `about` tells rows apart for someone who hears only the buttons. */
export function button(action: string, label: string, about = "", style = ""): Html {
  const name = about && html` aria-label="${label} ${visible(about)}"`;
  return html`<form method="post" action="${action}"><button class="${style}"${name}>${label}</button></form>`;
}

export function when(isoTime: string, { now }: View): Html {
  return html`<time datetime="${isoTime}" title="${localTime(isoTime)}">${ago(isoTime, now)}</time>`;
}
