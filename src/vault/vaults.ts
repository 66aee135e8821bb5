import { basename, join, resolve } from "node:path";
import type { Log } from "../base/log.js";
import { VaultError } from "./errors.js";
import { type IndexStatus, keepIndex } from "./index/keeper.js";
import { foldName } from "./paths.js";
import { configReader } from "./store/read.js";
import { type VaultView, viewOf } from "./view.js";
import { NO_WRITE_LOG, type WriteLog } from "./writes/write-log.js";
import { openWriter } from "./writes/writer.js";

export interface VaultSpec {
  id: string;
  /** What Obsidian calls the vault; its folder's name unless given. */
  name?: string;
  path: string;
}

export interface VaultsOptions {
  /** The first is the default. */
  vaults: VaultSpec[];
  /** Holds the write history, its lock and the indexes. Never inside a vault. */
  stateDir: string;
  /** `false` keeps the indexes in memory. */
  persistIndex?: boolean;
  reconcileEveryMs?: number;
  writeLog?: WriteLog;
  log?: Log;
}

const SILENT: Log = { info() {}, warn() {}, error() {} };

export type Vaults = Awaited<ReturnType<typeof openVaults>>;

/** Settles any write that a crash interrupted, then starts indexing in the background. */
export async function openVaults(options: VaultsOptions) {
  const { stateDir, persistIndex = true, reconcileEveryMs = 600_000, writeLog = NO_WRITE_LOG, log = SILENT } = options;
  const writer = await openWriter(stateDir, writeLog, log);
  const cacheFolder = persistIndex ? join(stateDir, "index") : undefined;
  const all = options.vaults.map(({ id, name, path }) => {
    const root = resolve(path);
    const index = keepIndex({ root, cacheFolder, reconcileEveryMs, followWrites: writer.followWrites, log });
    return { id, name: name ?? basename(root), root, index, writer, readConfig: configReader(root) };
  });
  const withId = (id: string) => all.find((vault) => foldName(vault.id) === foldName(id));

  /** By id or name; the default vault when there is none. */
  function view(idOrName?: string): VaultView {
    if (idOrName === undefined) idOrName = all[0]?.id ?? "";
    const wanted = foldName(idOrName);
    const named = all.filter((vault) => foldName(vault.name) === wanted);
    const vault = withId(wanted) ?? (named.length === 1 ? named[0] : undefined);
    if (vault) return viewOf(vault);
    throw new VaultError("not_found", `No such vault. The vaults are: ${all.map(({ id }) => id).join(", ")}.`);
  }

  /** Takes `work:Plan.md` apart. A colon after anything but a vault's id is part of the address. */
  function splitId(noteId: string): { vault?: string; address: string } {
    const colon = noteId.indexOf(":");
    const vault = colon > 0 ? withId(noteId.slice(0, colon))?.id : undefined;
    return vault ? { vault, address: noteId.slice(colon + 1) } : { address: noteId };
  }

  function noteId(vault: string, path: string): string {
    return vault === all[0]?.id && splitId(path).vault === undefined ? path : `${vault}:${path}`;
  }

  async function status(): Promise<IndexStatus> {
    const statuses = await Promise.all(all.map(({ index }) => index.status()));
    return (["degraded", "indexing"] as const).find((worst) => statuses.includes(worst)) ?? "ok";
  }

  /** Finishes the writes that are under way first. */
  async function close(): Promise<void> {
    await Promise.all(all.map(({ index }) => index.close()));
    await writer.close();
  }

  return { list: all.map(({ id, name }) => ({ id, name })), view, splitId, noteId, status, close };
}
