import { DAY } from "../base/durations.js";
import { isSameSecret, randomSecret, sha256 } from "../base/secrets.js";
import { LOCAL_NETWORK } from "./addresses.js";
import { createAllowance } from "./allowance.js";
import type { Context } from "./context.js";

const WRONG_SECRETS = 10;
export const KNOWN_BROWSER_MS = 365 * DAY;

export interface Visitor {
  network: string;
  /** From the cookie that a browser gets for the right secret. It only picks the allowance: the secret is still needed. */
  browserToken: string | undefined;
}

export type SecretRefusal = { reason: "wrong" } | { reason: "paused"; waitMs: number };

/** Gives undefined for the right secret. A visitor who has guessed too often is not told whether it was right. */
export function createSecretCheck(context: Context) {
  const { settings, log, now } = context;
  // Apart from the strangers', so that no number of them can use up the owner's tries.
  const familiar = createAllowance(WRONG_SECRETS, now);
  const strangers = createAllowance(WRONG_SECRETS, now);

  return (secret: string, { network, browserToken }: Visitor): SecretRefusal | undefined => {
    const isKnown = browserToken !== undefined && isKnownBrowser(context, browserToken);
    const allowance = isKnown || network === LOCAL_NETWORK ? familiar : strangers;
    const key = isKnown ? browserToken : network;
    const waitMs = allowance.waitFor(key);
    if (waitMs > 0) return { reason: "paused", waitMs };
    // Pasting on a phone often brings a space along.
    if (isSameSecret(secret.trim(), settings.adminSecret().trim())) return undefined;
    allowance.spend(key);
    log.warn({ network }, "wrong admin secret");
    return { reason: "wrong" };
  };
}

export function isKnownBrowser({ db, now }: Context, token: string): boolean {
  return !!db.prepare("SELECT 1 FROM known_browsers WHERE hash = ? AND expires_at > ?").get(sha256(token), now());
}

/** Gives the browser a new token in place of the one it had. */
export function rememberBrowser({ db, now }: Context, { browserToken }: Visitor): string {
  const token = randomSecret();
  if (browserToken) db.prepare("DELETE FROM known_browsers WHERE hash = ?").run(sha256(browserToken));
  db.prepare("INSERT INTO known_browsers (hash, expires_at) VALUES (?, ?)").run(
    sha256(token),
    now() + KNOWN_BROWSER_MS,
  );
  return token;
}
