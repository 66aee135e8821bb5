import type { Database } from "../../base/database.js";
import { parseNote } from "../note/parse.js";
import { foldName, noteTitle } from "../paths.js";
import { indexedForm } from "../search/words.js";
import { findCheckboxes } from "../tasks/checkboxes.js";
import type { Version } from "./scan.js";
import type { TaskRows } from "./task-rows.js";

const MAX_PROPERTY_CHARS = 1000;

export type NoteRows = ReturnType<typeof noteRows>;

/** Puts notes into the index's tables and takes them out. Call it inside a transaction. */
export function noteRows(db: Database, tasks: TaskRows) {
  const select = db.prepare<[string], { id: number; revision: string | null }>(
    "SELECT id, revision FROM notes WHERE path = ?",
  );
  const touch = db.prepare("UPDATE notes SET modified = ?, stamp = ? WHERE id = ?");
  const insertNote = db.prepare(`
    INSERT INTO notes (path, folded_path, folded_title, modified, stamp, revision) VALUES (?, ?, ?, ?, ?, ?)`);
  const insertText = db.prepare("INSERT INTO texts VALUES (?, ?)");
  const insertTerms = db.prepare("INSERT INTO terms (rowid, names, labels, body) VALUES (?, ?, ?, ?)");
  const insertTag = db.prepare("INSERT OR IGNORE INTO tags VALUES (?, ?)");
  const insertProperty = db.prepare("INSERT OR IGNORE INTO properties VALUES (?, ?, ?)");
  const putOther = db.prepare("INSERT INTO other_entries VALUES (?, ?, ?, ?, ?)");
  const removeOther = db.prepare("DELETE FROM other_entries WHERE path = ?");
  const deletions = [
    ...["texts", "tags", "properties", "tasks"].map((table) => `DELETE FROM ${table} WHERE note_id = ?`),
    "DELETE FROM terms WHERE rowid = ?",
    "DELETE FROM notes WHERE id = ?",
  ].map((sql) => db.prepare(sql));

  function remove(path: string): void {
    removeOther.run(path);
    const known = select.get(path);
    if (known) for (const deletion of deletions) deletion.run(known.id);
  }

  function put({ path, type, modified, stamp, content }: Version): void {
    if (type !== "note") {
      remove(path);
      return void putOther.run(path, foldName(path), type, type === "folder" ? null : modified, stamp);
    }
    const known = select.get(path);
    const revision = content?.revision ?? null;
    if (known && known.revision === revision) return void touch.run(modified, stamp, known.id);
    const note = parseNote(content?.text ?? "");
    const title = noteTitle(path);
    remove(path);
    const id = Number(insertNote.run(path, foldName(path), foldName(title), modified, stamp, revision).lastInsertRowid);
    const names = [title, ...note.aliases];
    const labels = [...note.headings.map((heading) => heading.text), ...note.tags];
    insertText.run(id, note.text);
    insertTerms.run(id, indexedForm(names.join("\n")), indexedForm(labels.join("\n")), indexedForm(note.text));
    for (const tag of note.tags) insertTag.run(id, foldName(tag));
    for (const [key, value] of Object.entries(note.properties)) {
      for (const text of propertyTexts(value)) insertProperty.run(id, foldName(key), foldName(text));
    }
    tasks.add(id, path, findCheckboxes(note));
  }

  return { put, remove };
}

function propertyTexts(value: unknown): string[] {
  const items: unknown[] = Array.isArray(value) && value.length > 0 ? value : [value];
  const asText = (item: unknown) => (item && typeof item === "object" ? JSON.stringify(item) : String(item ?? ""));
  return items.map((item) => asText(item).slice(0, MAX_PROPERTY_CHARS));
}
