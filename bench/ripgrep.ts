import { ok } from "node:assert/strict";
import { spawnSync } from "node:child_process";
import { repeatWarm, timed } from "./figures.js";
import type { Run } from "./run.js";

const RIPGREP = "ripgrep";

/** Lists the notes with any of a query's words, unranked. Gives its version, for the report. */
export async function timeRipgrep({ figures, options, queries, vault }: Run): Promise<string> {
  const rg = (...args: string[]) =>
    spawnSync("rg", args, { cwd: vault.root, encoding: "utf8", maxBuffer: 2 ** 28, timeout: options.timeout * 1000 });
  const version = rg("--version").stdout?.split("\n")[0];
  if (!version) return "ripgrep is not installed";
  async function sample(n: number): Promise<number> {
    const words = `${queries[n]}`.split(/[ ?]/).flatMap((word) => (word ? ["-e", word] : []));
    const [ms, { status, stderr }] = await timed(async () => rg("--no-config", "-ilF", "-g", "*.md", ...words, "."));
    // 1 means that nothing matched.
    ok(status === 0 || status === 1, stderr);
    return ms;
  }
  await figures.measure("search", RIPGREP, () => repeatWarm(options.rounds, sample, options.budget));
  return version;
}
