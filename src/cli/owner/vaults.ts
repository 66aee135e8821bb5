import { parseArgs } from "node:util";
import { SetupError } from "../../base/errors.js";
import { closuresOf, SETTLE_ADVICE, STILL_CLOSED, settleVault } from "../../owner/closures.js";
import { closedTo, limitFacts } from "../../owner/words.js";
import { ceilingOf } from "../core.js";
import { localUrlOf, publicUrlOf } from "../settings/addresses.js";
import type { Settings } from "../settings/schema.js";
import type { Variables } from "../settings/sources.js";
import { consoleUrlOf } from "./console-url.js";
import { advise, JSON_OPTION, print, table } from "./output.js";
import { grantsIfAny, withVaults } from "./state.js";
import { misuse, subcommand } from "./subcommand.js";

const HEALTH_TIMEOUT_MS = 3000;

export async function run(argv: string[], settings: Settings, variables: Variables): Promise<void> {
  const [name, args] = subcommand("vaults", argv, ["status", "settle"]);
  await { status, settle }[name](args, settings, variables);
}

async function status(args: string[], settings: Settings, variables: Variables): Promise<void> {
  const { values } = parseArgs({ args, options: JSON_OPTION });
  const [ceiling, grants] = [ceilingOf(settings), await grantsIfAny(settings)];
  const vaults = await withVaults(settings, variables, async (core) => {
    const closures = await closuresOf({ ...core, ceiling }, grants);
    const reports = await core.vaults.report();
    return reports.map(({ id, name, path }) => ({
      id,
      name,
      path,
      closures: closures.filter(({ vault }) => vault === id),
    }));
  });
  const [server, connectUrl] = [await serverHealth(settings), `${publicUrlOf(settings)}/mcp`];

  const facts = [
    ["Server", server],
    ["Connect to", connectUrl],
    ["Console", consoleUrlOf(settings)],
    ...limitFacts(ceiling).map(([label, folders]) => [label, `${folders.join(", ")} (for every client)`]),
  ];
  const blocks = vaults.flatMap(({ id, path, closures }) => [
    "",
    `${id}  ${closures.length > 0 ? "closed" : "open"}  ${path}`,
    ...closures.map((closure) => `  ${closure.reason} ${closedTo(closure.closedTo, grants)}`),
  ]);
  print({ data: { server, connectUrl, ceiling, vaults }, lines: [...table(facts), ...blocks] }, values);
  for (const { id, closures } of vaults) {
    if (closures.length > 0) process.exitCode = 1;
    if (closures.some(({ canSettle }) => canSettle))
      advise(`${SETTLE_ADVICE} To settle: vaultgate vaults settle ${id}`);
  }
}

/** The index belongs to the server, so its state is asked for: `ok`, `indexing` or `degraded`. */
async function serverHealth(settings: Settings): Promise<string> {
  try {
    const reply = await fetch(`${localUrlOf(settings)}/health`, { signal: AbortSignal.timeout(HEALTH_TIMEOUT_MS) });
    return `${((await reply.json()) as { status: string }).status}`;
  } catch {
    return "not answering";
  }
}

async function settle(args: string[], settings: Settings, variables: Variables): Promise<void> {
  const { values, positionals } = parseArgs({ args, options: JSON_OPTION, allowPositionals: true });
  const [id, extra] = positionals;
  if (id === undefined || extra !== undefined)
    throw misuse("vaults", "Give one vault's id, which vaultgate vaults lists.");
  const [ceiling, grants] = [ceilingOf(settings), await grantsIfAny(settings)];
  const left = await withVaults(settings, variables, (core) => settleVault({ ...core, ceiling }, grants, id));
  if (left.length > 0) throw new SetupError([...left.map(({ reason }) => reason), STILL_CLOSED].join(" "));
  print({ data: { settled: id }, lines: [`The vault ${id} is open.`] }, values);
}
