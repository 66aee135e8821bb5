import { undoWrite } from "../actions/core/undo-write.js";
import type { Envelope } from "../actions/envelope.js";
import { obsidianUrl } from "../actions/note-urls.js";
import { actionPipeline } from "../actions/pipeline/pipeline.js";
import type { AuditEntry, AuditLog } from "../audit/log.js";
import type { Log } from "../base/log.js";
import { type Caller, SCOPES } from "../base/scopes.js";
import type { Vaults } from "../vault/vaults.js";
import { changedPaths } from "../vault/writes/change.js";
import { type PastWrite, unifiedDiff } from "../vault/writes/history.js";
import { OWNER } from "../vault/writes/writer.js";

const THE_OWNER: Caller = { clientId: OWNER, grantId: OWNER, scopes: SCOPES };

export interface TimelineEntry extends Pick<PastWrite, "sequence" | "undoes" | "undoneBy"> {
  writeId: string;
  time: string;
  action: string;
  clientId: string;
  /** `owner` for the owner's own undo. */
  grantId: string;
  /** Null when this server does not serve the vault; the write cannot be undone from here then. */
  vault: string | null;
  paths: string[];
  /** Unified; empty when only folders changed. */
  diff: string;
}

export type OwnerHistory = ReturnType<typeof ownerHistory>;

/** The history as the console and the terminal show it. No scope or folder limit applies to the owner. */
export function ownerHistory(vaults: Vaults, audit: AuditLog) {
  const pipeline = actionPipeline({
    actions: [undoWrite],
    vaults,
    audit,
    scopes: SCOPES,
    ceiling: {},
    noteUrl: obsidianUrl,
    callsPerMinute: 0,
  });

  async function entryOf(write: PastWrite): Promise<TimelineEntry> {
    const { id, sequence, startedAt, author, undoes, undoneBy } = write;
    const { action = "write", clientId = author } = (write.record ?? {}) as Partial<AuditEntry>;
    const changes = vaults.history.changesOf(write);
    const notes = changedPaths(changes);
    return {
      writeId: id,
      sequence,
      time: new Date(startedAt).toISOString(),
      action,
      clientId,
      grantId: author,
      vault: (await vaults.within().vaultAt(write.root)) ?? null,
      paths: notes.length > 0 ? notes : changes.map(({ path }) => `${path}/`),
      diff: unifiedDiff(changes),
      undoes,
      undoneBy,
    };
  }

  return {
    /** Newest first. To go on, pass the last entry's `sequence` as `before`. */
    timeline: (limit: number, before?: number): Promise<TimelineEntry[]> =>
      Promise.all(vaults.history.page(limit, before).map(entryOf)),
    async find(writeId: string): Promise<TimelineEntry | undefined> {
      const write = vaults.history.find(writeId);
      return write && entryOf(write);
    },
    /** Audited like any other write. With `dryRun`, `data.diff` shows what it would do. */
    undo: async (writeId: string, { dryRun, log }: { dryRun?: boolean; log: Log }): Promise<Envelope> =>
      (await pipeline.run({ action: "undo_write", input: { writeId, dryRun }, caller: THE_OWNER, log })).envelope,
  };
}
