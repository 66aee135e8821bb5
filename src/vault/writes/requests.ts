import type { Database } from "../../base/database.js";
import { MINUTE } from "../../base/durations.js";
import { VaultError } from "../errors.js";

const MEMORY_MS = 10 * MINUTE;

/** A caller's name for one call, and a digest of its arguments. */
export interface RequestKey {
  author: string;
  requestId: string;
  fingerprint: string;
}

/** Lets a call whose answer was lost be repeated without being made twice, also after a crash. */
export function requestsIn(db: Database) {
  const select = db.prepare<[RequestKey, number], { fingerprint: string; writeId: string | null; result: string }>(`
    SELECT fingerprint, write_id AS writeId, result FROM requests
    WHERE author = @author AND request_id = @requestId AND asked_at > ?
      AND (write_id IS NULL OR EXISTS (SELECT 1 FROM writes WHERE id = write_id AND state = 'made'))`);
  const replace = db.prepare("REPLACE INTO requests VALUES (@author, @requestId, @fingerprint, ?, ?, ?)");
  const deleteExpired = db.prepare("DELETE FROM requests WHERE asked_at <= ?");

  function recall(key: RequestKey): { result: unknown; writeId?: string } | undefined {
    const row = select.get(key, Date.now() - MEMORY_MS);
    if (!row) return undefined;
    if (row.fingerprint === key.fingerprint)
      return { result: JSON.parse(row.result), writeId: row.writeId ?? undefined };
    throw new VaultError("conflict", "That requestId was just used for another call. Give each call its own.");
  }

  /** It counts only once the write is made, so a call that failed can be tried again under the same id. */
  function remember(key: RequestKey, result: unknown, writeId?: string): void {
    deleteExpired.run(Date.now() - MEMORY_MS);
    replace.run(key, Date.now(), writeId ?? null, JSON.stringify(result ?? null));
  }

  return { recall, remember };
}
