-- Times are milliseconds since 1970. A vault is named by its folder, with symlinks resolved.

-- One row for each write, committed before any note is touched.
CREATE TABLE writes (
  sequence INTEGER PRIMARY KEY AUTOINCREMENT,
  id TEXT NOT NULL UNIQUE,
  started_at INTEGER NOT NULL,
  vault_root TEXT NOT NULL,
  author TEXT NOT NULL,        -- the grant that asked for it
  state TEXT NOT NULL,         -- pending, made or abandoned
  undoes TEXT,                 -- the id of the write that it takes back
  bytes INTEGER NOT NULL,      -- what it adds to the history
  record TEXT NOT NULL         -- JSON: what the audit log is to say
) STRICT;
CREATE INDEX writes_pending ON writes (sequence) WHERE state = 'pending';
CREATE INDEX writes_by_age ON writes (started_at);
CREATE INDEX writes_undoing ON writes (undoes) WHERE undoes IS NOT NULL;

-- What a write did to one path.
CREATE TABLE changes (
  write_sequence INTEGER NOT NULL REFERENCES writes (sequence) ON DELETE CASCADE,
  path TEXT NOT NULL,
  kind TEXT NOT NULL,          -- edit, create, delete, create-folder or delete-folder
  revision_before TEXT NOT NULL,
  revision_after TEXT NOT NULL,
  hunks TEXT NOT NULL,         -- JSON: the text removed and added, with a little context
  PRIMARY KEY (write_sequence, path)
) STRICT;

-- The same change in bytes, for recovery: at `start`, `removed` bytes gave way to `inserted`. A row is
-- deleted when its write ends, unless a crash interrupted that and someone then edited the note.
CREATE TABLE splices (
  write_sequence INTEGER NOT NULL REFERENCES writes (sequence) ON DELETE CASCADE,
  path TEXT NOT NULL,
  start INTEGER NOT NULL,
  removed INTEGER NOT NULL,
  inserted BLOB NOT NULL,
  original BLOB,               -- the whole note as it was; NULL if the change only adds to its end
  PRIMARY KEY (write_sequence, path)
) STRICT;

-- Running totals of writes.bytes.
CREATE TABLE usage (author TEXT PRIMARY KEY, bytes INTEGER NOT NULL) STRICT;
CREATE TRIGGER usage_grows AFTER INSERT ON writes BEGIN
  INSERT INTO usage VALUES (new.author, new.bytes) ON CONFLICT DO UPDATE SET bytes = bytes + new.bytes;
END;
CREATE TRIGGER usage_shrinks AFTER DELETE ON writes BEGIN
  UPDATE usage SET bytes = bytes - old.bytes WHERE author = old.author;
END;

-- The answers to recent calls that had a requestId.
CREATE TABLE requests (
  author TEXT NOT NULL,
  request_id TEXT NOT NULL,
  fingerprint TEXT NOT NULL,
  asked_at INTEGER NOT NULL,
  write_id TEXT,               -- NULL if there was nothing to change
  result TEXT NOT NULL,        -- JSON
  PRIMARY KEY (author, request_id)
) STRICT;
CREATE INDEX requests_by_age ON requests (asked_at);

-- Where vaults and hidden folders were last seen, to notice one that is unmounted, renamed or swapped.
CREATE TABLE landmarks (
  vault_root TEXT NOT NULL,
  folder TEXT NOT NULL,        -- in NFC and lower case; empty for the vault itself
  identity TEXT NOT NULL,      -- its inode, and for a vault its device too
  PRIMARY KEY (vault_root, folder)
) STRICT, WITHOUT ROWID;
