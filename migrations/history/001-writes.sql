-- One row for each write, committed before any note is touched.
CREATE TABLE writes (
  sequence INTEGER PRIMARY KEY AUTOINCREMENT,
  id TEXT NOT NULL UNIQUE,
  started_at INTEGER NOT NULL, -- milliseconds since 1970
  vault_root TEXT NOT NULL,
  author TEXT,                 -- the grant that asked for it
  record TEXT,                 -- JSON: what the audit log is to say
  state TEXT NOT NULL          -- pending, made or abandoned
) STRICT;
CREATE INDEX writes_pending ON writes (sequence) WHERE state = 'pending';
CREATE INDEX writes_by_age ON writes (started_at);

-- What a write did to one path: at byte `start`, `removed` gave way to `inserted`.
CREATE TABLE changes (
  write_sequence INTEGER NOT NULL REFERENCES writes (sequence) ON DELETE CASCADE,
  path TEXT NOT NULL,
  kind TEXT NOT NULL,          -- edit, create or folder
  start INTEGER NOT NULL,
  removed BLOB NOT NULL,
  inserted BLOB NOT NULL,
  revision_before TEXT NOT NULL,
  revision_after TEXT NOT NULL,
  PRIMARY KEY (write_sequence, path)
) STRICT;

-- The whole note as it was, while a write that moves its bytes is pending. It stays only
-- when a crash interrupted the write and someone edited the note before it could be restored.
CREATE TABLE originals (
  write_sequence INTEGER NOT NULL REFERENCES writes (sequence) ON DELETE CASCADE,
  path TEXT NOT NULL,
  content BLOB NOT NULL,
  PRIMARY KEY (write_sequence, path)
) STRICT;
