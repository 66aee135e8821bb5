import { setTimeout as sleep } from "node:timers/promises";
import { timeActions } from "./actions.js";
import { ROW, repeat, timed } from "./figures.js";
import { editOutside, firstSearch } from "./freshness.js";
import { timeLoad } from "./load.js";
import { timeOwnerCommands } from "./owner-commands.js";
import type { Run } from "./run.js";
import { timeToolsets } from "./toolsets.js";
import { cpuMs, HAS_PROC, watchPeakMemory } from "./usage.js";
import { resetWorkFolder } from "./vault.js";
import type { Installation, Vaultgate } from "./vaultgate.js";
import { probeWhileIndexing } from "./while-indexing.js";

const RESTARTS = 5;
const EDITS = 10;
const IDLE_MS = 5000;

/** One server's life: a first start, the chosen sections, then restarts. */
export async function timeVaultgate(run: Run, installation: Installation): Promise<void> {
  const { figures, options, vault } = run;
  const { column } = installation;
  await resetWorkFolder(vault);
  const peakMemory = watchPeakMemory();
  let server: Vaultgate | undefined;
  await figures.measure(ROW.cold, column, async () => {
    const started = performance.now();
    server = await installation.start();
    const probing = server.facade && probeWhileIndexing(run, server.facade.url, server.facade.tokens);
    await firstSearch(run, server.call);
    const ms = performance.now() - started;
    await probing;
    return [ms];
  });
  const isUp = figures.get(ROW.cold, column) !== undefined;
  if (server && isUp) await timeActions(run, server);
  const peak = peakMemory();
  if (server && isUp) {
    figures.set(ROW.memory, column, peak);
    await timeOtherSections(run, installation, server);
  }
  await server?.stop();
  if (isUp && options.only.includes("start")) await timeRestarts(run, installation);
  if (isUp && options.only.includes("toolsets")) await timeToolsets(run, installation);
}

async function timeOtherSections(run: Run, installation: Installation, { call, pid, facade }: Vaultgate) {
  const { figures, options } = run;
  if (options.only.includes("idle") && HAS_PROC) {
    await figures.measure(ROW.idle, installation.column, async () => {
      await sleep(3000);
      const before = cpuMs(pid);
      await sleep(IDLE_MS);
      return [(100 * (cpuMs(pid) - before)) / IDLE_MS];
    });
  }
  if (options.only.includes("edit")) {
    await figures.measure(ROW.edit, installation.column, () =>
      repeat(EDITS, async (n) => {
        // Edits in quick succession would be noticed as one batch.
        await sleep(300);
        return (await timed(() => editOutside(run, n)(call)))[0];
      }),
    );
  }
  if (facade && options.only.includes("cli")) await timeOwnerCommands(run, installation, call);
  if (facade && options.only.includes("load"))
    await timeLoad(run, installation.launch(), { pid, url: facade.url, token: facade.tokens.access_token });
}

async function timeRestarts(run: Run, { column, start }: Installation): Promise<void> {
  const caughtUp: number[] = [];
  await run.figures.measure(ROW.restart, column, () =>
    repeat(RESTARTS, async (n) => {
      const isFound = editOutside(run, EDITS + n);
      const started = performance.now();
      const server = await start();
      try {
        await firstSearch(run, server.call);
        const ms = performance.now() - started;
        await isFound(server.call);
        caughtUp.push(performance.now() - started);
        return ms;
      } finally {
        await server.stop();
      }
    }),
  );
  run.figures.set(ROW.catchUp, column, caughtUp);
}
