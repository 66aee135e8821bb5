import { cpus, release, totalmem, type } from "node:os";
import { COLUMN, type Figures, quantile, WARM_UP } from "./figures.js";
import type { Peer } from "./peer.js";
import type { Run } from "./run.js";
import { compareWithTargets } from "./targets.js";

export interface Setting {
  command: string;
  versions: string[];
  /** The load average before the run. */
  load: number;
}

/** A p95 of fewer samples is only their maximum. */
const ENOUGH_FOR_P95 = 20;

function number(value: number | undefined): string {
  if (value === undefined) return "";
  return value.toLocaleString("en", { maximumFractionDigits: value < 10 ? 2 : value < 100 ? 1 : 0 });
}

function table(head: string[], rows: string[][]): string[] {
  const rule = head.map((_, place) => (place ? "--:" : "---"));
  return rows.length > 0 ? [[head, rule, ...rows].map((cells) => `| ${cells.join(" | ")} |`).join("\n")] : [];
}

function cell(samples: number[] | "failed" | undefined, rounds: number): string {
  if (!Array.isArray(samples)) return samples ?? "";
  const shares = samples.length >= ENOUGH_FOR_P95 ? [0.5, 0.95] : [0.5];
  const count = samples.length > 1 && samples.length !== rounds ? ` (${samples.length})` : "";
  return shares.map((share) => number(quantile(samples, share))).join(" / ") + count;
}

function figureTable(figures: Figures, rows: string[], rounds: number, corner: string): string[] {
  const found = new Set(rows.flatMap((row) => [...(figures.rows.get(row)?.keys() ?? [])]));
  const columns = [...new Set([...Object.values(COLUMN), ...found])].filter((column) => found.has(column));
  const cells = (row: string) => columns.map((column) => cell(figures.rows.get(row)?.get(column), rounds));
  return table(
    [corner, ...columns],
    rows.map((row) => [row.replace(/^[a-z_]+/, "`$&`"), ...cells(row)]),
  );
}

export function report({ figures, options, queries, vault }: Run, peers: Peer[], setting: Setting): string {
  const rows = [...figures.rows.keys()];
  const isCall = (row: string) => /^[a-z]|^Searches/.test(row);
  const targets = compareWithTargets(figures, peers).map(({ label, measured, target, basis, ratio }) => [
    label,
    number(measured),
    number(target),
    basis,
    ratio === undefined ? "" : `${ratio.toFixed(2)} ${ratio <= 1 ? "met" : "missed"}`,
  ]);
  const facts = [
    `Command: \`${setting.command}\`, which took ${number(Math.round(process.uptime()))} s`,
    `Vault: ${number(vault.notes.length)} ${options.vault ? "" : "made-up "}notes, ${number(options.tasks)} added tasks`,
    `Versions: ${setting.versions.join("; ")}`,
    `Machine: ${cpus().length} × ${cpus()[0]?.model}, ${number(totalmem() / 2 ** 30)} GB, ${type()} ${release()}; load average ${number(setting.load)} at the start`,
    `Queries such as: ${queries
      .slice(0, 6)
      .map((query) => `"${query}"`)
      .join(", ")}`,
  ];
  const failed = peers.map(({ name }) => name).filter((name) => figures.failedColumns.has(name));
  const list = (items: string[]) => (items.length > 0 ? [items.map((item) => `- ${item}`).join("\n")] : []);
  return [
    "# Benchmark",
    ...list(facts),
    "## Targets",
    "A ratio says how many times worse than the target the figure is, so 1 or less meets it.",
    ...table(["", "Vaultgate", "Target", "From", "Ratio"], targets),
    ...(failed.length > 0 ? [`These targets may be too easy, for want of figures from ${failed.join(" and ")}.`] : []),
    "## Figures",
    `Median / p95 of ${options.rounds} calls after ${WARM_UP} to warm up. Any other number of samples is in brackets.`,
    ...figureTable(figures, rows.filter(isCall), options.rounds, "Calls, ms"),
    ...figureTable(
      figures,
      rows.filter((row) => !isCall(row)),
      options.rounds,
      "Servers",
    ),
    ...list(figures.remarks),
  ].join("\n\n");
}
