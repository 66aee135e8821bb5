import type { Database } from "../../../base/database.js";
import type { Area } from "../../area.js";
import { PAGE_PROPERTIES, type Page, pageFinder, pageOf } from "../../wiki/page.js";
import { isPageType, type Places, pagesArea, roleOf } from "../../wiki/places.js";
import { type Condition, condition, inArea } from "../conditions.js";
import { statementsOf } from "../database.js";
import type { LinkQueries } from "../links/queries.js";
import type { SearchRequest, searcher } from "../search/queries.js";
import { type LintRequest, lintWiki } from "./lint.js";

interface Parts {
  db: Database;
  links: LinkQueries;
  search: ReturnType<typeof searcher>;
}

const KEYS = PAGE_PROPERTIES.map((key) => `'${key}'`).join(", ");

/** These read only what the index holds, and no page. */
export function wikiQueries({ db, links, search }: Parts) {
  const prepared = statementsOf(db);

  /** In order of path. */
  function notesWhere({ sql, values }: Condition): Page[] {
    const rows = prepared<[path: string, pairs: string]>(`
      SELECT path, (
        SELECT json_group_array(json_array(key, coalesce(value_spelling, value))) FROM properties
        WHERE note_id = id AND key IN (${KEYS}) AND NOT is_inline
      ) FROM notes WHERE type = 'note' AND (${sql}) ORDER BY path`);
    return rows
      .raw()
      .all(values)
      .map(([path, pairs]) => {
        const properties: Record<string, string[]> = {};
        for (const [key, value] of JSON.parse(pairs)) if (!properties[key]?.push(value)) properties[key] = [value];
        return pageOf(path, properties);
      });
  }

  function pagesIn(area: Area, places: Places): Page[] {
    return notesWhere(inArea(pagesArea(area, places))).filter(({ path }) => isPageType(roleOf(places, path)));
  }

  return {
    /** Every page, and where each of these links would lead from the wiki's index. */
    wikiCatalog(area: Area, places: Places, linkPaths: string[]) {
      const pages = pagesIn(area, places);
      const graph = links.linkGraph(area);
      return { pages, leadTo: linkPaths.map((path) => graph.follow(path, places.index)) };
    },

    /** For each name, the concept pages and the entity pages that go by it. */
    wikiNamesakes(area: Area, places: Places, names: string[]) {
      const finderFor = (type: "concept" | "entity") => {
        const pages = notesWhere(inArea({ ...area, within: places[type] }));
        return pageFinder(pages.filter(({ path }) => roleOf(places, path) === type));
      };
      const [concepts, entities] = [finderFor("concept"), finderFor("entity")];
      return { namesakes: names.map((name) => ({ concept: concepts(name), entity: entities(name) })) };
    },

    /** For each link that leads nowhere, the one page that goes by its name. A source gives way to its subject. */
    wikiPagesMeant(area: Area, places: Places, names: string[]) {
      const graph = links.linkGraph(area);
      const find = pageFinder(pagesIn(area, places));
      const meant = names.map((name) => {
        const found = graph.follow(name, places.index) === undefined ? find(name) : [];
        const [only, another] = found.length > 1 ? found.filter((path) => roleOf(places, path) !== "source") : found;
        return another ? undefined : only;
      });
      return { meant };
    },

    async wikiSearch(area: Area, places: Places, request: SearchRequest) {
      const { hits, total } = await search(pagesArea(area, places), request);
      const isHit = condition("path IN (SELECT value FROM json_each(?))", JSON.stringify(hits.map(({ path }) => path)));
      const pages = new Map(notesWhere(isHit).map((page) => [page.path, page]));
      return { hits: hits.map((hit) => ({ ...hit, page: pages.get(hit.path) ?? pageOf(hit.path, {}) })), total };
    },

    wikiLint: (area: Area, places: Places, request: LintRequest) =>
      db.transaction(() => lintWiki(links, area, places, pagesIn(area, places), request))(),
  };
}
