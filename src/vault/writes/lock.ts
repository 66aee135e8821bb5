import { join } from "node:path";
import { setTimeout as sleep } from "node:timers/promises";
import Sqlite from "better-sqlite3";
import { errorCode } from "../../base/errors.js";
import { ensurePrivateFile } from "../../base/private-files.js";
import { VaultError } from "../errors.js";

const PATIENCE_MS = 20_000;

export interface WriteLock {
  /** Runs `work` once no other work, in this process or another, holds the lock. */
  hold<T>(work: () => Promise<T>): Promise<T>;
  /** Waits for the work that is queued. */
  close(): Promise<void>;
}

/** The lock is an open SQLite transaction, which the system releases when its process dies. */
export function openWriteLock(folder: string): WriteLock {
  const lock = openLockFile(join(folder, "write.lock"));
  // A waiting process holds the turnstile, so a busy one cannot take the lock back before its turn.
  const turnstile = openLockFile(join(folder, "turnstile.lock"));
  let queue: Promise<unknown> = Promise.resolve();

  let lastHeldAt = 0;

  async function run<T>(work: () => Promise<T>, queuedAt: number): Promise<T> {
    // Behind a stuck process the whole queue gives up together, rather than landing long after its callers did.
    const deadline = Math.max(queuedAt, lastHeldAt) + PATIENCE_MS;
    await acquire(turnstile, deadline);
    await acquire(lock, deadline).finally(() => turnstile.exec("ROLLBACK"));
    try {
      return await work();
    } finally {
      lock.exec("ROLLBACK");
      lastHeldAt = Date.now();
    }
  }

  return {
    hold(work) {
      const queuedAt = Date.now();
      const result = queue.then(() => run(work, queuedAt));
      queue = result.catch(() => {});
      return result;
    },
    async close() {
      await queue;
      lock.close();
      turnstile.close();
    },
  };
}

function openLockFile(file: string): Sqlite.Database {
  ensurePrivateFile(file);
  // SQLite's own waiting would block the event loop.
  return new Sqlite(file, { timeout: 0 });
}

async function acquire(db: Sqlite.Database, deadline: number): Promise<void> {
  for (;;) {
    try {
      // With the rollback journal in memory, taking the lock writes nothing, so it works on a full disk.
      db.exec("PRAGMA journal_mode = MEMORY; BEGIN IMMEDIATE");
      return;
    } catch (error) {
      if (errorCode(error) !== "SQLITE_BUSY") throw error;
    }
    if (Date.now() > deadline) {
      throw new VaultError(
        "unavailable",
        "Another Vaultgate process is still writing. Nothing was written; try again.",
      );
    }
    await sleep(1);
  }
}
