import { DAY, MINUTE } from "../base/durations.js";
import { sha256 } from "../base/secrets.js";
import { LOCAL_NETWORK } from "./addresses.js";
import { isDocumentUrl } from "./client-directory.js";
import { findClient } from "./clients.js";
import type { Context } from "./context.js";
import { OAuthError, type OAuthErrorCode } from "./errors.js";
import { createFairList } from "./fair-list.js";
import { isOwnCommand } from "./own-commands.js";
import { isKnownBrowser } from "./owner.js";
import { redirectHost } from "./redirects.js";

const KEPT_MS = 7 * DAY;
/** Until then, a step that has not come may still be on its way. */
const PATIENCE_MS = 2 * MINUTE;
const OWNERS_KEPT = 10;
const OTHERS_KEPT = 20;

export type Step = "register" | "authorize" | "consent" | "token" | "refresh" | "first-call";

export interface Stop {
  step: Step;
  /** `silence` where nothing was refused, and the step never came. */
  code: OAuthErrorCode | "wrong_secret" | "paused" | "other_origin" | "silence";
  /** What the client or the browser was told. */
  refusal?: string;
}

export interface StoppedSignIn extends Stop {
  /** The client's own word. */
  name: string | null;
  host: string | null;
  /** In ISO 8601, of the latest of `count` alike. */
  time: string;
  count: number;
  isWaiting: boolean;
  /** The owner's browser, computer or approval had a part in it. Any other may be a stranger's. */
  isOwners: boolean;
}

export interface Attempt {
  clientId?: string;
  network: string;
  browserToken?: string;
  /** The grant whose code or refresh token came with it. */
  grantId?: string;
}

type Entry = Stop & Pick<StoppedSignIn, "name" | "host" | "count"> & { at: number; grantId?: string };

const UNUSED_GRANTS = `
  SELECT id AS grantId, client_name AS name, redirect_host AS host, created_at AS at, 1 AS count, 'silence' AS code,
    iif(auth_method IS NULL, 'token', 'first-call') AS step
  FROM grants WHERE last_used_at IS NULL AND revoked_at IS NULL AND audience = ? ORDER BY rowid DESC`;

export type StoppedSignIns = ReturnType<typeof createStoppedSignIns>;

/** Where each client's latest sign-in stopped. It is held in memory, so a stranger's attempts cost no disk. */
export function createStoppedSignIns(context: Context) {
  const { db, now, settings } = context;
  type Kept = Entry & { source: string; isFamiliar: boolean };
  const [owners, others] = [createFairList<Kept>(OWNERS_KEPT), createFairList<Kept>(OTHERS_KEPT)];

  /** An id is never kept, since it may be huge, or a secret that was pasted into the wrong field. */
  function keyOf({ clientId = "", network, grantId }: Attempt, step: Step): string {
    const side = step === "authorize" || step === "consent" ? "browser" : step;
    return grantId ?? sha256(`${side} ${network} ${clientId}`).toString("base64");
  }

  function clientOf({ clientId = "" }: Attempt) {
    const client = findClient(context, clientId);
    const address = isDocumentUrl(clientId) ? clientId : client?.redirectUris[0];
    const host = address ? redirectHost({ redirectUri: address, state: undefined }).slice(-100) : null;
    return { name: client?.name ?? null, host, isFamiliar: Boolean(client?.approvedAt) };
  }

  function forget(key: string): void {
    owners.delete(key);
    others.delete(key);
  }

  function put(key: string, attempt: Attempt, stop: Stop): void {
    const { network, browserToken, grantId } = attempt;
    const client = clientOf(attempt);
    if (isOwnCommand(client)) return;
    const earlier = owners.get(key) ?? others.get(key);
    // Once a grant has been refused, the client's retries fail only because of that.
    const isRepeat =
      earlier?.step === stop.step && (grantId || (earlier.code === stop.code && earlier.refusal === stop.refusal));
    const what = isRepeat ? { ...earlier, count: earlier.count + 1 } : { ...stop, ...client, count: 1 };
    const isOwners = grantId || network === LOCAL_NETWORK || (browserToken && isKnownBrowser(context, browserToken));
    forget(key);
    (isOwners ? owners : others).put(key, { ...what, at: now(), grantId, source: grantId ?? network });
  }

  function stopped(attempt: Attempt, stop: Stop): void {
    forget(`registered ${attempt.clientId}`);
    put(keyOf(attempt, stop.step), attempt, stop);
  }

  /** What was approved and then never used is known from the grants, across restarts and processes. */
  function unusedGrants(): Entry[] {
    const rows = db.prepare<[string], Entry>(UNUSED_GRANTS).all(settings.publicUrl);
    return rows.filter((row) => !isOwnCommand(row) && !owners.get(row.grantId ?? "")).slice(0, OWNERS_KEPT);
  }

  function shown(entries: Entry[], isOwners: boolean): StoppedSignIn[] {
    return entries
      .filter(({ at }) => at > now() - KEPT_MS)
      .reverse()
      .sort((a, b) => b.at - a.at)
      .map(({ step, code, refusal, name, host, count, at }) => {
        const isWaiting = code === "silence" && at > now() - PATIENCE_MS;
        return { step, code, refusal, name, host, count, time: new Date(at).toISOString(), isWaiting, isOwners };
      });
  }

  return {
    /** A hosted client registers from one network, and sends the owner's browser from another. */
    registered(attempt: Attempt & { clientId: string }): void {
      put(`registered ${attempt.clientId}`, attempt, { step: "authorize", code: "silence" });
    },
    stopped,
    /** Other errors are the server's own, which its log and health report. */
    refused(attempt: Attempt, step: Step, error: unknown): void {
      if (error instanceof OAuthError) stopped(attempt, { step, code: error.code, refusal: error.message });
    },
    passed(attempt: Attempt, step: Step): void {
      forget(`registered ${attempt.clientId}`);
      forget(keyOf(attempt, step));
    },
    /** The owner's first, and then the others, each newest first. */
    list: () => [...shown([...unusedGrants().reverse(), ...owners.values()], true), ...shown(others.values(), false)],
  };
}
