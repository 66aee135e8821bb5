import type { AuditEntry, AuditLog } from "../audit/log.js";
import { VaultError } from "../vault/errors.js";
import type { Vaults } from "../vault/vaults.js";
import type { OwnerHistory, TimelineEntry } from "./history.js";
import { byIdPrefix } from "./ids.js";

const SCAN_PAGE = 500;
const REFUSALS_SHOWN = 10;
const ENTRIES_SEARCHED = 500;
const EXPIRED = "It may have left the history.";

export async function findWrite(vaults: Vaults, history: OwnerHistory, idPrefix: string): Promise<TimelineEntry> {
  const write = await history.find(byIdPrefix(everyWrite(vaults, idPrefix), idPrefix, "write", EXPIRED).id);
  if (!write) throw new VaultError("not_found", `No such write. ${EXPIRED}`);
  return write;
}

/** An exact match comes first, which spares a whole id the scan. */
function* everyWrite({ history }: Vaults, likelyId: string) {
  const exact = history.find(likelyId);
  if (exact) yield exact;
  for (let page = history.page(SCAN_PAGE); page.length > 0; page = history.page(SCAN_PAGE, page.at(-1)?.sequence))
    yield* page;
}

export async function recentRefusals(audit: AuditLog): Promise<AuditEntry[]> {
  const entries = await audit.recent(ENTRIES_SEARCHED);
  return entries.filter(({ status }) => status === "denied" || status === "error").slice(0, REFUSALS_SHOWN);
}
