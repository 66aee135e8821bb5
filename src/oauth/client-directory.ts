import { HOUR, MINUTE } from "../base/durations.js";
import { errorMessage } from "../base/errors.js";
import { createAllowance } from "./allowance.js";
import { parseClientDocument } from "./client-metadata.js";
import { type Client, findClient, saveClient, withoutSync } from "./clients.js";
import type { Context } from "./context.js";
import { OAuthError } from "./errors.js";
import { createSharedRuns } from "./shared-runs.js";

const FRESH_MS = HOUR;
const RETRY_MS = MINUTE;
const MAX_URL_LENGTH = 512;
const FETCHES_PER_NETWORK = 30;
const MAX_FETCHES_AT_ONCE = 64;

/** The draft on Client ID Metadata Documents: HTTPS, a path, and no dot segments, fragment or user name. */
export function isDocumentUrl(clientId: string): boolean {
  const url = clientId.length <= MAX_URL_LENGTH ? URL.parse(clientId) : null;
  return url?.protocol === "https:" && url.pathname !== "/" && url.origin + url.pathname + url.search === clientId;
}

/** Finds a client by its id, reading its document if it has one that is due. */
export type ClientDirectory = (clientId: string, network: string) => Promise<Client>;

export function createClientDirectory(context: Context): ClientDirectory {
  const { db, log, now } = context;
  const fetches = createSharedRuns<void>();
  const allowance = createAllowance(FETCHES_PER_NETWORK, now);

  async function readDocument(url: string, network: string): Promise<void> {
    try {
      const metadata = parseClientDocument(url, await context.fetchDocument(url));
      saveClient(context, { id: url, metadata, network, refetchAt: now() + FRESH_MS });
    } catch (error) {
      log.warn({ clientId: url, reason: errorMessage(error) }, "could not use a client's metadata document");
      // The last good copy serves meanwhile: a client's outage must not disconnect it.
      const postpone = db.prepare("UPDATE clients SET refetch_at = ? WHERE id = ?");
      if (withoutSync(context, () => postpone.run(now() + RETRY_MS, url)).changes) return;
      // Why a fetch failed stays in the log, since it would tell a stranger which names exist on the owner's network.
      const reason = error instanceof OAuthError ? error.message : "Try again; the Vaultgate log has the cause.";
      throw new OAuthError("invalid_client", `The description that this app publishes could not be used. ${reason}`);
    }
  }

  function admitFetch(network: string): boolean {
    if (fetches.count() >= MAX_FETCHES_AT_ONCE || allowance.waitFor(network) > 0) return false;
    allowance.spend(network);
    return true;
  }

  return async (clientId, network) => {
    const known = findClient(context, clientId);
    if (isDocumentUrl(clientId) && (known?.refetchAt ?? 0) <= now()) {
      if (known?.approvedAt || fetches.isRunning(clientId) || admitFetch(network))
        await fetches.join(clientId, () => readDocument(clientId, network));
      else if (!known)
        throw new OAuthError("temporarily_unavailable", "Too many new apps are asking. Try again in ten minutes.");
    }
    const client = findClient(context, clientId);
    if (client) return client;
    throw new OAuthError("invalid_client", "This client_id is not registered. Remove the connection and add it again.");
  };
}
