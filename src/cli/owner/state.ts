import { existsSync } from "node:fs";
import { join } from "node:path";
import { openDurableDatabase } from "../../base/database.js";
import { SetupError } from "../../base/errors.js";
import type { Log } from "../../base/log.js";
import type { Store } from "../../oauth/context.js";
import { type GrantBook, type GrantRecord, grantBook } from "../../oauth/grant-book.js";
import { openCore, storePathOf } from "../core.js";
import { foundBeside } from "../settings/discovery.js";
import type { Settings } from "../settings/schema.js";
import type { Variables } from "../settings/sources.js";
import { demoVault, type NamedVault, namedVaults, requireVaults } from "../settings/vaults.js";
import { advise } from "./output.js";

const NO_PRUNING_DAYS = 36_500;

/** The commands say what they did themselves. Only a failure's cause is worth adding. */
export const TERMINAL_LOG: Log = {
  info() {},
  warn() {},
  error: (details, message) => advise("err" in details ? `${message}: ${details.err}` : message),
};

/** Only a server makes state. A command that made its own, in the wrong folder, would report that nobody is connected. */
export function requireState(file: string): void {
  if (existsSync(file)) return;
  throw new SetupError(
    `There is no ${file} yet. Run vaultgate serve first. If it has run with a .env, run this in that folder.`,
  );
}

export async function withStore<T>(settings: Settings, use: (store: Store) => T | Promise<T>): Promise<T> {
  requireState(storePathOf(settings));
  const db = openDurableDatabase(storePathOf(settings), "oauth");
  try {
    return await use({ db, log: TERMINAL_LOG, now: Date.now });
  } finally {
    db.close();
  }
}

export function withGrants<T>(settings: Settings, use: (book: GrantBook) => T | Promise<T>): Promise<T> {
  return withStore(settings, (store) => use(grantBook(store)));
}

/** Someone who has only ever served over stdio has writes but no grants. */
export async function grantsIfAny(settings: Settings): Promise<GrantRecord[]> {
  return existsSync(storePathOf(settings)) ? withGrants(settings, (book) => book.list()) : [];
}

export async function withVaults<T>(
  settings: Settings,
  variables: Variables,
  use: (core: Awaited<ReturnType<typeof openCore>>) => Promise<T>,
): Promise<T> {
  requireState(join(settings.VAULTGATE_STATE_DIR, "history.db"));
  // The server may have been told to keep more history than these settings say.
  const keepingAll = { ...settings, VAULTGATE_HISTORY_DAYS: NO_PRUNING_DAYS };
  const core = await openCore(keepingAll, vaultsInUse(settings, variables), { log: TERMINAL_LOG, lazyIndex: true });
  try {
    return await use(core);
  } finally {
    await core.vaults.close();
  }
}

/** A local client may have written to any of Obsidian's vaults, under settings that only its own configuration has. */
export function inAnyVault(settings: Settings): Settings {
  return { ...settings, VAULTGATE_VAULT_DISCOVERY: true };
}

/** The facade's vaults, and those that the local server finds. */
function vaultsInUse(settings: Settings, variables: Variables): NamedVault[] {
  const [named, demo] = [namedVaults(settings, variables), isDemo(settings, variables)];
  const found = foundBeside(named, settings, () => {});
  if (demo && found.length === 0) advise("No vault is set here, so this is about the demo vault.");
  return named.length === 0 && !demo && found.length > 0 ? found : [...servedVaults(settings, variables), ...found];
}

export function isDemo(settings: Settings, variables: Variables): boolean {
  return namedVaults(settings, variables).length === 0 && existsSync(join(settings.VAULTGATE_STATE_DIR, "demo-vault"));
}

export function servedVaults(settings: Settings, variables: Variables): NamedVault[] {
  return isDemo(settings, variables) ? [demoVault(settings.VAULTGATE_STATE_DIR)] : requireVaults(settings, variables);
}
