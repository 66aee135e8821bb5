import { shorten } from "../../../actions/envelope.js";
import { diffLines } from "../../../owner/diff-lines.js";
import { type Html, html } from "../../pages/html.js";

export interface DiffBudget {
  lines: number;
  chars: number;
}

/** As much of a diff as fits. The signs stay, so that it reads without colour. */
export function diffView(diff: string, budget: DiffBudget, showsFiles: boolean): { view: Html; isCut: boolean } {
  const rows: Html[] = [];
  let room = budget.chars;
  let isCut = false;
  for (const { kind, text } of diffLines(diff)) {
    if (kind === "file" && !showsFiles) continue;
    isCut = rows.length >= budget.lines || room <= 0;
    if (isCut) break;
    // A gap after the sign keeps it apart from a list item's dash.
    const shown = shorten(kind === "file" || kind === "hunk" ? text : `${text[0]} ${text.slice(1)}`, room + 1);
    if (kind === "added") rows.push(html`<ins>${shown}</ins>`);
    else if (kind === "removed") rows.push(html`<del>${shown}</del>`);
    else rows.push(html`<span class="${kind}">${shown}</span>`);
    room -= text.length;
  }
  return { view: html`${rows.length > 0 && html`<pre class="diff">${rows}</pre>`}`, isCut: isCut || room < 0 };
}
