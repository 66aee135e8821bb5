import { randomUUID } from "node:crypto";
import { randomSecret, sha256 } from "../base/secrets.js";
import { type ClientMetadata, parseRegistration } from "./client-metadata.js";
import { type Context, SECOND } from "./context.js";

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
  if (!row) return undefined;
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
export function saveClient({ db, now }: Context, { id, metadata, network, secretHash, refetchAt }: NewClient): void {
  db.transaction(() => {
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
  }).immediate();
}

/** RFC 7591. Anyone may register; it gives nothing until the owner approves. */
export function registerClient(context: Context, body: unknown, network: string): object {
  const { metadata, method } = parseRegistration(body);
  const id = randomUUID();
  const secret = metadata.authMethods.includes("client_secret") ? randomSecret() : undefined;
  saveClient(context, { id, metadata, network, secretHash: secret ? sha256(secret) : undefined });
  return {
    client_id: id,
    client_id_issued_at: Math.floor(context.now() / SECOND),
    ...(secret && { client_secret: secret, client_secret_expires_at: 0 }),
    client_name: metadata.name,
    redirect_uris: metadata.redirectUris,
    token_endpoint_auth_method: method,
    jwks_uri: metadata.jwksUri,
    jwks: metadata.jwks,
    grant_types: ["authorization_code", "refresh_token"],
    response_types: ["code"],
  };
}
