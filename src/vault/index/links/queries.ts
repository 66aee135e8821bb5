import type { Database } from "../../../base/database.js";
import { type Area, isAtOrUnder } from "../../area.js";
import type { ConfigReader } from "../../config.js";
import { readLinkFormat } from "../../links/link-path.js";
import { linkName } from "../../links/resolve.js";
import { liesIn } from "../../rules/folder-rules.js";
import { readIgnoreFilters } from "../../search/ignored.js";
import type { WordIndex } from "../search/word-index.js";
import { textReader } from "../texts.js";
import { catalogKeeper, type VaultFile } from "./catalog.js";
import { faultFinder } from "./faults.js";
import { graphKeeper } from "./graph.js";
import {
  awaitingLinks,
  backlinks,
  graphRows,
  type LinksRequest,
  type ListParts,
  neighbours,
  outgoing,
  shortestPath,
} from "./lists.js";
import { type MetadataRequest, metadataReports } from "./metadata-reports.js";
import { type Page, pageOf } from "./page.js";
import { brokenLinks, type DegreeRequest, findBrokenLinks, hubs, linkCounts, orphans } from "./reports.js";
import type { SuggestionsRequest } from "./suggestions.js";

export type { BrokenLink } from "./reports.js";

const LISTS = { backlinks, outgoing, neighbours, path: shortestPath };

export type LinksKind = keyof typeof LISTS | "graph";
type ReportKind = "stats" | "tags" | "tag-pairs" | "broken-links" | "orphans" | "hubs" | "fields";

interface Parts {
  db: Database;
  words: WordIndex;
  readConfig: ConfigReader;
}

export type LinkQueries = ReturnType<typeof linkQueries>;

/** Links resolve among all that the caller sees. An area's `within` only limits which files are reported on. */
export function linkQueries({ db, words, readConfig }: Parts) {
  const graphFor = graphKeeper(catalogKeeper(db));
  const missingFor = faultFinder(db);
  const metadata = metadataReports(db);
  const readText = textReader(db);
  const textOf = (path: string) => readText(path)?.text.toString() ?? "";
  const partsFor = (area: Area): ListParts => ({
    graph: graphFor(area),
    within: area.within,
    textOf,
    missingFor,
  });

  /** Answers in one transaction, and so from one state of the vault. */
  function query<Rest extends unknown[], Answer>(answer: (area: Area, ...rest: Rest) => Answer) {
    const inTransaction = db.transaction((area: Area, rest: Rest) => answer(area, ...rest));
    return (area: Area, ...rest: Rest): Answer => inTransaction(area, rest);
  }

  return {
    /** For other queries on the index's thread: a graph cannot be sent. It holds until the next question. */
    linkGraph: query(graphFor),

    /** The paths of all files, or of those with the `linkName` of one of `names`. */
    filePaths: query((area, names?: string[]) =>
      pathsOf(names ? distinctNames(names).flatMap(graphFor(area).namesakes) : graphFor(area).files(area.within)),
    ),

    /** The notes and canvases that hold a link with the `linkName` of one of `names`, wherever it leads. */
    filesLinkingTo: query((area, names: string[]) => pathsOf(distinctNames(names).flatMap(graphFor(area).holders))),

    brokenLinks: query((area) => findBrokenLinks(partsFor(area))),

    /** The file at a path, or the only one that a link of that name could mean. */
    fileNamed: query((area, name: string): string | undefined => {
      const graph = graphFor(area);
      return graph.follow(`/${name}`, "") ?? (graph.namesakes(name).length === 1 ? graph.follow(name, "") : undefined);
    }),

    /** Gives nothing unless the index has a file at exactly that path. */
    links: query((area, kind: LinksKind, request: LinksRequest): Page<object> | undefined => {
      const parts = partsFor(area);
      const file = parts.graph.at(request.path ?? "");
      if (kind === "graph" && (file || request.path === undefined)) return graphRows(parts, file, request);
      return file && kind !== "graph" ? LISTS[kind](parts, file, request) : undefined;
    }),

    awaitingLinks: query((area, name: string, request: LinksRequest) => awaitingLinks(partsFor(area), name, request)),

    async suggestions(area: Area, request: SuggestionsRequest) {
      const { suggest } = await import("./suggestions.js");
      const [ignored, format] = await Promise.all([readIgnoreFilters(readConfig), readLinkFormat(readConfig)]);
      return db.transaction(() => {
        words.catchUp();
        const selection = words.roster.select({ ...area, within: "" }, ignored);
        const isWanted = ({ id, path }: VaultFile) =>
          !selection.isIgnored[id as number] && isAtOrUnder(path, area.within) && !liesIn(request.templates, path);
        const parts = { ...partsFor(area), corpus: words.corpusOf(selection), isWanted };
        return suggest(parts, metadata.tagSource(area), format, request);
      })();
    },

    report: query((area, kind: ReportKind, request: DegreeRequest & MetadataRequest) => {
      const reports: Record<ReportKind, () => Page<object> & { counts?: Record<string, number> }> = {
        stats: () => pageOf([{ ...linkCounts(partsFor(area)), ...metadata.counts(area) }], request, (all) => all),
        tags: () => metadata.tags(area, request),
        "tag-pairs": () => metadata.tagPairs(area, request),
        "broken-links": () => brokenLinks(partsFor(area), request),
        orphans: () => orphans(partsFor(area), request),
        hubs: () => hubs(partsFor(area), request),
        fields: () => metadata.fields(area, request),
      };
      return reports[kind]();
    }),
  };
}

function distinctNames(paths: string[]): string[] {
  return [...new Set(paths.map(linkName))];
}

function pathsOf(files: { path: string }[]): string[] {
  return [...new Set(files.map(({ path }) => path))].sort();
}
