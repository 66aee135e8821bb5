import { auditLines, callerOf, type Json } from "../support/caller.js";
import { type Launcher, spawnFacade } from "../support/command.js";
import type { FacadeOptions } from "../support/facade.js";
import type { Files } from "../support/vault.js";

export const SOON = { timeout: 15_000, interval: 25 };

/** The real command over a vault of `files`, and a caller with every scope. */
export async function served(files: Files, options: FacadeOptions & { launcher?: Launcher } = {}) {
  const facade = await spawnFacade({ files, ...options });
  const caller = await callerOf(facade.url);
  return {
    ...facade,
    ...caller,
    outcomes: () => auditLines(facade.stateDir).map(({ status, error }) => error ?? status),
    /** The hits of a search, and what it could not read; or its error. */
    async search(query: string, more: object = {}) {
      const { results, data, error } = await caller.act("search", { query, ...more });
      return error ?? { ids: results.map((hit: Json) => hit.id).sort(), unreadable: data.unreadable };
    },
  };
}
