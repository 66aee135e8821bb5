import type { Database } from "../../base/database.js";
import { type Area, sees } from "../area.js";
import { foldersAbove, foldName } from "../paths.js";
import { allOf, anyOf, atOrUnder, between, type Condition, condition, inArea } from "./conditions.js";
import { folderIn, statementsOf } from "./database.js";
import type { EntryType } from "./intake/scanner.js";

const ORDERS = { path: "folded_path, path", modified: "modified DESC NULLS LAST, folded_path, path" };

export interface ListRequest {
  recursive?: boolean;
  /** Part of the name, or with `*` and `?` a pattern for all of it. */
  nameFilter?: string;
  extension?: string;
  modifiedSince?: number;
  sort: keyof typeof ORDERS;
  offset: number;
  limit: number;
}

export interface Entry {
  path: string;
  type: EntryType;
  /** A folder has none, since its time would tell of changes to what is hidden in it. */
  modified: number | null;
}

export function lister(db: Database) {
  const prepared = statementsOf(db);
  const selectFile = db.prepare("SELECT 1 FROM entries WHERE path = ? AND type != 'folder'");

  function place(within: string, recursive = false): Condition {
    if (selectFile.get(within)) return condition("path = ?", within);
    if (recursive) return allOf([atOrUnder("path", within), condition("path != ?", within)]);
    return condition("folder = ?", within && `${within}/`);
  }

  const list = db.transaction((area: Area, request: ListRequest) => {
    const { sql, values } = allOf([inSight(area), place(area.within, request.recursive), selection(request)]);
    // SQLite takes a view's order from its indexes only if the columns that it sorts by are selected.
    const page = `SELECT path, type, modified, folded_path FROM entries WHERE ${sql} ORDER BY ${ORDERS[request.sort]}`;
    const rows = prepared<Entry>(`${page} LIMIT ? OFFSET ?`).all(values, request.limit, request.offset);
    const entries = rows.map(({ path, type, modified }) => ({ path, type, modified }));
    const isAll = request.offset === 0 && entries.length < request.limit;
    const count = () => prepared<number>(`SELECT count(*) FROM entries WHERE ${sql}`).pluck().get(values) ?? 0;
    return { entries, total: isAll ? entries.length : count() };
  });
  return (area: Area, request: ListRequest): { entries: Entry[]; total: number } => list(area, request);
}

/** What the caller may read, and the folders on the way there. */
function inSight(area: Area): Condition {
  const onTheWay = area.readable.flatMap(foldersAbove).filter((folder) => sees(area, folder, "folder"));
  const isOnTheWay = (folder: string) => condition("type = 'folder' AND folded_path = ?", folder);
  return anyOf([inArea({ ...area, within: "" }), ...onTheWay.map(isOnTheWay)]);
}

function selection({ nameFilter, extension, modifiedSince }: ListRequest): Condition {
  const parts = [between("modified", modifiedSince)];
  if (nameFilter) parts.push(isNamed(foldName(nameFilter.trim())));
  if (extension) {
    const ending = `.${foldName(extension.trim()).replace(/^\*?\./, "")}`;
    parts.push(condition("type != 'folder' AND substr(folded_path, -length(?)) = ?", ending, ending));
  }
  return allOf(parts);
}

function isNamed(filter: string): Condition {
  const name = `substr(folded_path, length(${folderIn("folded_path")}) + 1)`;
  if (!/[*?]/.test(filter)) return condition(`instr(${name}, ?)`, filter);
  const pattern = filter.replaceAll("[", "[[]");
  return condition(`${name} GLOB ? OR ${name} GLOB ?`, pattern, `${pattern}.md`);
}
