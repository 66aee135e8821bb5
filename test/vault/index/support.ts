import { onTestFinished } from "vitest";
import type { Area } from "../../../src/vault/area.js";
import { WHOLE_VAULT } from "../../../src/vault/index/conditions.js";
import { openIndexDatabase } from "../../../src/vault/index/database.js";
import { indexEngine } from "../../../src/vault/index/engine.js";
import { type IndexOptions, keepIndex } from "../../../src/vault/index/keeper.js";
import type { SearchRequest } from "../../../src/vault/index/search/queries.js";
import { reachRoot } from "../../../src/vault/store/real-paths.js";
import { DEFAULT_TASK_SETTINGS } from "../../../src/vault/tasks/settings.js";

/** The index without its thread or watcher. `rest` does the work that it would do when idle. */
export async function engineOf(root: string, file?: string) {
  const db = openIndexDatabase(file);
  onTestFinished(() => void db.close());
  let pending: (() => Promise<void>) | undefined;
  const later = (work: () => Promise<void>) => {
    pending = work;
  };
  const engine = indexEngine(db, { root, taskDefaults: DEFAULT_TASK_SETTINGS }, { onProgress() {}, later });
  await engine.reconcile("");
  const ask = (query: string, more: Partial<SearchRequest> = {}, area: Area = WHOLE_VAULT) =>
    engine.search(area, { query, offset: 0, limit: 100, ...more });
  const found = async (query: string) => (await ask(query)).hits.map((hit) => hit.path);
  return { ...engine, db, ask, found, rest: async () => pending?.() };
}

/** Enough different words to have the index move its recent words into the stored lists. */
export const manyWords = (prefix: string) => Array.from({ length: 21_000 }, (_, n) => `${prefix}${n}`).join(" ");

export function keeperOf(root: string, options: Partial<IndexOptions> = {}) {
  const log = { info() {}, warn() {}, error() {} };
  const defaults = { cacheFolder: undefined, reconcileEveryMs: 600_000, followWrites: () => () => [], log };
  const keeper = keepIndex({ reach: () => reachRoot(root), ...defaults, ...options });
  onTestFinished(keeper.close);
  return keeper;
}
