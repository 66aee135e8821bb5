import type { AccessParts } from "./access.js";
import type { ConfigReader } from "./config.js";
import { AppAwayError } from "./errors.js";
import { WHOLE_VAULT } from "./index/conditions.js";
import { KEPT_SETTINGS } from "./index/intake/plugin-feed.js";
import type { IndexKeeper } from "./index/keeper.js";
import type { IndexCall } from "./index/thread.js";
import type { VaultSource } from "./source.js";
import type { Entry } from "./store/store.js";

/** While Obsidian is away, the index stands in for it. */

/** The same vault and rules, with folders listed as the index last saw them. */
export function asRemembered(parts: AccessParts & Pick<VaultSource, "rememberedStore">, call: IndexCall): AccessParts {
  async function list(within: string): Promise<Entry[]> {
    const { entries } = await call("list", { ...WHOLE_VAULT, within }, { sort: "path", offset: 0, limit: 2 ** 31 });
    return entries
      .map(({ type, path }): Entry => ({ kind: type === "folder" ? type : "file", path }))
      .sort((a, b) => (a.path < b.path ? -1 : 1));
  }
  const store = parts.rememberedStore?.(list);
  return store ? { ...parts, reach: async () => store } : parts;
}

export function orKeptSettings(readConfig: ConfigReader, index: IndexKeeper): ConfigReader {
  return (file) =>
    readConfig(file).catch(async (error) => {
      if (!(error instanceof AppAwayError && KEPT_SETTINGS.includes(file))) throw error;
      return (await index.ready()).call("readConfig", file);
    });
}
