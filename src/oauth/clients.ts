import type { ClientMetadata } from "./client-metadata.js";
import type { Context } from "./context.js";
import { unpackClient } from "./self-contained-ids.js";

const MAX_WAITING_CLIENTS = 1000;

export interface Client extends ClientMetadata {
  id: string;
  secretHash: Buffer | null;
  /** Null for a registered client, which has no document. */
  refetchAt: number | null;
  approvedAt: number | null;
}

export function findClient({ db }: Context, id: string): Client | undefined {
  const row = db
    .prepare<[string], Omit<Client, keyof ClientMetadata> & { metadata: string }>(
      `SELECT id, metadata, secret_hash AS secretHash, refetch_at AS refetchAt, approved_at AS approvedAt
       FROM clients WHERE id = ?`,
    )
    .get(id);
  if (!row) {
    const unpacked = unpackClient(id);
    return unpacked && { ...unpacked, id, refetchAt: null, approvedAt: null };
  }
  const { metadata, ...columns } = row;
  return { ...(JSON.parse(metadata) as ClientMetadata), ...columns };
}

interface NewClient {
  id: string;
  metadata: ClientMetadata;
  network: string;
  secretHash?: Buffer;
  refetchAt?: number;
}

/** When too many are waiting for approval, the network with the most loses its oldest: a flood displaces only itself. */
export function saveClient(context: Context, { id, metadata, network, secretHash, refetchAt }: NewClient): void {
  const { db, now } = context;
  const save = db.transaction(() => {
    db.prepare(
      `INSERT INTO clients (id, metadata, secret_hash, created_at, refetch_at, network) VALUES (?, ?, ?, ?, ?, ?)
       ON CONFLICT (id) DO UPDATE SET metadata = excluded.metadata, refetch_at = excluded.refetch_at`,
    ).run(id, JSON.stringify(metadata), secretHash, now(), refetchAt, network);
    db.prepare(
      `WITH waiting AS NOT MATERIALIZED (SELECT rowid, network, created_at FROM clients WHERE approved_at IS NULL)
       DELETE FROM clients WHERE rowid = (
         SELECT rowid FROM waiting
         WHERE (SELECT count(*) FROM waiting) > ?
           AND network = (SELECT network FROM waiting GROUP BY network ORDER BY count(*) DESC, min(rowid) LIMIT 1)
         ORDER BY created_at, rowid LIMIT 1)`,
    ).run(MAX_WAITING_CLIENTS);
  });
  withoutSync(context, () => save.immediate());
}

/** From the owner's first approval, a client has a row for good. */
export function keepClient({ db, now }: Context, { id, secretHash, refetchAt, approvedAt, ...metadata }: Client): void {
  db.prepare(
    `INSERT INTO clients (id, metadata, secret_hash, created_at, refetch_at, approved_at) VALUES (?, ?, ?, ?, ?, ?)
     ON CONFLICT (id) DO UPDATE SET approved_at = excluded.approved_at, network = NULL`,
  ).run(id, JSON.stringify(metadata), secretHash, now(), refetchAt, approvedAt ?? now());
}

/** For writes that a stranger can cause: waiting for the disk would stall every call. The next synced commit covers them. */
export function withoutSync<T>({ db }: Context, write: () => T): T {
  db.pragma("synchronous = NORMAL");
  try {
    return write();
  } finally {
    db.pragma("synchronous = FULL");
  }
}
