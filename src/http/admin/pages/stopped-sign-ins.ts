import type { StoppedSignIn } from "../../../oauth/stopped-sign-ins.js";
import { explainStop, STEP_NAMES } from "../../../owner/sign-in-words.js";
import { counted } from "../../../owner/words.js";
import { type Html, html } from "../../pages/html.js";
import { foreign, type View, when } from "./frame.js";

/** Of the owner's, and of the others. The rest are folded away. */
const SHOWN_OF_EACH = 2;

export function stoppedSignInsSection(view: View, stops: StoppedSignIn[]): Html {
  const latest = [true, false]
    .flatMap((isOwners) => stops.filter((stop) => stop.isOwners === isOwners).slice(0, SHOWN_OF_EACH))
    .sort((a, b) => b.time.localeCompare(a.time));
  const rest = stops.filter((stop) => !latest.includes(stop));
  const rows = (some: StoppedSignIn[]) => some.map((stop) => row(view, stop));
  const none = withCommands("None. If a client reports a failure, it did not get this far: run vaultgate doctor.");
  return html`<section class="card" id="sign-ins"><h2>Unfinished sign-ins</h2>
${stops.length > 0 ? rows(latest) : html`<p class="muted">${none}</p>`}
${rest.length > 0 && html`<details><summary>${rest.length} more</summary>${rows(rest)}</details>`}
</section>`;
}

function row(view: View, stop: StoppedSignIn): Html {
  const { why, advice } = explainStop(stop);
  const repeats = stop.count > 1 && ` · ${counted(stop.count, "time")}`;
  return html`<article>
<div class="row"><div><h3>${foreign(stop.name ?? "Unknown client")}</h3>
<small>${foreign(stop.host ?? "No address")}${!stop.isOwners && " · may be a stranger"}</small>
<small>${STEP_NAMES[stop.step]} · ${when(stop.time, view)}${repeats}</small></div>
<span class="badge ${stop.isWaiting ? "plain" : "bad"}">${stop.isWaiting ? "Waiting" : "Stopped"}</span></div>
<p class="more">${why} <span class="muted">${withCommands(advice)}</span></p>
</article>`;
}

function withCommands(advice: string): (Html | string)[] {
  return advice.split(/(vaultgate \w+)/).map((part, at) => (at % 2 === 1 ? html`<code>${part}</code>` : part));
}
