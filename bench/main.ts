import { cpSync, mkdirSync, mkdtempSync, rmSync } from "node:fs";
import { cpus, tmpdir } from "node:os";
import { join } from "node:path";
import { parseArgs } from "node:util";
import { type Call, type Envelope, freePort, startFacade } from "./facade.js";
import { generateVault, listNotes, sampleQueries } from "./vault.js";

const ROUNDS = 200;

const options = { vault: { type: "string" }, notes: { type: "string", default: "6500" } } as const;
const { values } = parseArgs({ options });
const scratch = mkdtempSync(join(tmpdir(), "vaultgate-bench-"));
const [vault, stateDir] = [join(scratch, "vault"), join(scratch, "state")];
mkdirSync(stateDir);
if (values.vault) cpSync(values.vault, vault, { recursive: true, dereference: true });
else generateVault(vault, Number(values.notes));
const notes = listNotes(vault);
const queries = sampleQueries(vault, notes, 2 * ROUNDS);

/** Each action's arguments for call `n`, which no other call repeats. */
function workloads(name: string, created: Map<string, Envelope[]>): Record<string, (n: number) => object> {
  const answer = (action: string, n: number) => created.get(action)?.[n % ROUNDS]?.data;
  return {
    search: (n) => ({ query: queries[n] }),
    fetch: (n) => ({ id: notes[(n * 7919) % notes.length] }),
    latest_note: () => ({}),
    task_query: (n) => (n % 2 ? { dateRange: "upcoming" } : {}),
    create_note: (n) => ({ filePath: `Bench/${name} ${n}`, content: `${queries[n]}\n` }),
    overwrite_note: (n) => ({
      filePath: `Bench/${name} ${n}`,
      content: "New\n",
      revision: answer("create_note", n)?.revision,
    }),
    append_note: (n) => ({ filePath: `Bench/${name} log`, content: `- ${queries[n]}`, createIfMissing: true }),
    create_task: (n) => ({ filePath: `Bench/${name} ${n}`, text: `Task ${n}`, dueDate: "2031-01-01" }),
    update_task: (n) => ({ taskRef: answer("create_task", n)?.taskRef, status: "completed" }),
    create_daily_note: (n) => ({ date: new Date(Date.UTC(2040, 0, n + 1)).toISOString().slice(0, 10) }),
  };
}

async function timeActions(name: string, call: Call, first: number): Promise<Map<string, string>> {
  const answers = new Map<string, Envelope[]>();
  const figures = new Map<string, string>();
  for (const [action, inputFor] of Object.entries(workloads(name, answers))) {
    const [times, envelopes]: [number[], Envelope[]] = [[], []];
    for (let n = first; n < first + ROUNDS; n++) {
      const input = inputFor(n);
      const started = performance.now();
      const envelope = await call(action, input);
      times.push(performance.now() - started);
      if (!envelope.success) throw new Error(`${action} failed: ${JSON.stringify(envelope)}`);
      envelopes.push(envelope);
    }
    answers.set(action, envelopes);
    times.sort((a, b) => a - b);
    figures.set(action, [0.5, 0.95].map((share) => times[Math.floor(share * ROUNDS)]?.toFixed(1)).join(" / "));
  }
  return figures;
}

const port = await freePort();
let token: string | undefined;

/** Times a start up to the first search result, then hands the running facade to `use`. */
async function withFacade(label: string, use: (facade: Awaited<ReturnType<typeof startFacade>>) => Promise<void>) {
  const started = performance.now();
  const facade = await startFacade(vault, stateDir, port);
  try {
    token ??= facade.login();
    const { POST } = facade.callers(token);
    while ("partial" in (await POST("search", { query: queries[0] })).data);
    console.log(`${label}: ${((performance.now() - started) / 1000).toFixed(2)} s`);
    await use(facade);
  } finally {
    await facade.stop();
  }
}

try {
  console.log(`${notes.length} notes; Node ${process.version}; ${cpus().length} × ${cpus()[0]?.model}`);
  await withFacade("Start to first search, no index", async (facade) => {
    const callers = facade.callers(token as string);
    const [post, mcp] = [await timeActions("POST", callers.POST, 0), await timeActions("MCP", callers.MCP, ROUNDS)];
    console.log("\n| Median / p95, ms | POST | MCP |\n| --- | --: | --: |");
    for (const [action, figure] of post) console.log(`| \`${action}\` | ${figure} | ${mcp.get(action)} |`);
    console.log(`\nPeak memory: ${facade.peakMemory()}`);
  });
  await withFacade("Restart to first search", async () => {});
} finally {
  rmSync(scratch, { recursive: true, force: true });
}
