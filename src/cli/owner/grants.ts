import { parseArgs } from "node:util";
import type { GrantRecord } from "../../oauth/grant-book.js";
import { connectedGrant, isConnected, isWiderThanSibling, limitGrant, siblingsOf } from "../../owner/grants.js";
import { shortId } from "../../owner/ids.js";
import { shortScope } from "../../owner/scope-names.js";
import { ago, counted, DAMAGED, limitFacts, nameOf, widerWarning } from "../../owner/words.js";
import type { Settings } from "../settings/schema.js";
import type { Variables } from "../settings/sources.js";
import { editFrom, LIMIT_OPTIONS } from "./limit-options.js";
import { advise, JSON_OPTION, print, type Report, table } from "./output.js";
import { withGrants, withVaults } from "./state.js";
import { misuse, subcommand } from "./subcommand.js";

const ALL_OPTIONS = { ...JSON_OPTION, all: { type: "boolean", default: false } } as const;

export async function run(argv: string[], settings: Settings, variables: Variables): Promise<void> {
  const [name, args] = subcommand("grants", argv, ["list", "limit", "revoke"]);
  await { list, limit, revoke }[name](args, settings, variables);
}

async function list(args: string[], settings: Settings): Promise<void> {
  const { values } = parseArgs({ args, options: ALL_OPTIONS });
  const grants = await withGrants(settings, (book) => book.list());
  const shown = values.all ? grants : grants.filter(isConnected);
  print(report(shown, grants, shown.length === 0 ? "No client is connected." : undefined), values);
}

async function limit(args: string[], settings: Settings, variables: Variables): Promise<void> {
  const { values, positionals } = parseArgs({
    args,
    options: { ...JSON_OPTION, ...LIMIT_OPTIONS },
    allowPositionals: true,
  });
  const [id, extra] = positionals;
  if (id === undefined || extra !== undefined)
    throw misuse("grants", "Give one grant's id, and quote folders that have spaces.");
  await withGrants(settings, async (book) => {
    const grant = connectedGrant(book.list(), id);
    const reached = await limitGrant(book, grant, editFrom(values, grant), (limits) =>
      withVaults(settings, variables, ({ vaults }) => vaults.checkLimits(limits)),
    );
    const grants = book.list();
    print(report(reached, grants, `Saved for ${counted(reached.length, "connection")}.`), values);
    for (const other of siblingsOf(grant, grants))
      if (isWiderThanSibling(other, grants) && !reached.some((each) => each.id === other.id))
        advise(`${shortId(other.id)} was left as it is. ${widerWarning(other)} Limit or revoke it too.`);
  });
}

async function revoke(args: string[], settings: Settings): Promise<void> {
  const { values, positionals: ids } = parseArgs({ args, options: ALL_OPTIONS, allowPositionals: true });
  if (values.all === ids.length > 0) throw misuse("grants", "Give the ids to revoke, or --all.");
  await withGrants(settings, (book) => {
    const before = book.list();
    const chosen = values.all ? before.filter(isConnected) : ids.map((id) => connectedGrant(before, id));
    book.revoke(chosen);
    const grants = book.list();
    const revoked = grants.filter(({ id }) => chosen.some((grant) => grant.id === id));
    print(report(revoked, grants, `Revoked ${counted(revoked.length, "connection")}.`), values);
    for (const other of new Set(revoked.flatMap((grant) => siblingsOf(grant, grants))))
      advise(`${shortId(other.id)} is also from ${other.host}, and is still connected.`);
  });
}

function report(shown: GrantRecord[], grants: GrantRecord[], headline?: string): Report {
  const flagged = shown.map((grant) => ({ ...grant, isWiderThanSibling: isWiderThanSibling(grant, grants) }));
  const blocks = flagged.flatMap((grant) => {
    const facts = [
      ["Scopes", grant.scopes.map(shortScope).join(", ")],
      ...limitFacts(grant.limits).map(([label, names]) => [label, names.join(", ") || "none"]),
      ["Last used", grant.lastUsedAt ? ago(grant.lastUsedAt, Date.now()) : "not yet"],
      ...(grant.isDamaged ? [["Warning", DAMAGED]] : []),
      ...(grant.isWiderThanSibling ? [["Warning", widerWarning(grant)]] : []),
    ];
    const heading = `${shortId(grant.id)}  ${grant.host}  ${grant.state}  ${JSON.stringify(nameOf(grant))}`;
    return ["", heading, ...table(facts).map((line) => `  ${line}`)];
  });
  return { data: { grants: flagged }, lines: headline ? [headline, ...blocks] : blocks.slice(1) };
}
