import type { Database } from "../../base/database.js";
import { parseNote } from "../note/parse.js";
import { foldName, noteTitle } from "../paths.js";
import { searchedParts } from "../search/searched-note.js";
import { findCheckboxes } from "../tasks/checkboxes.js";
import type { Version } from "./scan.js";
import type { TaskRows } from "./task-rows.js";

const MAX_PROPERTY_CHARS = 1000;
const MAX_TAGS = 10_000;

export type NoteRows = ReturnType<typeof noteRows>;

/** Puts entries into the index and takes them out, inside a transaction. Each call tells whether a note changed. */
export function noteRows(db: Database, tasks: TaskRows) {
  const select = db.prepare<[string], { id: number; revision: string | null }>(
    "SELECT id, revision FROM notes WHERE path = ?",
  );
  const touch = db.prepare("UPDATE notes SET modified = ?, created = ?, stamp = ? WHERE id = ?");
  const insertNote = db.prepare(`
    INSERT INTO notes (id, path, folded_path, folded_title, modified, created, size, stamp, revision, change, length)
    VALUES (?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?)`);
  const insertText = db.prepare("INSERT INTO texts (note_id, layout, text) VALUES (?, ?, ?)");
  const insertTag = db.prepare("INSERT OR IGNORE INTO tags VALUES (?, ?)");
  const insertProperty = db.prepare("INSERT OR IGNORE INTO properties VALUES (?, ?, ?)");
  const putOther = db.prepare("REPLACE INTO other_entries VALUES (?, ?, ?, ?, ?)");
  const removeOther = db.prepare("DELETE FROM other_entries WHERE path = ?");
  const markRemoved = db.prepare("INSERT INTO removed_notes (id, change) VALUES (?, ?)");
  const selectFreeId = db.prepare<[], number>("SELECT id FROM removed_notes LIMIT 1").pluck();
  const takeId = db.prepare("DELETE FROM removed_notes WHERE id = ?");
  const deletions = [
    ...["texts", "tags", "properties", "tasks"].map((table) => `DELETE FROM ${table} WHERE note_id = ?`),
    "DELETE FROM notes WHERE id = ?",
  ].map((sql) => db.prepare(sql));

  function removeNote(id: number | undefined, change: number): boolean {
    if (id === undefined) return false;
    for (const deletion of deletions) deletion.run(id);
    markRemoved.run(id, change);
    return true;
  }

  function remove(path: string, change: number): boolean {
    removeOther.run(path);
    return removeNote(select.get(path)?.id, change);
  }

  function put(version: Version, change: number): boolean {
    const { path, type, modified, stamp, content } = version;
    const known = select.get(path);
    if (type !== "note") {
      putOther.run(path, foldName(path), type, type === "folder" ? null : modified, stamp);
      return removeNote(known?.id, change);
    }
    if (known?.revision === (content?.revision ?? null)) {
      touch.run(modified, version.created, stamp, known.id);
      return false;
    }
    if (!removeNote(known?.id, change)) removeOther.run(path);
    addNote(version, change);
    return true;
  }

  function addNote({ path, modified, created, size, stamp, content }: Version, change: number): void {
    const note = parseNote(content?.text ?? "");
    const { text, layout } = searchedParts(note, content?.bytes ?? Buffer.alloc(0));
    // Ids are used again, so that arrays by id stay as small as the vault.
    const freeId = selectFreeId.get() ?? null;
    if (freeId !== null) takeId.run(freeId);
    const names = [path, foldName(path), foldName(noteTitle(path))];
    const id = Number(
      insertNote.run(freeId, names, modified, created, size, stamp, content?.revision ?? null, change, text.length)
        .lastInsertRowid,
    );
    insertText.run(id, JSON.stringify(layout), text);
    for (const tag of note.tags.slice(0, MAX_TAGS)) insertTag.run(id, foldName(tag));
    for (const [key, value] of Object.entries(note.properties)) {
      for (const text of propertyTexts(value)) insertProperty.run(id, foldName(key), foldName(text));
    }
    if (note.isOutlined) tasks.add(id, path, findCheckboxes(note));
  }

  return { put, remove };
}

function propertyTexts(value: unknown): string[] {
  const items: unknown[] = Array.isArray(value) && value.length > 0 ? value : [value];
  const asText = (item: unknown) => (item && typeof item === "object" ? JSON.stringify(item) : String(item ?? ""));
  return items.map((item) => asText(item).slice(0, MAX_PROPERTY_CHARS));
}
