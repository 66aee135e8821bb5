import { rmSync } from "node:fs";
import Sqlite from "better-sqlite3";
import { type Database, openSharedDatabase } from "../../base/database.js";
import { errorCode } from "../../base/errors.js";

/** Part of the file's name. Raise it when the schema, or what goes into it, changes; the index is then rebuilt. */
export const INDEX_VERSION = 2;

const SCHEMA = `
  CREATE TABLE IF NOT EXISTS facts (name TEXT PRIMARY KEY, value TEXT NOT NULL);
  CREATE TABLE IF NOT EXISTS notes (
    id INTEGER PRIMARY KEY, path TEXT NOT NULL UNIQUE, folded_path TEXT NOT NULL, folded_title TEXT NOT NULL,
    modified REAL NOT NULL,
    stamp TEXT,   -- the file's size, times and inode when it was read; null to have it read again
    revision TEXT -- null when its text could not be read
  );
  CREATE INDEX IF NOT EXISTS notes_by_modified ON notes (modified);
  CREATE INDEX IF NOT EXISTS notes_unread ON notes (path) WHERE revision IS NULL;
  CREATE TABLE IF NOT EXISTS other_entries (
    path TEXT PRIMARY KEY, folded_path TEXT NOT NULL, type TEXT NOT NULL, modified REAL, stamp TEXT
  ) WITHOUT ROWID;
  CREATE VIEW IF NOT EXISTS entries AS
    SELECT path, folded_path, type, modified, stamp FROM other_entries
    UNION ALL SELECT path, folded_path, 'note', modified, stamp FROM notes;
  CREATE TABLE IF NOT EXISTS texts (note_id INTEGER PRIMARY KEY, text TEXT NOT NULL);
  CREATE VIRTUAL TABLE IF NOT EXISTS terms USING fts5(
    names, labels, body, tokenize = "porter unicode61 remove_diacritics 2 categories 'L* N* M* Co'"
  );
  CREATE TABLE IF NOT EXISTS tags (note_id INTEGER, tag TEXT, PRIMARY KEY (note_id, tag)) WITHOUT ROWID;
  CREATE INDEX IF NOT EXISTS tags_by_tag ON tags (tag);
  CREATE TABLE IF NOT EXISTS properties (
    note_id INTEGER, key TEXT, value TEXT, PRIMARY KEY (note_id, key, value)
  ) WITHOUT ROWID;
  CREATE INDEX IF NOT EXISTS properties_by_key ON properties (key);
  -- Every checkbox, so that a change of the Tasks settings needs no note read again. The columns from
  -- status on follow those settings, and are null for a checkbox that is not a task under them.
  CREATE TABLE IF NOT EXISTS tasks (
    id INTEGER PRIMARY KEY, note_id INTEGER NOT NULL,
    line INTEGER NOT NULL, raw TEXT NOT NULL, occurrence INTEGER NOT NULL, twins INTEGER NOT NULL, heading TEXT,
    status TEXT, priority TEXT, due TEXT, scheduled TEXT, start TEXT, created TEXT, done TEXT, cancelled TEXT,
    folded_text TEXT, folded_tags TEXT
  );
  CREATE INDEX IF NOT EXISTS tasks_by_note ON tasks (note_id);
  CREATE INDEX IF NOT EXISTS tasks_by_status ON tasks (status, due);
`;

/** With no file, the index lives in memory. */
export function openIndexDatabase(file: string | undefined): Database {
  const db = file === undefined ? new Sqlite(":memory:") : openSharedDatabase(file);
  try {
    // A cache may lose its last commits in a power cut; reconciliation repeats them.
    db.pragma("synchronous = NORMAL");
    db.pragma("temp_store = MEMORY");
    db.transaction(() => db.exec(SCHEMA)).immediate();
    return db;
  } catch (error) {
    db.close();
    throw error;
  }
}

export function isCorruption(error: unknown): boolean {
  return /^SQLITE_(CORRUPT|NOTADB)/.test(errorCode(error) ?? "");
}

export function deleteIndexDatabase(file: string): void {
  for (const suffix of ["-wal", "-shm", ""]) rmSync(file + suffix, { force: true });
}
