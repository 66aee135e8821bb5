import { isAtOrUnder } from "../../area.js";
import { byFilePath, isDocument, type VaultFile } from "./catalog.js";
import type { Direction, LinkGraph } from "./graph.js";

/** `direction` is `out` if the file before it links to this one, and `in` if this one links to that. */
export interface Step {
  file: VaultFile;
  distance: number;
  before?: Step;
  direction?: Direction;
}

/** The notes and canvases at most `depth` links away, nearest first. */
export function neighboursOf(graph: LinkGraph, start: VaultFile, direction: Direction, depth: number): Step[] {
  const found: Step[][] = [];
  for (const ring of rings(graph, start, direction, isDocument)) if (found.push(ring) === depth) break;
  return found.flat();
}

/** A shortest chain of links with both its ends, through notes and canvases in `within`. Empty if there is none. */
export function chainBetween(
  graph: LinkGraph,
  [start, end]: [VaultFile, VaultFile],
  direction: Direction,
  within: string,
): Step[] {
  if (start === end) return [{ file: start, distance: 0 }];
  const mayPass = (file: VaultFile) => file === end || (isDocument(file) && isAtOrUnder(file.path, within));
  for (const ring of rings(graph, start, direction, mayPass)) {
    const chain: Step[] = [];
    for (let step = ring.find(({ file }) => file === end); step; step = step.before) chain.push(step);
    if (chain.length > 0) return chain.reverse();
  }
  return [];
}

/** The files one link away, then those two away, and so on, each ring in order of path. */
function* rings(graph: LinkGraph, start: VaultFile, direction: Direction, mayPass: (file: VaultFile) => boolean) {
  const reached = new Map<VaultFile, Step>([[start, { file: start, distance: 0 }]]);
  for (let ring = [...reached.values()]; ring.length > 0; ) {
    const next: Step[] = [];
    const reach = (before: Step, files: VaultFile[], way: Direction) => {
      for (const file of files) {
        const known = reached.get(file);
        if (known?.before === before) known.direction = "both";
        if (known || !mayPass(file)) continue;
        const step = { file, distance: before.distance + 1, before, direction: way };
        reached.set(file, step);
        next.push(step);
      }
    };
    for (const step of ring) {
      if (direction !== "in") reach(step, graph.outgoing(step.file), "out");
      if (direction !== "out") reach(step, graph.backlinks(step.file), "in");
    }
    ring = next.sort((a, b) => byFilePath(a.file, b.file));
    yield ring;
  }
}
