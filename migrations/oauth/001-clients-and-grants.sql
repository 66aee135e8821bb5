-- Times are milliseconds since 1970. Scopes are separated by spaces. Every hash is a SHA-256 of a random value.

CREATE TABLE clients (
  id TEXT PRIMARY KEY,            -- random, self-contained, or the URL of a Client ID Metadata Document
  metadata TEXT NOT NULL,         -- JSON: {name?, redirectUris, authMethods, jwksUri?, jwks?}
  secret_hash BLOB,
  created_at INTEGER NOT NULL,
  refetch_at INTEGER,             -- when to read its document again; NULL for a registered client
  approved_at INTEGER,            -- NULL until the owner's first approval, after which the row stays
  network TEXT                    -- where it came from, until it is approved
) STRICT;

CREATE INDEX waiting_clients ON clients (network, created_at) WHERE approved_at IS NULL;

-- The last good copy of what an approved client publishes at its jwks_uri.
CREATE TABLE key_sets (
  url TEXT PRIMARY KEY,
  jwks TEXT,                      -- JSON; NULL until a fetch succeeds
  tried_at INTEGER NOT NULL
) STRICT;

CREATE TABLE used_assertions (
  client_id TEXT NOT NULL REFERENCES clients ON DELETE CASCADE,
  jti_hash BLOB NOT NULL,
  expires_at INTEGER NOT NULL,
  PRIMARY KEY (client_id, jti_hash)
) STRICT, WITHOUT ROWID;

-- One approval by the owner. The row outlives its tokens, as the record of who was let in.
CREATE TABLE grants (
  id TEXT PRIMARY KEY,
  client_id TEXT NOT NULL REFERENCES clients,
  client_name TEXT,               -- as the consent page showed it
  redirect_host TEXT NOT NULL,    -- localhost for every loopback host
  audience TEXT NOT NULL,         -- the public URL that it is good for
  scopes TEXT NOT NULL,
  limits TEXT NOT NULL,           -- JSON: {vaults?, read?, write?, hidden?}
  limits_edition INTEGER NOT NULL, -- higher for limits that the owner set later; 1 if they only spread here; 0 if none
  auth_method TEXT,               -- none, client_secret or private_key_jwt; NULL until its code is redeemed
  generation INTEGER NOT NULL DEFAULT 0, -- of the refresh tokens that are still unspent
  rotated_at INTEGER,             -- when the generation before was spent
  created_at INTEGER NOT NULL,
  last_used_at INTEGER,
  revoked_at INTEGER
) STRICT;

CREATE TABLE codes (
  hash BLOB PRIMARY KEY,
  grant_id TEXT NOT NULL REFERENCES grants ON DELETE CASCADE,
  redirect_uri TEXT NOT NULL,
  code_challenge TEXT NOT NULL,
  expires_at INTEGER NOT NULL
) STRICT, WITHOUT ROWID;

CREATE TABLE access_tokens (
  hash BLOB PRIMARY KEY,
  grant_id TEXT NOT NULL REFERENCES grants ON DELETE CASCADE,
  scopes TEXT,                    -- NULL unless the client asked for less than its grant holds
  expires_at INTEGER NOT NULL
) STRICT, WITHOUT ROWID;

CREATE INDEX access_tokens_by_grant ON access_tokens (grant_id, expires_at);

CREATE TABLE refresh_tokens (
  hash BLOB PRIMARY KEY,
  grant_id TEXT NOT NULL REFERENCES grants ON DELETE CASCADE,
  generation INTEGER NOT NULL,
  expires_at INTEGER NOT NULL
) STRICT, WITHOUT ROWID;

CREATE INDEX refresh_tokens_by_grant ON refresh_tokens (grant_id, generation, expires_at);

-- Browsers in which the owner has given the right secret. Other people's wrong guesses do not count against them.
CREATE TABLE known_browsers (
  hash BLOB PRIMARY KEY,
  expires_at INTEGER NOT NULL
) STRICT, WITHOUT ROWID;
