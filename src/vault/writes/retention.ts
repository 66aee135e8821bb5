import type { Database } from "../../base/database.js";
import { DAY } from "../../base/durations.js";
import { VaultError } from "../errors.js";

const PROTECTED_DAYS = 7;

export interface Retention {
  days: number;
  maxBytes: number;
}

export const DEFAULT_RETENTION: Retention = { days: 30, maxBytes: 1024 * 1024 * 1024 };

/** Keeps the history within its bounds. Call both functions inside a transaction. */
export function retentionIn(db: Database, { days, maxBytes }: Retention) {
  const deleteExpired = db.prepare("DELETE FROM writes WHERE started_at < ? AND state != 'pending'");
  const deleteOldest = db.prepare(`
    DELETE FROM writes WHERE sequence = (
      SELECT sequence FROM writes WHERE started_at < @before AND state != 'pending' AND author = coalesce(@author, author)
      ORDER BY started_at LIMIT 1)`);
  const selectUsage = db
    .prepare<[string | null], number>("SELECT total(bytes) FROM usage WHERE author = coalesce(?, author)")
    .pluck();

  function expire(): void {
    deleteExpired.run(Date.now() - days * DAY);
  }

  /** Drops old writes, of one author or of all, until the rest fit. Tells whether they do. */
  function shrinkTo(bytes: number, author: string | null): boolean {
    const before = Date.now() - PROTECTED_DAYS * DAY;
    while ((selectUsage.get(author) ?? 0) > bytes) {
      if (deleteOldest.run({ before, author }).changes === 0) return false;
    }
    return true;
  }

  /** For a write that was just entered. No author gets more than half, so one runaway client stops only itself. */
  function makeRoom(author: string): void {
    if (shrinkTo(maxBytes / 2, author) && shrinkTo(maxBytes, null)) return;
    throw new VaultError(
      "too_large",
      `The undo history has no room, and its last ${PROTECTED_DAYS} days are never dropped, so nothing was written. ` +
        "The owner can raise VAULTGATE_HISTORY_MAX_MB.",
    );
  }

  return { expire, makeRoom };
}
