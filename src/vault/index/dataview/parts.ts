import type { Database } from "../../../base/database.js";
import { MINUTE } from "../../../base/durations.js";
import type { Budget } from "../../dataview/budget.js";
import type { NoteEntry } from "../../dataview/library.js";
import { type NoteParts, PART_READERS, type StoredNote } from "../../dataview/note-parts.js";
import { MAX_TAGS } from "../intake/digest.js";

const MAX_BYTES = 64e6;
const IDLE_MS = 10 * MINUTE;

interface Kept {
  part: unknown;
  bytes: number;
  /** The last query that used it. */
  query: number;
}

/** Reads the parts of notes that queries ask for, and keeps them by revision until queries have stopped for a while. */
export function partKeeper(db: Database) {
  const selectHead = db
    .prepare<[string], [id: number, revision: string | null, frontmatter: string]>(`
      SELECT id, revision, CAST(substr(text, 1, layout ->> 'bodyStart') AS TEXT)
      FROM notes JOIN texts ON note_id = id WHERE path = ?`)
    .raw();
  const selectText = db.prepare<[number], string>("SELECT CAST(text AS TEXT) FROM texts WHERE note_id = ?").pluck();
  const selectTags = db
    .prepare<[number], string | null>("SELECT iif(is_inline, tag, NULL) FROM tags WHERE note_id = ?")
    .pluck();
  const kept = new Map(Object.keys(PART_READERS).map((name) => [name, new Map<string, Kept>()]));
  const idle = setTimeout(() => dropBefore(query + 1), IDLE_MS).unref();
  let bytes = 0;
  let query = 0;

  function dropBefore(oldest: number): void {
    for (const byRevision of kept.values()) {
      for (const [revision, entry] of byRevision) {
        if (entry.query < oldest && byRevision.delete(revision)) bytes -= entry.bytes;
      }
    }
  }

  const load = db.transaction((path: string, name: keyof NoteParts, byRevision: Map<string, Kept>): Kept => {
    const [id = -1, revision = null, frontmatter] = selectHead.get(path) ?? [];
    const stored: StoredNote = {
      frontmatter: () => frontmatter ?? "",
      text: () => selectText.get(id) ?? "",
      inlineTags() {
        const tags = selectTags.all(id);
        return tags.length < MAX_TAGS ? tags.filter((tag) => tag !== null) : undefined;
      },
    };
    // A copy, because a slice of the note's text would keep all of it in memory.
    const json = JSON.stringify(PART_READERS[name](stored));
    const entry = { part: JSON.parse(json), bytes: 200 + 2 * json.length, query };
    // When full it takes no more: dropping the oldest would drop each part just before a scan came back to it.
    if (revision !== null && bytes < MAX_BYTES && !byRevision.has(revision)) {
      byRevision.set(revision, entry);
      bytes += entry.bytes;
    }
    return entry;
  });

  /** Gives the reader for one query. */
  return (budget: Budget) => {
    if (bytes >= MAX_BYTES) dropBefore(query);
    query++;
    idle.refresh();
    return <Name extends keyof NoteParts>({ path, revision }: NoteEntry, name: Name) => {
      const byRevision = kept.get(name) as Map<string, Kept>;
      const entry = byRevision.get(revision ?? "") ?? budget.untimed(() => load(path, name, byRevision));
      entry.query = query;
      budget.keep(entry.bytes);
      return entry.part as NoteParts[Name];
    };
  };
}
