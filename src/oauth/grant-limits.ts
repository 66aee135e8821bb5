import { z } from "zod";
import type { Limits } from "../base/limits.js";
import type { Store } from "./context.js";

const list = z.array(z.string()).optional();
// Strict, because a key that is not understood may be a limit that would go unenforced.
const storedSchema = z.strictObject({ vaults: list, read: list, write: list, hidden: list });

/** Limits that cannot be read allow nothing. */
export function readLimits(stored: string): { limits: Limits; isDamaged: boolean } {
  try {
    return { limits: storedSchema.parse(JSON.parse(stored)), isDamaged: false };
  } catch {
    return { limits: { vaults: [] }, isDamaged: true };
  }
}

/** What a new grant starts with: the limits last set for this client, else for its host, on any grant there ever was. */
export function inheritedLimits({ db }: Store, clientId: string, host: string): { limits: string; edition: number } {
  const latest = db
    .prepare<{ clientId: string; host: string }, { limits: string; edition: number }>(
      `SELECT limits, limits_edition AS edition FROM grants
       WHERE limits_edition > 0 AND (client_id = :clientId OR redirect_host = :host)
       ORDER BY client_id = :clientId DESC, limits_edition DESC, rowid DESC LIMIT 1`,
    )
    .get({ clientId, host });
  return latest ?? { limits: "{}", edition: 0 };
}
