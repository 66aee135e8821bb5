import { DAY, MINUTE } from "../base/durations.js";
import { errorMessage } from "../base/errors.js";
import type { Context } from "./context.js";

const WAITING_CLIENT_MS = 7 * DAY;
// A code is kept past its expiry so that a late replay is still recognised.
const CODE_KEPT_MS = DAY;

const SWEEPS = [
  "DELETE FROM access_tokens WHERE expires_at <= :now",
  "DELETE FROM refresh_tokens WHERE expires_at <= :now",
  "DELETE FROM used_assertions WHERE expires_at <= :now",
  "DELETE FROM known_browsers WHERE expires_at <= :now",
  `DELETE FROM codes WHERE expires_at <= :now - ${CODE_KEPT_MS}`,
  `DELETE FROM clients WHERE approved_at IS NULL AND created_at <= :now - ${WAITING_CLIENT_MS}`,
];

/** Clears dead rows and records which grants were used: at the start, once a minute and on stopping. */
export function startHousekeeping({ db, log, now }: Context) {
  const lastUses = new Map<string, number>();
  const everUsed = new Set<string>();
  const sweeps = SWEEPS.map((sql) => db.prepare(sql));
  const recordUse = db.prepare("UPDATE grants SET last_used_at = max(coalesce(last_used_at, 0), ?) WHERE id = ?");
  const tidy = db.transaction(() => {
    for (const [grantId, time] of lastUses) recordUse.run(time, grantId);
    for (const sweep of sweeps) sweep.run({ now: now() });
  });

  function run(): void {
    try {
      tidy.immediate();
      lastUses.clear();
    } catch (error) {
      // Tokens can still be verified on a full disk, and the next run catches up.
      log.error({ reason: errorMessage(error) }, "could not tidy the OAuth database");
    }
  }

  run();
  const timer = setInterval(run, MINUTE).unref();
  return {
    noteUse(grantId: string): void {
      lastUses.set(grantId, now());
      // The owner who checks on a client that has just connected should not read that it was never used.
      if (!everUsed.has(grantId)) run();
      everUsed.add(grantId);
    },
    run,
    stop(): void {
      clearInterval(timer);
      run();
    },
  };
}
