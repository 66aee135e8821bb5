import type { Database } from "../../../base/database.js";
import type { Area } from "../../area.js";
import { Budget } from "../../dataview/budget.js";
import { type QueryRequest, runQuery } from "../../dataview/execute.js";
import type { Library, NoteEntry } from "../../dataview/library.js";
import { foldName, isNotePath } from "../../paths.js";
import type { Checkbox } from "../../tasks/checkboxes.js";
import { allOf, atOrUnder, type Condition, condition, inArea } from "../conditions.js";
import { statementsOf } from "../database.js";
import type { LinkGraph } from "../links/graph.js";
import type { LinkQueries } from "../links/queries.js";
import { fieldFinder } from "./fields.js";
import { partKeeper } from "./parts.js";

/** Unlike Obsidian, Dataview reads `tag` too, and splits `tags: a, b`. No tag holds a character that GLOB reads. */
const WITH_LISTED_TAG = `
  SELECT note_id FROM properties WHERE key IN ('tag', 'tags') AND NOT is_inline AND instr(value, ?)
  AND ' ' || replace(replace(value, ',', ' '), '#', '') || ' ' GLOB ?`;

export function queryRunner(db: Database, links: LinkQueries) {
  const statement = statementsOf(db);
  const readerFor = partKeeper(db);
  const finderFor = fieldFinder(db);

  function libraryFor(area: Area, budget: Budget): Library {
    const visible = inArea(area);
    let withCheckboxes: Set<string> | undefined;
    let loadedGraph: LinkGraph | undefined;
    const graph = () => (loadedGraph ??= budget.untimed(() => links.linkGraph(area)));

    function notesWhere(wanted: Condition): NoteEntry[] {
      const { sql, values } = allOf([wanted, visible]);
      // Rows cross into JavaScript faster as one JSON text.
      const json = statement<string>(`
        SELECT json_group_array(json_array(path, CAST(created AS INTEGER), CAST(modified AS INTEGER), size, revision))
        FROM notes WHERE type = 'note' AND ${sql}`);
      const rows: [string, number, number, number, string | null][] = JSON.parse(json.pluck().get(values) as string);
      return rows.map(([path, created, modified, size, revision]) => ({ path, created, modified, size, revision }));
    }

    return {
      at: (path) => notesWhere(condition("path = ?", path))[0],
      under(folder) {
        const folded = foldName(folder);
        return notesWhere(allOf([atOrUnder("folded_path", folded), condition("folded_path != ?", folded)]));
      },
      tagged(tag) {
        const folded = foldName(tag);
        const { sql, values } = atOrUnder("tag", folded);
        const ids = `SELECT note_id FROM tags WHERE ${sql} UNION ALL ${WITH_LISTED_TAG}`;
        return notesWhere(condition(`id IN (${ids})`, ...values, folded, `* ${folded}[ /]*`));
      },
      hasCheckboxes(path) {
        withCheckboxes ??= new Set(
          statement<string>("SELECT path FROM notes WHERE id IN (SELECT note_id FROM tasks)").pluck().all(),
        );
        return withCheckboxes.has(path);
      },
      checkboxAt: ({ path, revision }, line) =>
        statement<Checkbox>(`
          SELECT line, raw, occurrence, twins FROM tasks
          WHERE note_id = (SELECT id FROM notes WHERE path = ? AND revision = ?) AND line = ?`).get(
          path,
          revision,
          line,
        ),
      read: readerFor(budget),
      mayHave: finderFor(),
      targetsIn: (path) => graph().at(path)?.targets ?? [],
      follow: (linkPath, source) => graph().follow(linkPath, source),
      linkingTo: (path) => notePaths(linkingTo(graph(), path)),
      linkedFrom(path) {
        const file = graph().at(path);
        return notePaths(file ? graph().leads(file) : []);
      },
    };
  }

  return (area: Area, request: QueryRequest) => {
    const budget = new Budget();
    return runQuery(request, libraryFor(area, budget), budget);
  };
}

/** Unlike its backlinks, these include the file itself if it links to itself. */
function linkingTo(graph: LinkGraph, path: string) {
  const file = graph.at(path);
  if (file) return graph.leads(file).includes(file) ? [...graph.backlinks(file), file] : graph.backlinks(file);
  const folded = foldName(path);
  return graph
    .holders(path)
    .filter((holder) =>
      holder.targets.some((target, at) => !graph.leads(holder)[at] && foldName(target.path) === folded),
    );
}

function notePaths(files: ({ path: string } | undefined)[]): string[] {
  return [...new Set(files.map((file) => file?.path ?? "").filter(isNotePath))].sort();
}
