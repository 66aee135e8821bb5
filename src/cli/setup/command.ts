import { readFileSync, writeFileSync } from "node:fs";
import { dirname } from "node:path";
import { parseArgs } from "node:util";
import { requireSqlite } from "../../base/database.js";
import { placePrivateFile } from "../../base/private-files.js";
import { tell } from "../owner/output.js";
import { ensureAdminSecret } from "../settings/admin-secret.js";
import { type Saved, writeSaved } from "../settings/saved.js";
import { outlook, unsavedSettings, withAnswers } from "./answers.js";
import { askAddress } from "./ask-address.js";
import { askLaunch } from "./ask-launch.js";
import { askAccess, askHidden } from "./ask-limits.js";
import { askVaults } from "./ask-vaults.js";
import { clientsNamed } from "./clients.js";
import { dialogue, fail } from "./dialogue.js";
import { type Earlier, readEarlier } from "./earlier.js";
import { hostedSteps, localClients, savedSummary } from "./report.js";

const OPTIONS = {
  vault: { type: "string", multiple: true },
  access: { type: "string" },
  hide: { type: "string", multiple: true },
  "public-url": { type: "string" },
  funnel: { type: "boolean" },
  autostart: { type: "boolean" },
  client: { type: "string", multiple: true },
  defaults: { type: "boolean" },
} as const;

const readFlags = (args: string[]) => parseArgs({ args, options: OPTIONS, allowNegative: true }).values;

/** It reads the settings itself, since they may be invalid. Every question comes before the first change. */
export async function run(args: string[]): Promise<void> {
  const flags = readFlags(args);
  const clients = clientsNamed(flags.client);
  requireSqlite();
  const earlier = readEarlier();
  if (earlier.isUnreadable) tell(`${earlier.file} cannot be read, so its answers are asked for again.`);
  const { answers, saved, hasChanged, obstacle, launch } = await interview(earlier, flags);

  save(earlier, saved);
  // These are long, so they come first, and what went wrong or is left to do stays on the screen.
  if (launch) tellAll(localClients(clients, dirname(earlier.file), answers));
  tellAll(savedSummary(earlier.file, answers));
  if (hasChanged && Object.keys(earlier.saved).length > 0)
    tell("A Vaultgate that you or a local client started keeps its old settings until it is restarted.");
  if (!launch) return fail(`${obstacle} Nothing was started or published.`);
  const unsaved = unsavedSettings(earlier, saved);
  if (unsaved.length > 0) tell(`Local clients will not see ${unsaved.join(", ")} unless you add each to that file.`);

  tellAll(hostedSteps(answers.publicUrl, await launch()));
}

async function interview(earlier: Earlier, flags: ReturnType<typeof readFlags>) {
  const owner = dialogue({ mayAsk: process.stdin.isTTY && process.stdout.isTTY && !flags.defaults });
  try {
    const vaults = await askVaults(owner, earlier, flags.vault);
    const scopes = await askAccess(owner, earlier, flags.access);
    const hidden = await askHidden(owner, earlier, vaults, flags.hide);
    const { url, isTailscale } = await askAddress(owner, earlier, flags);
    const answers = { vaults, scopes, hidden, publicUrl: url };
    const saved = withAnswers(earlier, answers);
    const hasChanged = JSON.stringify(saved) !== JSON.stringify(earlier.saved);
    // With other settings than the owner has just agreed to, a yes would publish something else.
    const { settings, obstacle } = outlook(earlier, saved, answers);
    const launch = settings && (await askLaunch(owner, settings, { ...flags, isTailscale, hasChanged }));
    return { answers, saved, hasChanged, obstacle, launch };
  } finally {
    owner.close();
  }
}

function save({ file, isDamaged, settings }: Earlier, saved: Saved): void {
  if (isDamaged) {
    const copy = `${file}.before`;
    placePrivateFile(copy, (draft) => writeFileSync(draft, readFileSync(file)), { replace: true });
    tell(`The earlier file is kept as ${copy}.`);
  }
  writeSaved(file, saved);
  ensureAdminSecret(settings);
}

function tellAll(lines: string[]): void {
  for (const line of lines) tell(line);
}
