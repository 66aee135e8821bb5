import { COLUMN, type Figures, ROW } from "./figures.js";
import type { Peer } from "./peer.js";
import { RENAME, REPORTS } from "./toolsets.js";

export interface Comparison {
  label: string;
  measured: number;
  /** Absent when it depends on a peer, and none gave a figure. */
  target?: number;
  basis: string;
  /** At most 1 when the target is met. */
  ratio?: number;
}

const { facade, http, stdio } = COLUMN;

export function compareWithTargets(figures: Figures, peers: Peer[]): Comparison[] {
  const overHttp = peers.filter((peer) => peer.http);
  const indexed = peers.filter((peer) => !peer.scans);

  function against(label: string, row: string, column: string, goal: number | [factor: number, Peer[]], share = 0.5) {
    const measured = figures.get(row, column, share);
    if (measured === undefined) return [];
    const { target, basis } = typeof goal === "number" ? { target: goal, basis: "fixed" } : bestOf(row, share, ...goal);
    return [{ label, measured, target, basis, ratio: target && measured / target }];
  }

  function bestOf(row: string, share: number, factor: number, among: Peer[]): { target?: number; basis: string } {
    const [best] = among
      .flatMap(({ name }) => [figures.get(row, name, share) ?? []].flat().map((value) => ({ name, value })))
      .sort((a, b) => a.value - b.value);
    return best ? { target: factor * best.value, basis: `${factor} × ${best.name}` } : { basis: "no peer's figure" };
  }

  function throughput(): Comparison[] {
    const [measured, bare] = [figures.get(ROW.rate, facade), figures.get(ROW.bareRate, facade)];
    if (!measured || !bare) return [];
    return [{ label: ROW.rate, measured, target: bare / 4, basis: "0.25 × bare Fastify", ratio: bare / 4 / measured }];
  }

  const reportMs = (kind: string) => figures.get(`vault_report ${kind}`, stdio) ?? 0;
  const [slowestReport] = REPORTS.toSorted((a, b) => reportMs(b) - reportMs(a));

  return [
    against("Search over stdio, median, ms", "search", stdio, [0.5, peers]),
    against("Search over stdio, p95, ms", "search", stdio, [0.5, peers], 0.95),
    against("Search through OAuth and HTTP, ms", "search", http, [0.5, overHttp]),
    against("`latest_note` over stdio, ms", "latest_note", stdio, [0.5, peers]),
    against("`task_query` over stdio, ms", "task_query", stdio, [0.5, peers]),
    against("First search with no index over stdio, ms", ROW.cold, stdio, [0.5, indexed]),
    against("Restart to first search over stdio, ms", ROW.restart, stdio, [1, indexed]),
    against("Restart to first search, the facade, ms", ROW.restart, facade, 500),
    against("Peak memory over stdio, MB", ROW.memory, stdio, [1, peers]),
    against("`append_note` over stdio, ms", "append_note", stdio, [1, overHttp]),
    against("`append_note` through OAuth and HTTP, ms", "append_note", http, [1, overHttp]),
    against("An outside edit becomes searchable over stdio, ms", ROW.edit, stdio, 300),
    against("An outside edit becomes searchable, the facade, ms", ROW.edit, facade, 300),
    against("`/health` while indexing, slowest, ms", ROW.health, facade, 50, 1),
    against("`/token` while indexing, slowest, ms", ROW.token, facade, 50, 1),
    against("Idle CPU, the facade, % of a core", ROW.idle, facade, 1),
    against("Backlinks over stdio, ms", "links backlinks", stdio, 1),
    against(`The slowest report (${slowestReport}) over stdio, ms`, `vault_report ${slowestReport}`, stdio, 50),
    against("Renaming a note with 1,000 inbound links over stdio, ms", RENAME, stdio, 2000),
    against("Dataview by folder over stdio, ms", "dataview_query by folder", stdio, 20),
    against("Dataview by the commonest tag over stdio, ms", "dataview_query by tag", stdio, 20),
    against("Dataview over every note over stdio, ms", "dataview_query over every note", stdio, 150),
    throughput(),
    against(ROW.growth, ROW.growth, facade, 1.1),
  ].flat();
}
