import type { Database } from "../../../base/database.js";
import { type Area, seesAll } from "../../area.js";
import { canonicalKey } from "../../note/fields.js";
import { foldName } from "../../paths.js";
import { allOf, atOrUnder, type Condition, condition, inArea } from "../conditions.js";
import { statementsOf } from "../database.js";
import { foldValue } from "../intake/digest.js";
import { pageOf, roomFor, type Window } from "./page.js";
import type { TagSource } from "./suggestions.js";

/** A note with more tags is a list of tags, and would pair everything with everything. */
const MAX_PAIRED_TAGS = 50;
const MAX_PATHS = 5;

const TALLIES = {
  tags: { name: "tag", columns: "max(coalesce(spelling, tag)), count(*), sum(is_listed), sum(is_inline)" },
  properties: {
    name: "key",
    columns: `max(coalesce(key_spelling, key)), sum(is_first),
      sum(is_first_of_syntax AND NOT is_inline), sum(is_first_of_syntax AND is_inline)`,
  },
};

interface Sorting {
  sort?: "count" | "name";
}

export interface MetadataRequest extends Window, Sorting {
  tag?: string;
  key?: string;
  value?: string;
}

/** Reports on tags, properties and inline fields. Of several spellings, the one nearest to lower case is shown. */
export function metadataReports(db: Database) {
  const prepared = statementsOf(db);

  /** Rows cross into JavaScript faster as one JSON text. They are sorted here, so that no report depends on a plan. */
  function rows<Row extends [string, ...unknown[]]>(columns: string, rest: string, { values }: Condition): Row[] {
    const select = `SELECT '[' || group_concat(row) || ']' FROM (SELECT json_array(${columns}) AS row ${rest})`;
    const found: Row[] = JSON.parse(prepared<string | null>(select).pluck().get(values) ?? "[]");
    return found.sort((a, b) => (a[0] < b[0] ? -1 : Number(a[0] > b[0])));
  }

  /** How many notes have each tag or key, and how many of them in their frontmatter and in their text. */
  function tally(table: keyof typeof TALLIES, area: Area, request: Sorting) {
    const where = ofNotesIn(area);
    const { name, columns } = TALLIES[table];
    const from = `FROM ${table} WHERE ${where.sql} GROUP BY ${name}`;
    return inOrder(rows<[string, string, number, number, number]>(`${name}, ${columns}`, from, where), request);
  }

  function tallyPage(table: keyof typeof TALLIES, area: Area, request: MetadataRequest) {
    return pageOf(tally(table, area, request), request, ([, spelling, notes, frontmatter, inline]) => ({
      [TALLIES[table].name]: spelling,
      notes,
      frontmatter,
      inline,
    }));
  }

  function tags(area: Area, request: MetadataRequest) {
    if (request.tag === undefined) return tallyPage("tags", area, request);
    const where = allOf([inArea(area), atOrUnder("tag", foldedTag(request.tag))]);
    const from = `FROM tags CROSS JOIN notes ON id = note_id WHERE ${where.sql} GROUP BY id`;
    const found = rows<[string, string[]]>("path, json_group_array(coalesce(spelling, tag))", from, where);
    return pageOf(found, request, ([path, tags]) => ({
      path,
      tags: tags.sort().slice(0, Math.min(MAX_PAIRED_TAGS, roomFor(tags))),
    }));
  }

  function tagPairs(area: Area, request: MetadataRequest) {
    const isOfTag = request.tag === undefined ? [] : [condition("? IN (a.tag, b.tag)", foldedTag(request.tag))];
    const notes = ofNotesIn(area);
    const where = allOf([
      condition(
        `note_id IN (SELECT note_id FROM tags WHERE ${notes.sql} GROUP BY note_id HAVING count(*) BETWEEN 2 AND ?)`,
        ...notes.values,
        MAX_PAIRED_TAGS,
      ),
      ...isOfTag,
    ]);
    const spelled = "json_array(max(coalesce(a.spelling, a.tag)), max(coalesce(b.spelling, b.tag)))";
    const from = `FROM tags a JOIN tags b USING (note_id) WHERE a.tag < b.tag AND ${where.sql} GROUP BY a.tag, b.tag`;
    const found = rows<[string, string[], number]>(`a.tag || ' ' || b.tag, ${spelled}, count(*)`, from, where);
    return pageOf(inOrder(found, request), request, ([, tags, notes]) => ({ tags, notes }));
  }

  /** As in Dataview, `due-date` also names a field written `Due Date`. */
  function isKey(key: string): Condition {
    const [folded, canonical] = [foldName(key.trim()), canonicalKey(key.trim())];
    const keys = prepared<string>("SELECT DISTINCT key FROM properties").pluck().all();
    const meant = keys.filter((other) => other === folded || (canonical !== "" && canonicalKey(other) === canonical));
    if (meant.length === 1) return condition("key = ?", ...meant);
    return condition("key IN (SELECT value FROM json_each(?))", JSON.stringify(meant));
  }

  function fields(area: Area, request: MetadataRequest) {
    if (request.key === undefined) return tallyPage("properties", area, request);
    const ofKey = isKey(request.key);
    if (request.value === undefined) return valuesOf(area, ofKey, request);
    const { from, where } = holdersOf(area, ofKey, foldValue(request.value.trim()));
    const found = rows<[string, number, number]>("path, min(is_inline), max(is_inline)", from, where);
    return pageOf(found, request, ([path, least, most]) => ({ path, frontmatter: least === 0, inline: most === 1 }));
  }

  function valuesOf(area: Area, ofKey: Condition, request: MetadataRequest) {
    const counted = allOf([ofKey, ofNotesIn(area)]);
    const columns = "value, max(coalesce(value_spelling, value)), count(DISTINCT note_id)";
    const found = rows<[string, string, number]>(
      columns,
      `FROM properties WHERE ${counted.sql} GROUP BY value`,
      counted,
    );
    return pageOf(inOrder(found, request), request, ([folded, value, notes]) => {
      const { from, where } = holdersOf(area, ofKey, folded);
      const paths = prepared<string>(`SELECT path ${from} ORDER BY path LIMIT ${MAX_PATHS}`).pluck().all(where.values);
      return { value, notes, paths: paths.slice(0, roomFor(paths)) };
    });
  }

  function counts(area: Area) {
    const [entries, notes] = [inArea(area), ofNotesIn(area)];
    const isBelow = allOf([entries, condition("path != ?", area.within)]);
    const one = (select: string, { sql, values }: Condition) =>
      prepared<Record<string, number>>(`SELECT ${select} (${sql})`).get(values);
    // Each name is looked at only until one of its notes is found to be in the area.
    const distinct = (name: string, table: string) =>
      prepared<number>(`
        SELECT count(*) FROM (SELECT DISTINCT ${name} AS name FROM ${table})
        WHERE EXISTS (SELECT 1 FROM ${table} WHERE ${name} = name AND ${notes.sql})`)
        .pluck()
        .get(notes.values);
    return {
      ...one("count(*) AS folders FROM other_entries WHERE type = 'folder' AND", isBelow),
      ...one("total(word_count) AS words, total(size) AS bytes FROM notes WHERE type = 'note' AND", entries),
      tags: distinct("tag", "tags"),
      fields: distinct("key", "properties"),
    };
  }

  function tagSource(area: Area): TagSource {
    return {
      all: () => tally("tags", area, {}).map(([, tag, notes]) => ({ tag, notes })),
      of: ({ id }) => prepared<string>("SELECT tag FROM tags WHERE note_id = ?").pluck().all(id),
    };
  }

  return { tags, tagPairs, fields, counts, tagSource };
}

/** For any table that has the column `note_id`. The `+` keeps SQLite to its index by name, which is in order. */
function ofNotesIn(area: Area): Condition {
  if (seesAll(area) && area.within === "") return condition("1");
  const { sql, values } = inArea(area);
  return condition(`+note_id IN (SELECT id FROM notes WHERE ${sql})`, ...values);
}

function holdersOf(area: Area, ofKey: Condition, value: string) {
  const where = allOf([inArea(area), ofKey, condition("value = ?", value)]);
  return { from: `FROM properties CROSS JOIN notes ON id = note_id WHERE ${where.sql} GROUP BY id`, where };
}

function foldedTag(tag: string): string {
  return foldName(tag.trim().replace(/^#/, ""));
}

/** The rows come in order of name, and the third column counts notes. */
function inOrder<Row extends [string, unknown, number, ...unknown[]]>(found: Row[], { sort }: Sorting): Row[] {
  return sort === "name" ? found : found.sort((a, b) => b[2] - a[2]);
}
