import { READ, SCOPE_WORDS } from "../../../base/scopes.js";
import type { GrantRecord } from "../../../oauth/grant-book.js";
import type { GrantEdit } from "../../../owner/grants.js";
import { nameOf } from "../../../owner/words.js";
import { isSameVault } from "../../../vault/rules/folder-rules.js";
import { choice } from "../../pages/choice.js";
import { html } from "../../pages/html.js";
import type { Page } from "../../pages/page.js";
import { cautions, provenance } from "./clients.js";
import { alert, consolePage, foreign, type View } from "./frame.js";

const FOLDER_FIELDS = [
  ["hidden", "Hidden folders", "The client cannot tell that these exist. This wins over the lists below."],
  ["read", "Readable folders", "Leave blank for all."],
  ["write", "Writable folders", "Leave blank for all that it can read."],
] as const;

/** The form for one client, filled from `edit`. */
export function clientPage(
  view: View,
  grant: GrantRecord,
  served: { id: string; name: string }[],
  { limits, dropScopes, spread }: GrantEdit,
  problem?: string,
): Page {
  const scopes = grant.scopes.map((scope) =>
    choice({
      name: "scope",
      value: scope,
      ...SCOPE_WORDS[scope],
      isTicked: !dropScopes.includes(scope),
      isFixed: scope === READ,
    }),
  );
  const vaults = served.map(({ id, name }) => {
    const isTicked = limits.vaults?.some((allowed) => isSameVault(allowed, id)) ?? true;
    return choice({ name: "vault", value: id, title: `${name} (${id})`, isTicked });
  });
  const folders = FOLDER_FIELDS.map(
    ([key, label, advice]) => html`<label for="${key}">${label}</label><small id="${key}-advice">${advice}</small>
<textarea id="${key}" name="${key}" rows="3" spellcheck="false" autocapitalize="none" aria-describedby="${key}-advice">${limits[key]?.join("\n")}</textarea>`,
  );
  const title = `Also limit other connections from ${grant.host}`;
  const detail = "A client's older sign-ins keep working. This only ever takes away from them.";

  const body = html`<section class="card narrow">
<h1>What ${foreign(nameOf(grant))} may do</h1>
<p>${provenance(view, grant)}</p>
${problem && alert(problem)}${cautions(view, grant)}
<form method="post" action="${view.base}/clients/${grant.id}">
<fieldset><legend>Scopes</legend><small>To give one back, connect the client again.</small>${scopes}</fieldset>
<fieldset><legend>Vaults</legend>${vaults}
${choice({ name: "later_vaults", title: "Vaults that you add later", detail: "Counts only with every vault ticked.", isTicked: !limits.vaults })}
</fieldset>
<fieldset><legend>Folders</legend>
<small>One on each line, from the top of the vault: <code>Areas/Health</code>, or <code>${served[0]?.id}:Areas/Health</code> for one vault only.</small>
${folders}
</fieldset>
${choice({ name: "spread", title, detail, isTicked: spread })}
<small>A client that connects again from ${grant.host} starts with the vaults and folders that you last set.</small>
<div class="buttons"><button class="primary">Save</button><a class="button" href="${view.base}">Cancel</a></div>
</form></section>`;
  return consolePage(view, "Edit a client", body);
}
