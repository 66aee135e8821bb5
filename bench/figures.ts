import { errorMessage } from "../src/base/errors.js";

/** Calls that come before the timed ones, while client and server are still compiling their code. */
export const WARM_UP = 10;

export const COLUMN = { post: "POST", http: "MCP, HTTP", stdio: "MCP, stdio", facade: "Facade" } as const;

export const ROW = {
  answered: "Searches with a hit, %",
  cold: "First search with no index, ms",
  restart: "Restart to first search, ms",
  catchUp: "Restart to finding an edit made meanwhile, ms",
  edit: "An outside edit becomes searchable, ms",
  health: "`/health` while indexing, ms",
  token: "`/token` while indexing, ms",
  memory: "Peak memory, MB",
  toolsetMemory: "Peak memory with every toolset in use, MB",
  idle: "Idle CPU, % of a core",
  rate: "`fetch` at 32 connections, calls a second",
  bareRate: "A bare Fastify route, calls a second",
  growth: "Memory under load, last third over middle third",
} as const;

export function quantile(samples: number[], share: number): number {
  return samples.toSorted((a, b) => a - b)[Math.max(0, Math.ceil(share * samples.length) - 1)] ?? Number.NaN;
}

/** What has been measured, by row and column, and what the report has to say beside it. */
export class Figures {
  readonly rows = new Map<string, Map<string, number[] | "failed">>();
  readonly remarks: string[] = [];
  readonly failedColumns = new Set<string>();

  set(row: string, column: string, cell: number[] | "failed"): void {
    if (cell.length > 0) this.rows.set(row, (this.rows.get(row) ?? new Map()).set(column, cell));
  }

  get(row: string, column: string, share = 0.5): number | undefined {
    const cell = this.rows.get(row)?.get(column);
    return Array.isArray(cell) ? quantile(cell, share) : undefined;
  }

  /** A failure becomes the cell, and the run goes on. */
  async measure(row: string, column: string, take: () => Promise<number[]>): Promise<void> {
    console.error(`${column}: ${row}`);
    try {
      this.set(row, column, await take());
    } catch (error) {
      this.set(row, column, "failed");
      this.failedColumns.add(column);
      this.remarks.push(`${column} failed at "${row}": ${errorMessage(error).replace(/\s+/g, " ").slice(0, 400)}`);
    }
  }
}

/** Up to `rounds` samples, and fewer (but at least one) if they take longer than the budget. */
export async function repeat(rounds: number, sample: (n: number) => Promise<number>, budgetSeconds = 600) {
  const samples: number[] = [];
  const ends = performance.now() + budgetSeconds * 1000;
  while (samples.length < rounds && performance.now() < ends) samples.push(await sample(samples.length));
  return samples;
}

/** As `repeat`, after a warm-up. A server too slow to get well past that keeps all its samples. */
export async function repeatWarm(rounds: number, sample: (n: number) => Promise<number>, budgetSeconds?: number) {
  const samples = await repeat(WARM_UP + rounds, sample, budgetSeconds);
  return samples.length >= WARM_UP + Math.min(WARM_UP, rounds) ? samples.slice(WARM_UP) : samples;
}

export async function timed<T>(work: () => Promise<T>): Promise<[ms: number, result: T]> {
  const started = performance.now();
  const result = await work();
  return [performance.now() - started, result];
}
