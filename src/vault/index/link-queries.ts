import type { Database } from "../../base/database.js";
import type { Area, Sight } from "../area.js";
import type { ConfigReader } from "../config.js";
import { isNotePath } from "../paths.js";
import { catalogKeeper, type LinkCatalog } from "./link-catalog.js";
import { faultFinder, type Missing } from "./link-faults.js";
import { type LinkGraph, linkGraph } from "./link-graph.js";
import type { searcher } from "./search.js";
import type { WordIndex } from "./word-index.js";

/** Callers differ in what they see, and few call at one time. */
const MAX_GRAPHS = 4;

interface Parts {
  db: Database;
  words: WordIndex;
  search: ReturnType<typeof searcher>;
  readConfig: ConfigReader;
}

export interface BrokenLink {
  path: string;
  /** 0-based. */
  line: number;
  /** The link's path, as written. */
  target: string;
  fragment: string | undefined;
  missing: Missing;
}

export type LinkQueries = ReturnType<typeof linkQueries>;

/** Links resolve among all that the caller sees. An area's `within` only limits which files are reported on. */
export function linkQueries({ db }: Parts) {
  const currentCatalog = catalogKeeper(db);
  const missingFor = faultFinder(db);
  const graphs = new WeakMap<LinkCatalog, Map<string, LinkGraph>>();

  function graphFor({ hidden, readable }: Sight): LinkGraph {
    const catalog = currentCatalog();
    const bySight = graphs.get(catalog) ?? new Map<string, LinkGraph>();
    const key = JSON.stringify([hidden, readable]);
    const graph = bySight.get(key) ?? linkGraph(catalog, { hidden, readable });
    bySight.delete(key);
    graphs.set(catalog, bySight.set(key, graph));
    if (bySight.size > MAX_GRAPHS) bySight.delete(bySight.keys().next().value as string);
    return graph;
  }

  /** Answers in one transaction, and so from one state of the vault. */
  function query<Rest extends unknown[], Answer>(answer: (graph: LinkGraph, area: Area, ...rest: Rest) => Answer) {
    const inTransaction = db.transaction((area: Area, rest: Rest) => answer(graphFor(area), area, ...rest));
    return (area: Area, ...rest: Rest): Answer => inTransaction(area, rest);
  }

  return {
    /** For other queries on the index's thread: a graph cannot be sent. It holds until the next question. */
    linkGraph: query((graph) => graph),

    /** The paths of all files, or of those with the `linkName` of one of `names`. */
    filePaths: query((graph, { within }, names?: string[]) =>
      pathsOf(names ? names.flatMap(graph.namesakes) : graph.files(within)),
    ),

    /** The notes and canvases that hold a link with the `linkName` of one of `names`, wherever it leads. */
    filesLinkingTo: query((graph, _, names: string[]) => pathsOf(names.flatMap(graph.holders))),

    /** Each note, with the other files that it links to and that link to it. */
    linkMap: query((graph, { within }) =>
      graph
        .files(within)
        .filter(({ path }) => isNotePath(path))
        .map((file) => ({
          path: file.path,
          outgoing: pathsOf(graph.outgoing(file)),
          backlinks: pathsOf(graph.backlinks(file)),
        })),
    ),

    /** In order of path and line. */
    brokenLinks: query((graph, { within }): BrokenLink[] =>
      graph.files(within).flatMap((file) => {
        const leads = graph.leads(file);
        return file.targets.flatMap(({ path: target, fragment }, at) => {
          const missing = missingFor(leads[at], fragment);
          return missing ? [{ path: file.path, line: file.lines[at] as number, target, fragment, missing }] : [];
        });
      }),
    ),
  };
}

function pathsOf(files: { path: string }[]): string[] {
  return [...new Set(files.map(({ path }) => path))].sort();
}
