import type { Database } from "../../base/database.js";
import type { Budget } from "../dataview/budget.js";
import type { NoteEntry } from "../dataview/library.js";
import { type NoteParts, PART_READERS } from "../dataview/note-parts.js";

const MAX_BYTES = 160e6;
const IDLE_MS = 10 * 60_000;

interface Kept {
  part: unknown;
  bytes: number;
  /** The last query that used it. */
  query: number;
}

/** Reads the parts of notes that queries ask for, and keeps them by revision until queries have stopped for a while. */
export function partKeeper(db: Database) {
  const selectText = db
    .prepare<[string], [string | null, string]>(
      "SELECT revision, CAST(text AS TEXT) FROM notes JOIN texts ON note_id = id WHERE path = ?",
    )
    .raw();
  const kept = { fields: new Map<string, Kept>(), mentions: new Map<string, Kept>(), items: new Map<string, Kept>() };
  const idle = setTimeout(() => dropBefore(query + 1), IDLE_MS).unref();
  let bytes = 0;
  let query = 0;

  function dropBefore(oldest: number): void {
    for (const byRevision of Object.values(kept)) {
      for (const [revision, entry] of byRevision) {
        if (entry.query < oldest && byRevision.delete(revision)) bytes -= entry.bytes;
      }
    }
  }

  function load(path: string, name: keyof NoteParts): Kept {
    const [revision = null, text = ""] = selectText.get(path) ?? [];
    // A copy, because a slice of the note's text would keep all of it in memory.
    const json = JSON.stringify(PART_READERS[name](text));
    const entry = { part: JSON.parse(json), bytes: 200 + 2 * json.length, query };
    // When full it takes no more: dropping the oldest would drop each part just before a scan came back to it.
    if (revision !== null && bytes < MAX_BYTES && !kept[name].has(revision)) {
      kept[name].set(revision, entry);
      bytes += entry.bytes;
    }
    return entry;
  }

  /** Gives the reader for one query. */
  return (budget: Budget) => {
    if (bytes >= MAX_BYTES) dropBefore(query);
    query++;
    idle.refresh();
    return <Name extends keyof NoteParts>({ path, revision }: NoteEntry, name: Name) => {
      const entry = kept[name].get(revision ?? "") ?? budget.untimed(() => load(path, name));
      entry.query = query;
      budget.allocate(entry.bytes);
      return entry.part as NoteParts[Name];
    };
  };
}
