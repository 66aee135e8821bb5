import type { Database } from "../../base/database.js";
import { type Area, sees } from "../area.js";
import { foldersAbove, foldName } from "../paths.js";
import { allOf, anyOf, atOrUnder, between, type Condition, condition, inArea } from "./conditions.js";
import { statementsOf } from "./database.js";
import type { EntryType } from "./scan.js";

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
  const list = db.transaction((area: Area, request: ListRequest) => {
    const { sql, values } = allOf([inSight(area), selection(area.within, request)]);
    const entries = prepared<Entry>(`
      SELECT path, type, modified FROM entries WHERE ${sql} ORDER BY ${ORDERS[request.sort]} LIMIT ? OFFSET ?`).all(
      values,
      request.limit,
      request.offset,
    );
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

function selection(within: string, { recursive, nameFilter, extension, modifiedSince }: ListRequest): Condition {
  const parts = [
    atOrUnder("path", within),
    condition("path != ? OR type != 'folder'", within),
    between("modified", modifiedSince),
  ];
  if (!recursive) parts.push(condition("NOT instr(substr(path, length(?) + 2), '/')", within));
  if (nameFilter) parts.push(isNamed(foldName(nameFilter.trim())));
  if (extension) {
    const ending = `.${foldName(extension.trim()).replace(/^\*?\./, "")}`;
    parts.push(condition("type != 'folder' AND substr(folded_path, -length(?)) = ?", ending, ending));
  }
  return allOf(parts);
}

function isNamed(filter: string): Condition {
  // Trimming every character but the slash from the right leaves the folder.
  const name = "substr(folded_path, length(rtrim(folded_path, replace(folded_path, '/', ''))) + 1)";
  if (!/[*?]/.test(filter)) return condition(`instr(${name}, ?)`, filter);
  const pattern = filter.replaceAll("[", "[[]");
  return condition(`${name} GLOB ? OR ${name} GLOB ?`, pattern, `${pattern}.md`);
}
