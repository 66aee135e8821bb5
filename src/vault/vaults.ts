import { join } from "node:path";
import { openDurableDatabase } from "../base/database.js";
import type { Limits } from "../base/limits.js";
import type { Log } from "../base/log.js";
import { keepIndex } from "./index/keeper.js";
import { orKeptSettings } from "./remembered.js";
import { allowsVault, folderRules } from "./rules/folder-rules.js";
import { landmarks } from "./rules/landmarks.js";
import { oversight } from "./rules/oversight.js";
import { sourceOf, storeAt, type VaultSource, type VaultSpec } from "./source.js";
import { type OpenVault, vaultSet } from "./vault-set.js";
import { historyIn } from "./writes/history.js";
import { DEFAULT_RETENTION, type Retention } from "./writes/retention.js";
import { NO_WRITE_LOG, type WriteLog } from "./writes/write-log.js";
import { openWriter } from "./writes/writer.js";

export { placeOf, type VaultSpec } from "./source.js";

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
  /** The limits of every client. No caller may move a folder that is hidden from one, or anything out of it. */
  clientLimits?(): Promise<Limits[]>;
  retention?: Retention;
  writeLog?: WriteLog;
  log?: Log;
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
  const marks = landmarks(db, () => Promise.all(sources.map(({ storeRoot }) => storeRoot())));
  const sources: VaultSource[] = options.vaults.map((spec) => sourceOf(spec, marks.reachVault));
  const reachStore = (root: string) => storeAt(root, sources, marks.reachVault);
  const writer = await openWriter(db, { lockFolder: stateDir, retention, writeLog, reachStore, log });
  const history = historyIn(db);

  async function hiddenFromAny(id: string): Promise<string[]> {
    const layers = ((await options.clientLimits?.()) ?? []).filter((limits) => allowsVault([limits], id));
    const ids = sources.map((source) => source.id);
    return folderRules(layers, id, ids).hidden.map(({ folder }) => folder);
  }

  const all = sources.map((source): OpenVault => {
    const index = keepIndex({
      reach: async () => (await source.reach()).root,
      plugin: source.plugin,
      cacheFolder: options.persistIndex === false ? undefined : join(stateDir, "index"),
      lazy: options.lazyIndex,
      reconcileEveryMs,
      onProgress: (done, total) => options.onIndexProgress?.(source.id, done, total),
      followWrites: writer.followWrites,
      log,
    });
    const readConfig = orKeptSettings(source.readConfig, index);
    return { ...source, index, writer, landmarks: marks, readConfig, hiddenFromAny: () => hiddenFromAny(source.id) };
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
      await Promise.all(sources.map(({ close }) => close()));
      db.close();
    },
  };
}
