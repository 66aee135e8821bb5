import { basename, join, resolve } from "node:path";
import { openDurableDatabase } from "../base/database.js";
import type { Limits } from "../base/limits.js";
import type { Log } from "../base/log.js";
import { keepIndex } from "./index/keeper.js";
import type { PluginConnection } from "./plugin/client.js";
import { landmarks } from "./rules/landmarks.js";
import { oversight } from "./rules/oversight.js";
import { configReader } from "./store/config-files.js";
import { type OpenVault, vaultSet } from "./vault-set.js";
import { historyIn } from "./writes/history.js";
import { DEFAULT_RETENTION, type Retention } from "./writes/retention.js";
import { NO_WRITE_LOG, type WriteLog } from "./writes/write-log.js";
import { openWriter } from "./writes/writer.js";

export interface VaultSpec {
  id: string;
  /** What Obsidian calls the vault; its folder's name unless given. */
  name?: string;
  /** Without a folder, the notes are read and written through `plugin`. */
  path?: string;
  plugin?: PluginConnection;
  /** The plugin serves as a store at most: there is no `@active`, and nothing is done in the app. */
  withoutApp?: boolean;
}

/** Where a vault is, for its owner. */
export function placeOf({ path, plugin }: VaultSpec): string {
  return path ?? plugin?.baseUrl ?? "";
}

export interface VaultsOptions {
  /** The first is the default. */
  vaults: VaultSpec[];
  /** Holds the write history, its lock and the indexes. Never inside a vault. */
  stateDir: string;
  /** `false` keeps the indexes in memory. */
  persistIndex?: boolean;
  /** Index a vault only once a call needs that. */
  lazyIndex?: boolean;
  reconcileEveryMs?: number;
  onIndexProgress?(vault: string, done: number, total: number): void;
  retention?: Retention;
  writeLog?: WriteLog;
  log?: Log;
}

function folderOf({ id, path }: VaultSpec): string {
  if (path === undefined) throw new Error(`The vault ${id} needs a path.`);
  return resolve(path);
}

const SILENT: Log = { info() {}, warn() {}, error() {} };

export type Vaults = Awaited<ReturnType<typeof openVaults>>;

/** Settles any write that a crash interrupted, then starts indexing in the background. */
export async function openVaults(options: VaultsOptions) {
  const {
    stateDir,
    reconcileEveryMs = 600_000,
    retention = DEFAULT_RETENTION,
    writeLog = NO_WRITE_LOG,
    log = SILENT,
  } = options;
  const db = openDurableDatabase(join(stateDir, "history.db"), "history");
  const marks = landmarks(db, options.vaults.map(folderOf));
  const { reachVault } = marks;
  const writer = await openWriter(db, { lockFolder: stateDir, retention, writeLog, reachVault, log });
  const history = historyIn(db);

  const all = options.vaults.map((spec): OpenVault => {
    const { id, name } = spec;
    const root = folderOf(spec);
    const index = keepIndex({
      reach: () => reachVault(root),
      cacheFolder: options.persistIndex === false ? undefined : join(stateDir, "index"),
      lazy: options.lazyIndex,
      reconcileEveryMs,
      onProgress: (done, total) => options.onIndexProgress?.(id, done, total),
      followWrites: writer.followWrites,
      log,
    });
    return { id, name: name ?? basename(root), root, index, writer, landmarks: marks, readConfig: configReader(root) };
  });

  return {
    /** The vaults as they are for a caller with these limits; with none, all of every vault. */
    within: (...layers: Limits[]) => vaultSet(all, history, layers),
    ...oversight(all),
    history,
    /** Finishes the writes that are under way first. */
    async close(): Promise<void> {
      await Promise.all(all.map(({ index }) => index.close()));
      await writer.close();
      db.close();
    },
  };
}
