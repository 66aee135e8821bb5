import type { GrantRecord } from "../../oauth/grant-book.js";
import { type Params, repeatedParam } from "../../oauth/params.js";
import type { GrantEdit } from "../../owner/grants.js";

/** What the form on a client's page asks for. A blank list of folders sets no limit. */
export function readClientForm(form: Params, grant: GrantRecord, served: { id: string }[]): GrantEdit {
  function folders(name: string): string[] | undefined {
    const lines = repeatedParam(form, name).flatMap((text) =>
      text.split(/[\r\n]/).flatMap((line) => line.trim() || []),
    );
    return lines.length > 0 ? lines : undefined;
  }
  const ticked = repeatedParam(form, "vault");
  const isEveryVault = form.later_vaults === "on" && served.every(({ id }) => ticked.includes(id));
  const kept = repeatedParam(form, "scope");
  return {
    limits: {
      vaults: isEveryVault ? undefined : ticked,
      read: folders("read"),
      write: folders("write"),
      hidden: folders("hidden"),
    },
    dropScopes: grant.scopes.filter((scope) => !kept.includes(scope)),
    spread: form.spread === "on",
  };
}
