import type { Database } from "../../base/database.js";
import type { Layout, SearchedNote } from "../search/searched-note.js";

export type BareText = Pick<SearchedNote, "path" | "text">;

/** Quicker than `textReader`, for going through many notes. */
export function bareTextReader(db: Database): (path: string) => BareText | undefined {
  const select = db
    .prepare<[string], Buffer>("SELECT text FROM notes JOIN texts ON note_id = id WHERE path = ?")
    .pluck();
  return (path) => {
    const text = select.get(path);
    return text && { path, text };
  };
}

/** Reads a note as search keeps it. It goes by path, since a removed note's id passes to another. */
export function textReader(db: Database): (path: string) => SearchedNote | undefined {
  const select = db
    .prepare<[string], [string, Buffer]>("SELECT layout, text FROM notes JOIN texts ON note_id = id WHERE path = ?")
    .raw();
  return (path) => {
    const row = select.get(path);
    if (!row) return undefined;
    const { bodyStart, aliases, summary, headings }: Layout = JSON.parse(row[0]);
    return { path, text: row[1], bodyStart, aliases, summary, headings };
  };
}
