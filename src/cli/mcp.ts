import { parseArgs } from "node:util";
import { offersOf } from "../actions/catalog.js";
import { obsidianUrl } from "../actions/note-urls.js";
import { READ, SCOPES } from "../base/scopes.js";
import { openServedCore } from "./core.js";
import { createLogger, stopSignal } from "./process.js";
import { indexProgress } from "./progress.js";
import type { Settings } from "./settings/schema.js";
import type { Variables } from "./settings/sources.js";
import { checkReachable, requireVaults } from "./settings/vaults.js";

/** Serves the program that started this one, until it hangs up. It runs as the owner, so it needs no sign-in. */
export async function run(args: string[], settings: Settings, variables: Variables): Promise<void> {
  parseArgs({ args });
  const named = requireVaults(settings, variables);
  named.forEach(checkReachable);
  const [log, signal] = [createLogger(settings), stopSignal()];
  const core = await openServedCore(settings, named, { log, onIndexProgress: indexProgress(log) });
  // These load while the index threads start.
  const { actionPipeline } = await import("../actions/pipeline/pipeline.js");
  const { serveOverStdio } = await import("../mcp/stdio.js");
  const scopes = settings.VAULTGATE_READ_ONLY ? ([READ] as const) : SCOPES;
  const pipeline = actionPipeline({
    ...core,
    ...(await offersOf(settings.VAULTGATE_TOOLSETS)),
    scopes,
    scopeSetting: "VAULTGATE_READ_ONLY",
    noteUrl: obsidianUrl,
    callsPerMinute: 0,
  });
  const server = serveOverStdio(pipeline, { clientId: "local", grantId: "local", scopes }, log);
  await Promise.race([signal, new Promise((resolve) => process.stdin.once("end", resolve).once("close", resolve))]);
  await server.close();
  await core.vaults.close();
}
