import { errorMessage } from "../../base/errors.js";
import type { Log } from "../../base/log.js";
import { AppAwayError, PluginError, VaultError } from "../errors.js";
import type { PluginConnection } from "../plugin/client.js";
import { identityOf } from "../store/identity.js";
import { WHOLE_VAULT } from "./conditions.js";
import { claimIndexFile } from "./database.js";
import type { OnProgress } from "./intake/reconcile.js";
import { type IndexCall, type IndexThread, startIndexThread } from "./thread.js";
import { signal, waitAtMost } from "./waiting.js";
import { type Watching, watchVault } from "./watcher.js";

const FIRST_INDEXING_WAIT_MS = 20_000;
const REPORT_WAIT_MS = 1000;
const RETRY_MS = 1000;
/** The plugin reports no changes, so it is asked this often, and before a query unless it has just been. */
const POLL_EVERY_MS = 30_000;
const POLL_WAIT_MS = 2000;
const freshFor = (pollMs: number) => Math.min(Math.max(1000, 10 * pollMs), 10_000);

export type IndexStatus = "ok" | "indexing" | "degraded";

export interface IndexOptions {
  /** The store's root. Throws while the vault's folder is away. */
  reach(): Promise<string>;
  /** For a vault whose store is the plugin. */
  plugin?: PluginConnection;
  /** With no folder, the index is kept in memory. */
  cacheFolder: string | undefined;
  reconcileEveryMs: number;
  followWrites(realRoot: string): () => string[];
  log: Log;
  /** Called as a first indexing reads the vault's files. */
  onProgress?: OnProgress;
  /** Starts no thread or watcher until the first `ready`. */
  lazy?: boolean;
}

export interface IndexReport {
  status: IndexStatus;
  notes: number;
  /** Some of the notes whose text could not be read. */
  unreadable: string[];
  /** For the owner alone: it may name a host path. */
  problem?: string;
}

interface Live {
  realRoot: string;
  thread: IndexThread;
  takeWritten(): string[];
  /** It holds the whole vault, though just after a restart it may still be catching up with outside changes. */
  complete: boolean;
  /** It has been compared with the store since this process opened it. */
  checked: boolean;
  /** The vault folder's device and inode when the watcher started. */
  watched?: string;
}

export type IndexKeeper = ReturnType<typeof keepIndex>;

/** Keeps one vault's index current: by watching or polling, from the write journal, and by reconciling. */
export function keepIndex(options: IndexOptions) {
  const { reach, plugin, cacheFolder, reconcileEveryMs, followWrites, log, onProgress, lazy } = options;
  let live: Live | undefined;
  let watching: Watching | undefined;
  let timer: NodeJS.Timeout | undefined;
  let running: Promise<void> | undefined;
  let caughtUp: Promise<unknown> = Promise.resolve();
  let resumed = signal();
  let wanted = false;
  let failed = false;
  let problem: string | undefined;
  /** Why the last poll failed, if the plugin was the cause. */
  let fault: PluginError | undefined;
  let freshUntil = 0;
  const isAway = () => fault instanceof AppAwayError;
  let dormant = lazy ?? false;
  let closed = false;

  /** Watches afresh, then reconciles. Calls made while that runs lead to one more run. */
  function resync(): void {
    if (dormant) return;
    wanted = true;
    running ??= (async () => {
      clearTimeout(timer);
      while (wanted && !closed) {
        wanted = false;
        await resyncOnce().then(noteSuccess, noteFailure);
      }
      running = undefined;
      const usualMs = plugin ? Math.min(POLL_EVERY_MS, reconcileEveryMs) : reconcileEveryMs;
      if (!closed) timer = setTimeout(resync, failed && !fault ? RETRY_MS : usualMs).unref();
    })();
  }

  async function resyncOnce(): Promise<void> {
    await watching?.stop();
    watching = undefined;
    const realRoot = await reach();
    if (live?.realRoot !== realRoot) await live?.thread.stop();
    if (closed) return;
    if (!live || live.thread.hasEnded()) {
      const file = cacheFolder && claimIndexFile(cacheFolder, realRoot);
      const thread = startIndexThread({ root: realRoot, plugin }, file, (done, total) => {
        if (!live?.complete) onProgress?.(done, total);
      });
      live = { realRoot, thread, takeWritten: followWrites(realRoot), complete: false, checked: false };
      void resume(live);
    }
    if (plugin) live.complete ||= await live.thread.call("isComplete");
    else await watch(live);
    const started = Date.now();
    const { notes, unlisted } = await live.thread.call("reconcile", "");
    if (unlisted.includes("")) throw new Error("the vault's folder cannot be listed");
    if (unlisted.length > 0) log.warn({ folders: unlisted }, "some folders cannot be listed");
    if (!live.complete) log.info({ notes, ms: Date.now() - started }, "indexed the vault");
    live.complete = live.checked = true;
    freshUntil = Date.now() + freshFor(Date.now() - started);
  }

  async function watch(current: Live): Promise<void> {
    current.watched = identityOf(current.realRoot);
    watching = await watchVault(current.realRoot, { onChanged, onLost: resync }).catch((err) => {
      log.warn({ err }, "cannot watch the vault, so outside changes show only at each reconciliation");
      return undefined;
    });
  }

  /** Lets questions in early if an earlier run left a whole index. A failure shows in the next reconciliation. */
  async function resume(started: Live): Promise<void> {
    if (!(await started.thread.call("resume").catch(() => false))) return;
    started.complete = true;
    if (failed) return;
    resumed.fire();
    resumed = signal();
  }

  function noteSuccess(): void {
    failed = false;
    problem = fault = undefined;
  }

  function noteFailure(err: unknown): void {
    if (err instanceof PluginError) {
      if (err.message !== problem) log.warn({ problem: err.message }, "cannot read the vault through Obsidian");
      [fault, problem, freshUntil] = [err, err.message, 0];
      failed = !isAway();
      return;
    }
    fault = undefined;
    if (!failed && !closed) log.error({ err }, "cannot index the vault; trying again every second");
    // The first retry is immediate: after a damaged index, a new thread has only to build it again.
    wanted ||= !failed;
    failed = true;
    problem = errorMessage((err instanceof Error && err.cause) || err);
  }

  function onChanged(paths: string[]): void {
    live?.thread.call("refresh", paths).then((sawFolder) => {
      // inotify does not follow the subfolders of a folder that was moved or made in one go.
      if (sawFolder && process.platform === "linux") resync();
    }, resync);
  }

  async function checkRoot(): Promise<void> {
    try {
      const realRoot = await reach();
      // A watcher does not survive a remount.
      const isSame = realRoot === live?.realRoot && (plugin || live.watched === identityOf(realRoot));
      if (!running && (!isSame || live?.thread.hasEnded())) resync();
    } catch (error) {
      if (!failed) resync();
      throw error;
    }
  }

  /**
   * Waits until the index holds every write made so far. `partial` means that the first indexing is still running.
   * With `checked`, an index from an earlier run will not do: its notes may since have moved out of the caller's sight.
   * While Obsidian is away there is nothing better, and `stale` says so.
   */
  async function ready({
    waitMs = FIRST_INDEXING_WAIT_MS,
    checked = false,
  } = {}): Promise<{ call: IndexCall; partial: boolean; stale: boolean }> {
    dormant = false;
    await checkRoot();
    const isDue = plugin !== undefined && Date.now() >= freshUntil;
    if (failed || (isDue && !running)) resync();
    const lacksCheck = () => checked && !isAway() && !live?.checked;
    if (failed || !live?.complete || lacksCheck() || live.thread.hasEnded()) {
      await waitAtMost(checked ? running : Promise.race([running, resumed.fired]), waitMs);
    }
    if (isDue && live?.complete) await waitAtMost(running, Math.min(waitMs, POLL_WAIT_MS));
    if (live?.complete && lacksCheck()) {
      throw new VaultError("unavailable", "The index is still catching up after a restart. Try again in a moment.");
    }
    if (fault && (failed || !live?.complete)) throw fault;
    if (!live || failed) {
      throw new VaultError("unavailable", "The vault cannot be indexed now. The server's log tells the owner why.");
    }
    const { thread, takeWritten, complete } = live;
    const written = takeWritten();
    if (written.length > 0) caughtUp = Promise.all([caughtUp, thread.call("refresh", written).catch(fallBehind)]);
    await caughtUp;
    return { call: thread.call, partial: !complete, stale: plugin !== undefined && complete && isBehind(isDue) };
  }

  const isBehind = (wasDue: boolean) => freshUntil === 0 || (wasDue && Date.now() >= freshUntil);

  function fallBehind(): void {
    freshUntil = 0;
    resync();
  }

  async function status(): Promise<IndexStatus> {
    const reachable = await checkRoot().then(
      () => true,
      () => false,
    );
    if (!reachable || failed || fault) return "degraded";
    return dormant || (live?.checked && !live.thread.hasEnded()) ? "ok" : "indexing";
  }

  /** What the index holds at this moment. It does not wait for indexing, and never throws. */
  async function report(): Promise<IndexReport> {
    const found: IndexReport = { status: await status(), notes: 0, unreadable: [], ...(problem && { problem }) };
    try {
      await reach();
      if (!live) return found;
      const asking = Promise.all([live.thread.call("countNotes"), live.thread.call("unread", WHOLE_VAULT)]);
      const [notes = 0, unreadable = []] = (await waitAtMost(asking, REPORT_WAIT_MS)) ?? [];
      return { ...found, notes, unreadable };
    } catch (error) {
      return { ...found, problem: problem ?? errorMessage(error) };
    }
  }

  async function close(): Promise<void> {
    closed = true;
    clearTimeout(timer);
    await live?.thread.stop();
    await running;
    await watching?.stop();
  }

  resync();
  return { ready, status, report, close };
}
