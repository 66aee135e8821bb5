import { rmSync } from "node:fs";
import { join } from "node:path";
import Sqlite from "better-sqlite3";
import { type Database, openSharedDatabase } from "../../base/database.js";
import { errorCode } from "../../base/errors.js";
import { sha256 } from "../../base/secrets.js";
import { MAX_NOTE_ID } from "../search/postings.js";

/** Part of the file's name. Raise it when the schema, or what goes into it, changes; the index is then rebuilt. */
const INDEX_VERSION = 11;

/** The system caches the file as well, and that memory is not counted against the process. */
const CACHE_KB = 4000;
const MAX_STATEMENTS = 100;

/** SQL for a path's folder, with its last slash. Trimming every other character from the right leaves just that. */
export const folderIn = (column: string) => `rtrim(${column}, replace(${column}, '/', ''))`;

const SCHEMA = `
  CREATE TABLE IF NOT EXISTS facts (name TEXT PRIMARY KEY, value NOT NULL) WITHOUT ROWID;
  -- Markdown notes, and canvases, which have text and links but are listed as attachments.
  CREATE TABLE IF NOT EXISTS notes (
    id INTEGER PRIMARY KEY CHECK (id <= ${MAX_NOTE_ID}),
    path TEXT NOT NULL UNIQUE, folded_path TEXT NOT NULL, folded_title TEXT NOT NULL, type TEXT NOT NULL,
    modified REAL NOT NULL, created REAL NOT NULL, size INTEGER NOT NULL, length INTEGER NOT NULL,
    word_count INTEGER NOT NULL, may_hold_fence INTEGER NOT NULL,
    change INTEGER NOT NULL, -- the index's count of changes when this row was written
    stamp TEXT,   -- the file's size, times and inode when it was read; null to have it read again
    revision TEXT, -- null when its text could not be read
    folder TEXT AS (${folderIn("path")})
  );
  CREATE INDEX IF NOT EXISTS notes_by_modified ON notes (modified DESC, folded_path, path); -- A restored vault is all ties.
  CREATE INDEX IF NOT EXISTS notes_by_folder ON notes (folder, folded_path);
  CREATE INDEX IF NOT EXISTS notes_by_title ON notes (folded_title);
  CREATE INDEX IF NOT EXISTS notes_by_change ON notes (change);
  CREATE INDEX IF NOT EXISTS notes_unread ON notes (path) WHERE revision IS NULL;
  CREATE TABLE IF NOT EXISTS removed_notes (id INTEGER PRIMARY KEY, change INTEGER NOT NULL);
  CREATE TABLE IF NOT EXISTS other_entries (
    path TEXT PRIMARY KEY, folded_path TEXT NOT NULL, type TEXT NOT NULL, modified REAL, stamp TEXT,
    folder TEXT AS (${folderIn("path")})
  ) WITHOUT ROWID;
  CREATE INDEX IF NOT EXISTS other_entries_by_folder ON other_entries (folder, folded_path);
  CREATE VIEW IF NOT EXISTS entries AS
    SELECT path, folded_path, folder, type, modified, stamp FROM other_entries
    UNION ALL SELECT path, folded_path, folder, type, modified, stamp FROM notes;
  CREATE TABLE IF NOT EXISTS texts (note_id INTEGER PRIMARY KEY, layout TEXT NOT NULL, text BLOB NOT NULL);
  CREATE TABLE IF NOT EXISTS words (
    id INTEGER PRIMARY KEY, word TEXT NOT NULL UNIQUE, change INTEGER NOT NULL, postings BLOB NOT NULL
  );
  -- Links are kept as written, since where one leads depends on what the caller sees. The columns are JSON.
  CREATE TABLE IF NOT EXISTS links (note_id INTEGER PRIMARY KEY, links TEXT NOT NULL, aliases TEXT NOT NULL, blocks TEXT);
  -- Tags, keys and values are folded. A spelling is null where folding changed nothing.
  CREATE TABLE IF NOT EXISTS tags (
    note_id INTEGER, tag TEXT, spelling TEXT, is_listed INTEGER, is_inline INTEGER, PRIMARY KEY (note_id, tag)
  ) WITHOUT ROWID;
  CREATE INDEX IF NOT EXISTS tags_by_tag ON tags (tag, spelling, is_listed, is_inline);
  CREATE TABLE IF NOT EXISTS properties (
    note_id INTEGER, key TEXT, value TEXT, is_inline INTEGER, key_spelling TEXT, value_spelling TEXT,
    -- 1 in one of the rows of a note and key, and in one of those of each syntax, so that sums count notes.
    is_first INTEGER, is_first_of_syntax INTEGER,
    PRIMARY KEY (note_id, key, is_inline, value)
  ) WITHOUT ROWID;
  CREATE INDEX IF NOT EXISTS properties_by_key
    ON properties (key, value, key_spelling, value_spelling, is_first, is_first_of_syntax);
  -- Every checkbox, so that a change of the Tasks settings needs no note read again. The columns from
  -- status on follow those settings, and are null for a checkbox that is not a task under them.
  CREATE TABLE IF NOT EXISTS tasks (
    id INTEGER PRIMARY KEY, note_id INTEGER NOT NULL, path TEXT NOT NULL, folded_path TEXT NOT NULL,
    line INTEGER NOT NULL, raw TEXT NOT NULL, occurrence INTEGER NOT NULL, twins INTEGER NOT NULL, heading TEXT,
    status TEXT, symbol TEXT, recurs INTEGER, is_open INTEGER, priority TEXT, priority_rank INTEGER,
    next_date TEXT, -- due, or else scheduled, or else a mark that sorts after every date
    due TEXT, scheduled TEXT, start TEXT, created TEXT, done TEXT, cancelled TEXT, folded_text TEXT, folded_tags TEXT
  );
  CREATE INDEX IF NOT EXISTS tasks_by_note ON tasks (note_id);
  -- A list reads its page from the first of these, already in order. A summary counts along the second.
  CREATE INDEX IF NOT EXISTS tasks_in_order ON tasks (is_open, next_date, priority_rank, path, line, due, folded_path);
  CREATE INDEX IF NOT EXISTS tasks_by_kind ON tasks (is_open, status, priority, due, folded_path);
`;

/** Names a vault's index, and deletes those that earlier versions left, since each holds a copy of the notes. */
export function claimIndexFile(folder: string, realRoot: string): string {
  const fileOf = (version: number) => join(folder, `${sha256(realRoot).toString("hex", 0, 8)}-v${version}.db`);
  try {
    for (let version = 1; version < INDEX_VERSION; version++) deleteIndexDatabase(fileOf(version));
  } catch {
    // Windows keeps a file that an older server has open. The next start tries again.
  }
  return fileOf(INDEX_VERSION);
}

/** With no file, the index lives in memory. */
export function openIndexDatabase(file: string | undefined): Database {
  const db = file === undefined ? new Sqlite(":memory:") : openSharedDatabase(file);
  try {
    // A cache may lose its last commits in a power cut; reconciliation repeats them.
    db.pragma("synchronous = NORMAL");
    db.pragma(`cache_size = -${CACHE_KB}`);
    db.pragma("temp_store = MEMORY");
    // Looking first spares a start the wait for another process that is indexing.
    if (db.pragma("user_version", { simple: true }) !== INDEX_VERSION) {
      db.transaction(() => db.exec(`${SCHEMA} PRAGMA user_version = ${INDEX_VERSION}`)).immediate();
    }
    return db;
  } catch (error) {
    db.close();
    throw error;
  }
}

/** Compiles each query once. Callers' values are never part of the SQL, so there are few. */
export function statementsOf(db: Database) {
  const statements = new Map<string, Sqlite.Statement>();
  return <Row>(sql: string) => {
    if (statements.size > MAX_STATEMENTS) statements.clear();
    const statement = statements.get(sql) ?? db.prepare(sql);
    statements.set(sql, statement);
    return statement as Sqlite.Statement<unknown[], Row>;
  };
}

export function isCorruption(error: unknown): boolean {
  return /^SQLITE_(CORRUPT|NOTADB)/.test(errorCode(error) ?? "");
}

export function deleteIndexDatabase(file: string): void {
  for (const suffix of ["-wal", "-shm", ""]) rmSync(file + suffix, { force: true });
}
