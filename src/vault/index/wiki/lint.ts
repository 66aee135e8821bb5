import { posix } from "node:path";
import type { Area } from "../../area.js";
import { daysBetween, isValidDay } from "../../dates/days.js";
import { isRelative } from "../../links/resolve.js";
import { folderOf, foldName, MAX_PATH_CHARS } from "../../paths.js";
import type { Page } from "../../wiki/page.js";
import { foldersOf, isPageType, type PageType, type Places, pathInWiki, roleOf } from "../../wiki/places.js";
import { clipped } from "../../wiki/text.js";
import type { LinkGraph } from "../links/graph.js";
import type { BrokenLink, LinkQueries } from "../links/queries.js";

const ATTACHMENT = /\.(png|jpe?g|gif|webp|svg|avif|bmp|pdf|mp[34]|m4a|wav|ogg|webm|mov|canvas|base)$/i;

export interface LintRequest {
  today: string;
  staleDays: number;
  /** These apply to each list. */
  offset: number;
  limit: number;
}

export function lintWiki(links: LinkQueries, area: Area, places: Places, pages: Page[], request: LintRequest) {
  // The log tells of pages that have gone since, and the schema may show links as examples.
  const broken = foldersOf(places)
    .flatMap((within) => links.brokenLinks({ ...area, within }))
    .filter(({ path }) => path !== places.log && path !== places.schema);
  const dead = broken.filter(({ missing }) => missing === "file");
  const graph = links.linkGraph(area);
  const listed = new Set(linkedFrom(graph, places.index));
  const all = {
    orphans: orphansAmong(pages, graph),
    brokenLinks: broken.map(({ path, line, target, fragment }) => ({
      sourcePath: path,
      lineNumber: line + 1,
      brokenLink: shortened(fragment ? `${target}#${fragment}` : target),
    })),
    stale: staleAmong(pages, places, request),
    missingPages: missingPages(dead, places),
    tagSingletons: tagSingletons(pages),
    missingFromIndex: pages.map(({ path }) => path).filter((path) => !listed.has(path)),
    staleEntries: [...new Set(dead.filter(({ path }) => path === places.index).map(({ target }) => shortened(target)))],
  };
  const { offset, limit } = request;
  const lists = Object.entries(all);
  return {
    pagesScanned: pages.length,
    totals: Object.fromEntries(lists.map(([kind, list]) => [kind, list.length])) as Record<keyof typeof all, number>,
    findings: Object.fromEntries(lists.map(([kind, list]) => [kind, list.slice(offset, offset + limit)])) as typeof all,
  };
}

const shortened = (target: string) => clipped(target, MAX_PATH_CHARS);

function linkedFrom(graph: LinkGraph, path: string): string[] {
  const file = graph.at(path);
  return file ? graph.outgoing(file).map((other) => other.path) : [];
}

/** Only links between pages count, since the index and the log link to everything. */
function orphansAmong(pages: Page[], graph: LinkGraph) {
  const paths = new Set(pages.map(({ path }) => path));
  const orphans = new Set(paths);
  for (const path of paths) {
    for (const other of linkedFrom(graph, path).filter((other) => paths.has(other))) {
      orphans.delete(path);
      orphans.delete(other);
    }
  }
  return [...orphans].map((path) => ({ path }));
}

/** Oldest first. A page whose date cannot be read has no age, and comes last. */
function staleAmong(pages: Page[], places: Places, { today, staleDays }: LintRequest) {
  const stale = pages.flatMap((page) => {
    const kind = roleOf(places, page.path) as PageType;
    const dateField = kind === "source" ? "ingested_at" : "updated";
    // A time of day may follow.
    const day = page[dateField].slice(0, 10);
    const ageDays = isValidDay(day) ? daysBetween(day, today) : undefined;
    return day === "" || (ageDays !== undefined && ageDays <= staleDays)
      ? []
      : { path: page.path, kind, dateField, ageDays };
  });
  return stale.sort((a, b) => (b.ageDays ?? 0) - (a.ageDays ?? 0));
}

/** Each page once, with the first note that wants it. An entry that is left in the index does not. */
function missingPages(dead: BrokenLink[], places: Places) {
  const wanted = new Map<string, { sourcePath: string; target: string; suggestedKind: PageType }>();
  for (const { path, target: written } of dead) {
    const target = pagePathOf(written, path, places);
    const role = target && roleOf(places, target);
    if (path === places.index || !isPageType(role) || wanted.has(foldName(target))) continue;
    wanted.set(foldName(target), { sourcePath: path, target, suggestedKind: role });
  }
  return [...wanted.values()];
}

/** The note that a link asks for, or the empty string if it is no note that could be made. */
function pagePathOf(written: string, source: string, places: Places): string {
  if (ATTACHMENT.test(written)) return "";
  try {
    return pathInWiki(places, isRelative(written) ? posix.join(folderOf(source), written) : written);
  } catch {
    return "";
  }
}

function tagSingletons(pages: Page[]) {
  const uses = new Map<string, { tag: string; page: string } | undefined>();
  for (const { path, tags } of pages) {
    for (const tag of tags) uses.set(foldName(tag), uses.has(foldName(tag)) ? undefined : { tag, page: path });
  }
  return [...uses.keys()].sort().flatMap((key) => uses.get(key) ?? []);
}
