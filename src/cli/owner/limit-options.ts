import type { parseArgs } from "node:util";
import { READ, type Scope } from "../../base/scopes.js";
import type { GrantRecord } from "../../oauth/grant-book.js";
import type { GrantEdit } from "../../owner/grants.js";
import { scopeNamed } from "../../owner/scope-names.js";
import { foldName } from "../../vault/paths.js";
import { misuse } from "./subcommand.js";

const several = { type: "string", multiple: true } as const;
const flag = { type: "boolean" } as const;

export const LIMIT_OPTIONS = {
  hide: several,
  unhide: several,
  read: several,
  write: several,
  vault: several,
  "drop-scope": several,
  clear: flag,
  only: flag,
};

type Values = ReturnType<typeof parseArgs<{ options: typeof LIMIT_OPTIONS }>>["values"];

/** `--hide` adds to the list, where the others replace theirs: hiding one more folder must not publish the rest. */
export function editFrom(values: Values, grant: GrantRecord): GrantEdit {
  const { hide, unhide, read, write, vault, "drop-scope": scopes, clear, only } = values;
  const given = [hide, unhide, read, write, vault, scopes].flatMap((list) => list ?? []);
  if (given.length === 0 && !clear) throw misuse("grants", "Say what to change, such as --hide Private.");
  // An unset shell variable would otherwise mean the whole vault.
  if (given.some((value) => value.trim() === ""))
    throw misuse("grants", "An option is empty. For a whole vault, give /.");
  if (grant.isDamaged && !clear)
    throw misuse("grants", "Its stored limits are damaged. Give them all again, with --clear.");

  const base = clear ? {} : grant.limits;
  let hidden = [...new Set([...(base.hidden ?? []), ...(hide ?? [])])];
  for (const folder of unhide ?? []) {
    const rest = hidden.filter((each) => foldName(each) !== foldName(folder));
    if (rest.length === hidden.length) throw misuse("grants", `${folder} is not among its hidden folders.`);
    hidden = rest;
  }
  return {
    limits: {
      vaults: vault ?? base.vaults,
      read: read ?? base.read,
      write: write ?? base.write,
      hidden: hidden.length > 0 ? hidden : undefined,
    },
    dropScopes: (scopes ?? []).map(droppableScope),
    spread: !only,
  };
}

function droppableScope(name: string): Scope {
  const scope = scopeNamed(name);
  if (scope && scope !== READ) return scope;
  throw misuse("grants", "--drop-scope takes write or dangerous-write. To stop a client from reading, revoke it.");
}
