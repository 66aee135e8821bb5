import type { Database } from "../../../base/database.js";
import { foldName, isCanvasPath, noteTitle } from "../../paths.js";
import { factsOf } from "../facts.js";
import type { TaskRows } from "../tasks/rows.js";
import { digestOf } from "./digest.js";
import type { EntryType, Version } from "./scanner.js";

export type NoteRows = ReturnType<typeof noteRows>;

/** Puts entries into the index and takes them out, inside a transaction. Each call tells whether a note changed. */
export function noteRows(db: Database, tasks: TaskRows) {
  const facts = factsOf(db);
  const select = db.prepare<[string], { id: number; revision: string | null }>(
    "SELECT id, revision FROM notes WHERE path = ?",
  );
  const touch = db.prepare("UPDATE notes SET modified = ?, created = ?, stamp = ? WHERE id = ?");
  const insertNote = db.prepare(`
    INSERT INTO notes (id, path, folded_path, folded_title, type, modified, created, size, stamp, revision, change,
      length, word_count, may_hold_fence)
    VALUES (?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?)`);
  const insertText = db.prepare("INSERT INTO texts (note_id, layout, text) VALUES (?, ?, ?)");
  const insertLinks = db.prepare("INSERT INTO links VALUES (?, ?, ?, ?)");
  const insertTag = db.prepare("INSERT OR IGNORE INTO tags VALUES (?, ?, ?, ?, ?)");
  const insertProperty = db.prepare("INSERT OR IGNORE INTO properties VALUES (?, ?, ?, ?, ?, ?, ?, ?)");
  const selectOtherType = db.prepare<[string], EntryType>("SELECT type FROM other_entries WHERE path = ?").pluck();
  const putOther = db.prepare("REPLACE INTO other_entries VALUES (?, ?, ?, ?, ?)");
  const removeOther = db.prepare("DELETE FROM other_entries WHERE path = ?");
  const markRemoved = db.prepare("INSERT INTO removed_notes (id, change) VALUES (?, ?)");
  const selectFreeId = db.prepare<[], number>("SELECT id FROM removed_notes LIMIT 1").pluck();
  const takeId = db.prepare("DELETE FROM removed_notes WHERE id = ?");
  const deletions = [
    ...["texts", "links", "tags", "properties", "tasks"].map((table) => `DELETE FROM ${table} WHERE note_id = ?`),
    "DELETE FROM notes WHERE id = ?",
  ].map((sql) => db.prepare(sql));

  function removeNote(id: number | undefined, change: number): boolean {
    if (id === undefined) return false;
    for (const deletion of deletions) deletion.run(id);
    markRemoved.run(id, change);
    return true;
  }

  function remove(path: string, change: number): boolean {
    countAttachment(path, undefined);
    removeOther.run(path);
    return removeNote(select.get(path)?.id, change);
  }

  function put(version: Version, change: number): boolean {
    const { path, type, modified, stamp, content } = version;
    const known = select.get(path);
    if (type === "folder" || (type === "attachment" && !isCanvasPath(path))) {
      countAttachment(path, type);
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

  function addNote({ path, type, modified, created, size, stamp, content }: Version, change: number): void {
    const digest = content?.digest() ?? digestOf(path, "", Buffer.alloc(0));
    // Ids are used again, so that arrays by id stay as small as the vault.
    const freeId = selectFreeId.get() ?? null;
    if (freeId !== null) takeId.run(freeId);
    const names = [path, foldName(path), foldName(noteTitle(path)), type];
    const version = [modified, created, size, stamp, content?.revision ?? null, change];
    const ofText = [digest.text.length, digest.wordCount, Number(digest.mayHoldFence)];
    const id = Number(insertNote.run(freeId, names, version, ofText).lastInsertRowid);
    insertText.run(id, digest.layout, digest.text);
    insertLinks.run(id, digest.links);
    for (const tag of digest.tags) insertTag.run(id, tag);
    for (const property of digest.properties) insertProperty.run(id, property);
    tasks.add(id, path, digest.checkboxes);
  }

  function countAttachment(path: string, type: EntryType | undefined): void {
    if ((selectOtherType.get(path) === "attachment") === (type === "attachment")) return;
    facts.set("attachments", facts.get("attachments") + 1);
  }

  return { put, remove };
}
