import { basename, resolve } from "node:path";
import { sha256 } from "../base/secrets.js";
import type { ConfigReader } from "./config.js";
import { type ObsidianApp, obsidianApp } from "./plugin/app.js";
import { type PluginConnection, pluginClient } from "./plugin/client.js";
import { pluginConfigReader } from "./plugin/config.js";
import { pluginFiles } from "./plugin/files.js";
import type { ListFolder } from "./plugin/folders.js";
import { pluginStore } from "./plugin/store.js";
import { configReader } from "./store/config-files.js";
import { diskStore } from "./store/disk.js";
import { reachRoot } from "./store/real-paths.js";
import type { Store } from "./store/store.js";

/** In multiples of the time that one request may take. */
const LATE_WRITE_TIMEOUTS = 4;

export interface VaultSpec {
  id: string;
  /** What Obsidian calls the vault; unless given, its folder's name, or else its id. */
  name?: string;
  /** Without a folder, the notes are read and written through `plugin`. */
  path?: string;
  plugin?: PluginConnection;
  /** The plugin serves as a store at most: there is no `@active`, and nothing is done in the app. */
  withoutApp?: boolean;
}

/** Where a vault is, for its owner. */
export function placeOf({ path, plugin }: VaultSpec): string {
  return path === undefined ? (plugin?.baseUrl ?? "") : resolve(path);
}

/** The ways to one vault's bytes, settings and app. */
export interface VaultSource {
  id: string;
  name: string;
  place: string;
  /** The store's `root`, as far as that can be told while the vault is away. */
  storeRoot(): Promise<string>;
  /** Throws while the vault's folder is away. */
  reach(): Promise<Store>;
  readConfig: ConfigReader;
  /** These two are for a vault whose store is the plugin. */
  plugin?: PluginConnection;
  rememberedStore?(list: ListFolder): Store;
  app?: ObsidianApp;
  close(): Promise<void>;
}

export function sourceOf(spec: VaultSpec, reachFolder: (folder: string) => Promise<string>): VaultSource {
  const { id, name, path, plugin, withoutApp } = spec;
  const place = placeOf(spec);
  const client = plugin && pluginClient(plugin, path && place);
  const app = client && !withoutApp ? obsidianApp(client) : undefined;
  const common = { id, place, app, close: async () => client?.close() };
  if (path !== undefined) {
    return {
      ...common,
      name: name ?? basename(place),
      storeRoot: () => reachRoot(place).catch(() => place),
      reach: async () => diskStore(await reachFolder(place)),
      readConfig: configReader(place),
    };
  }
  if (!client) throw new TypeError(`The vault ${id} needs a path or a plugin.`);
  // Any vault may be open on that port, but each has a key of its own.
  const root = `${place}#${sha256(plugin.apiKey).toString("hex", 0, 4)}`;
  const parts = { root, files: pluginFiles(client), lateWriteMs: LATE_WRITE_TIMEOUTS * client.timeoutMs };
  return {
    ...common,
    name: name ?? id,
    plugin,
    storeRoot: async () => root,
    reach: async () => pluginStore(parts),
    rememberedStore: (list) => ({ ...pluginStore(parts, list), isRemembered: true }),
    readConfig: pluginConfigReader(client),
  };
}

/** The store that a journal entry names. A folder need not be served to be reached, but the plugin needs its key. */
export async function storeAt(
  root: string,
  sources: VaultSource[],
  reachFolder: (folder: string) => Promise<string>,
): Promise<Store> {
  if (!/^https?:\/\//.test(root)) return diskStore(await reachFolder(root));
  for (const source of sources) if ((await source.storeRoot()) === root) return source.reach();
  throw new Error("its vault is not served with that address and key");
}
