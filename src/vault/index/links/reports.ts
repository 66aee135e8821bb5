import { isCanvasPath, isNotePath } from "../../paths.js";
import { isDocument, type VaultFile } from "./catalog.js";
import type { Missing } from "./faults.js";
import type { Direction, LinkGraph } from "./graph.js";
import { type ListParts, placeIn, targetText } from "./lists.js";
import { pageOf, type Window } from "./page.js";

export interface BrokenLink {
  path: string;
  /** 0-based. */
  line: number;
  /** The link's path, as written. */
  target: string;
  fragment: string | undefined;
  missing: Missing;
}

export interface DegreeRequest extends Window {
  direction?: Direction;
  minLinks?: number;
}

/** In order of path and line. */
export function findBrokenLinks({ graph, within, missingFor }: ListParts): BrokenLink[] {
  const broken: BrokenLink[] = [];
  for (const file of graph.files(within)) {
    const leads = graph.leads(file);
    file.targets.forEach(({ path: target, fragment }, at) => {
      const missing = missingFor(leads[at], fragment);
      if (missing) broken.push({ path: file.path, line: file.lines[at] as number, target, fragment, missing });
    });
  }
  return broken;
}

/** Missing files come first: a link that only lacks its heading still opens the note. */
export function brokenLinks(parts: ListParts, window: Window) {
  const broken = findBrokenLinks(parts);
  const lacking = (what: Missing) => broken.filter(({ missing }) => missing === what);
  const [file, heading, block] = [lacking("file"), lacking("heading"), lacking("block")];
  const page = pageOf(file.concat(heading, block), window, ({ path, line, target, fragment, missing }) => ({
    path,
    ...placeIn(path, line),
    target: targetText(target, fragment),
    missing,
  }));
  return { ...page, counts: { file: file.length, heading: heading.length, block: block.length } };
}

export function orphans({ graph, within }: ListParts, request: DegreeRequest) {
  const { degree } = degreesIn(graph, request.direction);
  const unlinked = notesIn(graph, within).filter((note) => degree(note) === 0);
  return pageOf(unlinked, request, ({ path }) => ({ path }));
}

export function hubs({ graph, within }: ListParts, request: DegreeRequest) {
  const { degree, inward, outward } = degreesIn(graph, request.direction);
  const linked = notesIn(graph, within).filter((note) => degree(note) >= (request.minLinks ?? 1));
  linked.sort((a, b) => degree(b) - degree(a));
  return pageOf(linked, request, ({ path, slot }) => ({ path, backlinks: inward[slot], outgoing: outward[slot] }));
}

export function linkCounts(parts: ListParts) {
  const files = parts.graph.files(parts.within);
  const notes = notesIn(parts.graph, parts.within);
  const canvases = files.filter((file) => isDocument(file) && isCanvasPath(file.path)).length;
  const { degree } = degreesIn(parts.graph);
  return {
    notes: notes.length,
    canvases,
    attachments: files.length - notes.length - canvases,
    links: files.reduce((sum, { targets }) => sum + targets.length, 0),
    brokenLinks: findBrokenLinks(parts).length,
    orphans: notes.filter((note) => degree(note) === 0).length,
  };
}

function notesIn(graph: LinkGraph, within: string): VaultFile[] {
  return graph.files(within).filter(({ path }) => isNotePath(path));
}

/** How many other notes and canvases each file links to, and is linked from. A picture makes no note less alone. */
function degreesIn(graph: LinkGraph, direction: Direction = "both") {
  const [inward, outward] = [new Uint32Array(graph.slots()), new Uint32Array(graph.slots())];
  for (const file of graph.files()) {
    for (const lead of graph.outgoing(file)) {
      if (!isDocument(lead)) continue;
      (inward[lead.slot] as number)++;
      (outward[file.slot] as number)++;
    }
  }
  const degree = ({ slot }: VaultFile) =>
    (direction === "out" ? 0 : (inward[slot] as number)) + (direction === "in" ? 0 : (outward[slot] as number));
  return { degree, inward, outward };
}
