import { mkdtempSync, readFileSync, rmSync } from "node:fs";
import { loadavg, tmpdir } from "node:os";
import { join } from "node:path";
import { z } from "zod";
import { errorMessage } from "../src/base/errors.js";
import { COLUMN, Figures, WARM_UP } from "./figures.js";
import { type Options, readOptions, USAGE } from "./options.js";
import { readPeer } from "./peer.js";
import { running } from "./processes.js";
import { drawQueries } from "./queries.js";
import { report } from "./report.js";
import { timeRipgrep } from "./ripgrep.js";
import type { Run } from "./run.js";
import { timePeer } from "./time-peer.js";
import { timeVaultgate } from "./time-vaultgate.js";
import { buildVault } from "./vault.js";
import { installFacade, installStdio } from "./vaultgate.js";

/** A folder that goes, with every process still running, however the run ends. */
function scratchFolder(): string {
  const scratch = mkdtempSync(join(tmpdir(), "vaultgate-bench-"));
  for (const signal of ["SIGINT", "SIGTERM"]) process.once(signal, () => process.exit(1));
  process.once("exit", () => {
    for (const { pid } of running) if (pid) process.kill(pid, "SIGKILL");
    rmSync(scratch, { recursive: true, force: true, maxRetries: 3 });
  });
  return scratch;
}

function prepare(options: Options): Run {
  const scratch = scratchFolder();
  console.error("Preparing the vault");
  const vault = buildVault(join(scratch, "vault"), options);
  // One set for MCP and the peers, one for POST, and a last query for the starts.
  const queries = drawQueries(vault, 2 * (WARM_UP + options.rounds) + 1, options.seed);
  return { options, vault, queries, figures: new Figures(), newState: () => mkdtempSync(join(scratch, "state-")) };
}

async function main(args: string[]): Promise<void> {
  const options = readOptions(args);
  if (options.help) return console.log(USAGE);
  const peers = options.peer.map(readPeer);
  const [load = 0] = loadavg();
  const { version } = JSON.parse(readFileSync(new URL("../../../package.json", import.meta.url), "utf8"));
  const versions = [`Vaultgate ${version} on Node ${process.versions.node}`];
  const run = prepare(options);

  if (options.via.includes("stdio")) await timeVaultgate(run, installStdio(run));
  if (options.via.includes("facade")) await timeVaultgate(run, await installFacade(run));
  for (const peer of peers) {
    await timePeer(run, peer);
    versions.push(`${peer.name} ${peer.version}`);
  }
  if (options.only.includes("search")) versions.push(await timeRipgrep(run));

  const quoted = args.map((arg) => (/\s/.test(arg) ? `'${arg}'` : arg));
  const command = args.length > 0 ? `make bench ARGS="${quoted.join(" ")}"` : "make bench";
  console.log(report(run, peers, { command, versions, load }));
  // A peer's failure is a finding. Vaultgate's is a defect.
  if (Object.values(COLUMN).some((column) => run.figures.failedColumns.has(column))) process.exitCode = 1;
}

main(process.argv.slice(2)).catch((error) => {
  console.error(error instanceof z.ZodError ? `${z.prettifyError(error)}\n\n${USAGE}` : errorMessage(error));
  process.exit(1);
});
