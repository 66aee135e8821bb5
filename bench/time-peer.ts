import { ok } from "node:assert/strict";
import { basename } from "node:path";
import { randomSecret } from "../src/base/secrets.js";
import { logLine } from "./actions.js";
import { ROW, repeat, repeatWarm, timed } from "./figures.js";
import { type McpServer, overHttp, overStdio } from "./mcp.js";
import { fill, type Peer } from "./peer.js";
import { freePort, start } from "./processes.js";
import type { Run } from "./run.js";
import { HAS_PROC, megabytes, settle } from "./usage.js";
import { LATEST_NOTE, LOG_NOTE, repairFrontmatter, resetWorkFolder } from "./vault.js";

const RESTARTS = 5;

export async function timePeer(run: Run, described: Peer): Promise<void> {
  const { figures, options, queries, vault } = run;
  const [state, port] = [run.newState(), await freePort()];
  const peer = fill(described, { vault: vault.root, state, port: `${port}`, secret: randomSecret() });
  const launch = { ...peer, state, timeoutMs: options.timeout * 1000 };
  const repair = peer.repairFrontmatter ? repairFrontmatter(vault) : undefined;
  if (repair?.count) figures.remarks.push(`${peer.name} ran with the frontmatter of ${repair.count} notes repaired.`);
  await resetWorkFolder(vault);

  let server: McpServer | undefined;
  async function startAndSearch(): Promise<void> {
    const { http, tools } = peer;
    server = await (http
      ? overHttp(launch, new URL(`http://127.0.0.1:${port}${http.path}`), async () => http.headers)
      : overStdio(launch));
    await server.call(tools.search.tool, fill(tools.search.arguments, { query: `${queries.at(-1)}` }));
  }
  async function firstStart(): Promise<void> {
    if (peer.index) await start({ ...launch, ...peer.index }).finished();
    await startAndSearch();
  }
  async function restart(): Promise<number> {
    await server?.stop();
    return (await timed(startAndSearch))[0];
  }

  await figures.measure(ROW.cold, peer.name, async () => [(await timed(firstStart))[0]]);
  const isUp = figures.get(ROW.cold, peer.name) !== undefined;
  if (server && isUp) await timeTools(run, peer, server);
  if (server && isUp && HAS_PROC) figures.set(ROW.memory, peer.name, [megabytes(server.pid, "VmHWM")]);
  if (isUp && options.only.includes("start"))
    await figures.measure(ROW.restart, peer.name, () => repeat(RESTARTS, restart, options.budget));
  await server?.stop();
  repair?.restore();
}

/** Peers answer in formats of their own, so the checks look for text anywhere in the answer. */
async function timeTools({ figures, options, queries, vault }: Run, { name, tools }: Peer, server: McpServer) {
  await settle(server.pid);
  const hits: boolean[] = [];
  type Workload = (n: number) => [values: Record<string, string>, isRight: (answer: string) => unknown];
  const rows: [section: (typeof options.only)[number], row: string, Peer["tools"]["read"], Workload][] = [
    ["search", "search", tools.search, (n) => [{ query: `${queries[n]}` }, (text) => hits.push(text.includes(".md"))]],
    ["reads", "fetch", tools.read, (n) => [{ path: vault.noteFor(n) }, (text) => text.includes(lastWord(n))]],
    ["reads", "latest_note", tools.latest, () => [{}, (text) => text.includes(basename(LATEST_NOTE))]],
    ["reads", "task_query", tools.tasks, () => [{}, (text) => options.tasks === 0 || text.includes(".md")]],
    [
      "writes",
      "append_note",
      tools.append,
      (n) => [{ path: LOG_NOTE, text: logLine(queries, n) }, () => vault.read(LOG_NOTE).includes(logLine(queries, n))],
    ],
  ];
  function lastWord(n: number): string {
    return (
      vault
        .read(vault.noteFor(n))
        .match(/[a-z]{4,}/gi)
        ?.at(-1) ?? ""
    );
  }

  for (const [section, row, mapping, workload] of rows) {
    if (!mapping || !options.only.includes(section)) continue;
    const sample = async (n: number) => {
      const [values, isRight] = workload(n);
      const input = fill(mapping.arguments, values);
      const [ms, answer] = await timed(() => server.call(mapping.tool, input));
      ok(isRight(JSON.stringify(answer)), `a wrong result for ${JSON.stringify(input)}`);
      return ms;
    };
    await figures.measure(row, name, () => repeatWarm(options.rounds, sample, options.budget));
  }
  if (hits.length > 0) figures.set(ROW.answered, name, [(100 * hits.filter(Boolean).length) / hits.length]);
}
