import { isAtOrUnder } from "../../area.js";
import { lineText, splitLines } from "../../note/lines.js";
import { findExternalLinks, findLinks } from "../../note/links.js";
import { parseNote } from "../../note/parse.js";
import { isNotePath } from "../../paths.js";
import { contextAround } from "../../search/snippet.js";
import { byFilePath, isDocument, type VaultFile } from "./catalog.js";
import type { Missing } from "./faults.js";
import type { Direction, LinkGraph } from "./graph.js";
import { type Page, pageOf, roomFor, type Window } from "./page.js";
import { chainBetween, neighboursOf } from "./walks.js";

const MAX_LINES = 20;
const MAX_CONTEXTS = 3;
const MAX_TARGET_CHARS = 1000;
const MAX_EDGES = 40;

export interface LinksRequest extends Window {
  /** As the index spells them. */
  path: string | undefined;
  to?: string;
  direction?: Direction;
  depth?: number;
  includeContext?: boolean;
}

export interface ListParts {
  graph: LinkGraph;
  within: string;
  /** A note's text as search keeps it, which has the same lines as the note. */
  textOf(path: string): string;
  missingFor(file: VaultFile | undefined, fragment: string | undefined): Missing | undefined;
}

type List = (parts: ListParts, file: VaultFile, request: LinksRequest) => Page<object>;

export function targetText(path: string, fragment: string | undefined): string {
  return (fragment === undefined ? path : `${path}#${fragment}`).slice(0, MAX_TARGET_CHARS);
}

/** Lines count from 1. Those of a canvas's JSON would tell nothing. */
export function placeIn(path: string, line: number): { line?: number } {
  return isNotePath(path) ? { line: line + 1 } : {};
}

export const backlinks: List = (parts, file, request) =>
  linksFrom(parts, parts.graph.backlinks(file), file.path, request);

/** The broken links that a file of this name would mend. None if there is such a file: that was probably meant. */
export function awaitingLinks(parts: ListParts, name: string, request: LinksRequest) {
  const { graph } = parts;
  const holders = graph.namesakes(name).length > 0 ? [] : graph.holders(name);
  const sources = [...new Set(holders)].filter((source) => graph.placesOfLinks(source, name).length > 0);
  return linksFrom(parts, sources.sort(byFilePath), name, request);
}

function linksFrom({ graph, within, textOf }: ListParts, sources: VaultFile[], to: string, request: LinksRequest) {
  const listed = sources.filter(({ path }) => isAtOrUnder(path, within));
  return pageOf(listed, request, (source) => {
    const places = graph.placesOfLinks(source, to);
    const item = { path: source.path, count: places.length };
    if (!isNotePath(source.path)) return item;
    const written = new Map(places.map((at) => [source.lines[at] as number, source.targets[at]?.path ?? ""]));
    const lines = [...written.keys()].slice(0, MAX_LINES);
    const text = request.includeContext && splitLines(textOf(source.path), (lines.at(-1) as number) + 2);
    const context =
      text && lines.slice(0, MAX_CONTEXTS).map((line) => contextOf(lineText(text, line), written.get(line) as string));
    return { ...item, lines: lines.map((line) => line + 1), ...(context && { context }) };
  });
}

function contextOf(line: string, linkPath: string): string {
  const opened = line.indexOf(`[[${linkPath}`);
  return contextAround(
    line,
    opened >= 0 ? opened : Math.max(line.indexOf(linkPath), line.indexOf(encodeURI(linkPath.toWellFormed()))),
  );
}

/** Links to the vault in the order of the text, and then web addresses. */
export const outgoing: List = ({ graph, within, textOf, missingFor }, file, request) => {
  const note = parseNote(isNotePath(file.path) ? textOf(file.path) : "");
  const links = isNotePath(file.path) ? findLinks(note) : file.targets.map(asCanvasLink);
  const internal = links.map((link) => {
    const lead = graph.at(graph.follow(link.path, file.path) ?? "");
    const missing = missingFor(lead, link.fragment);
    return {
      target: targetText(link.path, link.fragment),
      ...(lead && { path: lead.path }),
      ...(missing && { missing }),
      ...placeIn(file.path, link.line),
      ...(link.isEmbed && { embed: true }),
      ...(link.label && { label: link.label.slice(0, MAX_TARGET_CHARS) }),
      ...(link.property && { property: link.property.slice(0, MAX_TARGET_CHARS) }),
    };
  });
  const external = findExternalLinks(note).map(({ url, line }) => ({
    url: url.slice(0, MAX_TARGET_CHARS),
    line: line + 1,
  }));
  const items =
    within === "" ? [...internal, ...external] : internal.filter(({ path }) => isAtOrUnder(path ?? "", within));
  return pageOf(items, request, (item) => item);
};

function asCanvasLink({ path, fragment }: VaultFile["targets"][number]) {
  return { path, fragment, line: 0, isEmbed: false, label: undefined, property: undefined };
}

export const neighbours: List = ({ graph, within }, file, request) => {
  const steps = neighboursOf(graph, file, request.direction ?? "both", request.depth ?? 1);
  const listed = steps.filter((step) => isAtOrUnder(step.file.path, within));
  return pageOf(listed, request, ({ file: { path }, distance, direction, before }) => ({
    path,
    distance,
    direction,
    ...(distance > 1 && { via: before?.file.path }),
  }));
};

export const shortestPath: List = ({ graph, within }, file, request) => {
  const end = graph.at(request.to ?? "");
  const chain = end ? chainBetween(graph, [file, end], request.direction ?? "both", within) : [];
  return pageOf(chain, request, (step) => ({
    path: step.file.path,
    ...(step.direction && { direction: step.direction }),
  }));
};

/** The links among the notes and canvases of the folder, or among those near `centre`. */
export function graphRows({ graph, within }: ListParts, centre: VaultFile | undefined, request: LinksRequest) {
  const near = centre && neighboursOf(graph, centre, request.direction ?? "both", request.depth ?? 1);
  const nodes = near
    ? [centre, ...near.map(({ file }) => file).filter(({ path }) => isAtOrUnder(path, within))].sort(byFilePath)
    : graph.files(within).filter(isDocument);
  const isNode = new Uint8Array(graph.slots());
  for (const { slot } of nodes) isNode[slot] = 1;
  const rows: { path: string; linksTo: string[] }[] = [];
  for (const node of nodes) {
    const edges = graph
      .outgoing(node)
      .filter(({ slot }) => isNode[slot])
      .map(({ path }) => path);
    const most = Math.min(MAX_EDGES, roomFor(edges));
    for (let at = 0; at === 0 || at < edges.length; at += most) {
      rows.push({ path: node.path, linksTo: edges.slice(at, at + most) });
    }
  }
  return pageOf(rows, request, (row) => row);
}
