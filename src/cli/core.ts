import { accessSync, constants, existsSync, mkdirSync } from "node:fs";
import { join } from "node:path";
import { asWriteLog } from "../actions/pipeline/audit.js";
import { auditLog } from "../audit/log.js";
import { openDurableDatabase } from "../base/database.js";
import { MINUTE } from "../base/durations.js";
import { errorCode, errorMessage, SetupError } from "../base/errors.js";
import type { Limits } from "../base/limits.js";
import type { Log } from "../base/log.js";
import { openVaults, type VaultsOptions } from "../vault/vaults.js";
import type { Settings } from "./settings/schema.js";
import { checkOutsideVaults, type NamedVault } from "./settings/vaults.js";
import { wikiDefaultsOf } from "./settings/wiki.js";

export function storePathOf(settings: Settings): string {
  return settings.CHATGPT_FACADE_STORE_PATH ?? join(settings.VAULTGATE_STATE_DIR, "oauth.db");
}

export function auditPathOf(settings: Settings): string {
  return settings.CHATGPT_FACADE_AUDIT_PATH ?? join(settings.VAULTGATE_STATE_DIR, "audit.jsonl");
}

/** The limits that hold for every client. */
export function ceilingOf(settings: Settings): Limits {
  return { hidden: settings.VAULTGATE_HIDDEN_FOLDERS, write: settings.VAULTGATE_WRITE_FOLDERS };
}

/** The vaults and the audit log, as every command that reads or writes notes has them. */
export async function openCore(
  settings: Settings,
  named: NamedVault[],
  options: { log: Log } & Pick<VaultsOptions, "lazyIndex" | "onIndexProgress">,
) {
  prepareStateFolder(settings, named);
  const audit = auditLog(auditPathOf(settings));
  await audit.checkWritable().catch((error) => {
    const reason = errorCode(error) ?? errorMessage(error);
    throw new SetupError(
      `Cannot write the audit log ${auditPathOf(settings)} (${reason}). Check CHATGPT_FACADE_AUDIT_PATH.`,
    );
  });
  const vaults = await openVaults({
    vaults: named,
    stateDir: settings.VAULTGATE_STATE_DIR,
    persistIndex: settings.OBSIDIAN_ENABLE_CACHE,
    reconcileEveryMs: settings.OBSIDIAN_CACHE_REFRESH_INTERVAL_MIN * MINUTE,
    retention: { days: settings.VAULTGATE_HISTORY_DAYS, maxBytes: settings.VAULTGATE_HISTORY_MAX_MB * 2 ** 20 },
    writeLog: asWriteLog(audit),
    clientLimits: () => clientLimits(settings, options.log),
    ...options,
  });
  return { vaults, audit };
}

/** Read afresh for each move, and by the local server too, which has no other use for the grants. */
async function clientLimits(settings: Settings, log: Log): Promise<Limits[]> {
  if (!existsSync(storePathOf(settings))) return [];
  const { grantBook } = await import("../oauth/grant-book.js");
  const db = openDurableDatabase(storePathOf(settings), "oauth");
  try {
    const grants = grantBook({ db, log, now: Date.now }).list();
    return grants.filter(({ state }) => state === "connected").map(({ limits }) => limits);
  } finally {
    db.close();
  }
}

/** For a server: as `openCore`, and refuses to start with folder settings that would not do what they say. */
export async function openServedCore(...args: Parameters<typeof openCore>) {
  const [settings, , { log }] = args;
  const { vaults, audit } = await openCore(...args);
  const ceiling = ceilingOf(settings);
  const checks = {
    VAULTGATE_HIDDEN_FOLDERS: { hidden: ceiling.hidden },
    VAULTGATE_WRITE_FOLDERS: { write: ceiling.write },
  };
  for (const [setting, limits] of Object.entries(checks)) {
    await vaults.checkLimits(limits).catch(async (error) => {
      await vaults.close();
      throw new SetupError(`${setting}: ${errorMessage(error)}`);
    });
  }
  for (const closure of await vaults.closures(ceiling)) log.error(closure, "a vault is closed");
  return { vaults, audit, ceiling, wikiDefaults: wikiDefaultsOf(settings) };
}

function prepareStateFolder(settings: Settings, vaults: NamedVault[]): void {
  const stateDir = settings.VAULTGATE_STATE_DIR;
  checkOutsideVaults("VAULTGATE_STATE_DIR", stateDir, vaults);
  checkOutsideVaults("CHATGPT_FACADE_STORE_PATH", storePathOf(settings), vaults);
  checkOutsideVaults("CHATGPT_FACADE_AUDIT_PATH", auditPathOf(settings), vaults);
  try {
    mkdirSync(stateDir, { recursive: true, mode: 0o700 });
    accessSync(stateDir, constants.W_OK);
  } catch (error) {
    throw new SetupError(
      `Cannot write to the state folder ${stateDir} (${errorCode(error)}). Check VAULTGATE_STATE_DIR.`,
    );
  }
}
