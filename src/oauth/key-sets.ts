import { errorMessage } from "../base/errors.js";
import { type KeySet, keySetSchema } from "./client-metadata.js";
import type { Context } from "./context.js";
import { OAuthError } from "./errors.js";
import { createSharedRuns } from "./shared-runs.js";

/** The last good copy of the keys at `url`, fetched first unless that was tried within `maxAgeMs`. */
export type KeySets = (url: string, maxAgeMs: number) => Promise<KeySet>;

export function createKeySets({ db, log, now, fetchDocument }: Context): KeySets {
  const fetches = createSharedRuns<void>();
  const stored = db.prepare<[string], { jwks: string | null; triedAt: number }>(
    "SELECT jwks, tried_at AS triedAt FROM key_sets WHERE url = ?",
  );

  async function fetchKeys(url: string): Promise<void> {
    let jwks: string | undefined;
    try {
      jwks = JSON.stringify(keySetSchema.parse(await fetchDocument(url)));
    } catch (error) {
      log.warn({ jwksUri: url, reason: errorMessage(error) }, "could not use a client's key set");
    }
    db.prepare(
      `INSERT INTO key_sets (url, jwks, tried_at) VALUES (?, ?, ?)
       ON CONFLICT (url) DO UPDATE SET jwks = coalesce(excluded.jwks, jwks), tried_at = excluded.tried_at`,
    ).run(url, jwks, now());
  }

  return async (url, maxAgeMs) => {
    const triedAt = stored.get(url)?.triedAt ?? 0;
    if (triedAt + maxAgeMs <= now()) await fetches.join(url, () => fetchKeys(url));
    const jwks = stored.get(url)?.jwks;
    if (jwks) return JSON.parse(jwks);
    throw new OAuthError("temporarily_unavailable", "The keys at jwks_uri could not be fetched. Try again shortly.");
  };
}
