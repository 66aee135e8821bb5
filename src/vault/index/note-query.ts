import { distance } from "fastest-levenshtein";
import type { Database } from "../../base/database.js";
import type { Area } from "../area.js";
import { foldName, noteTitle } from "../paths.js";
import { inArea } from "./conditions.js";
import { statementsOf } from "./database.js";

const MAX_SUGGESTIONS = 5;
const MAX_UNREAD = 10;

export function noteQueries(db: Database, unlistedIn: (area: Area) => string[]) {
  const prepared = statementsOf(db);
  db.function("edit_distance", (a: string, b: string) => distance(a, b));

  function paths(area: Area, rest: string, ...more: unknown[]): string[] {
    const { sql, values } = inArea(area);
    return prepared<string>(`SELECT path FROM notes WHERE (${sql}) ${rest}`)
      .pluck()
      .all(values, ...more);
  }

  return {
    countNotes: (): number => prepared<number>("SELECT count(*) FROM notes WHERE type = 'note'").pluck().get() ?? 0,

    /** The few most recently changed notes, newest first. */
    latest: (area: Area): string[] =>
      paths(area, "AND type = 'note' AND revision IS NOT NULL ORDER BY modified DESC, folded_path, path LIMIT 10"),

    /** Folders, notes and canvases that could not be read, so that searches and task lists have nothing from them. */
    unread: (area: Area): string[] =>
      [
        ...unlistedIn(area).map((folder) => `${folder}/`),
        ...paths(area, `AND revision IS NULL ORDER BY path LIMIT ${MAX_UNREAD}`),
      ].slice(0, MAX_UNREAD),

    /** The notes with too many lines or headings to be outlined here. Their links may be missing too. */
    unoutlined: (area: Area): string[] =>
      paths(area, "AND type = 'note' AND id IN (SELECT note_id FROM links WHERE blocks IS NULL)"),

    /** Notes and canvases that `path` may have meant: the same name elsewhere, a typo away, or longer. */
    similar(area: Area, path: string): string[] {
      const title = foldName(noteTitle(path));
      const slack = Math.min(3, Math.ceil(title.length / 4));
      const near =
        "abs(length(folded_title) - length(@title)) <= @slack AND edit_distance(folded_title, @title) <= @slack";
      const order = "edit_distance(folded_title, @title), edit_distance(folded_path, @path), path";
      const rest = `AND (instr(folded_title, @title) OR (${near})) ORDER BY ${order} LIMIT ${MAX_SUGGESTIONS}`;
      return paths(area, rest, { title, slack, path: foldName(path) });
    },
  };
}
