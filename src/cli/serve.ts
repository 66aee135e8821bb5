import { parseArgs } from "node:util";
import { isLoopbackHost } from "../base/loopback.js";
import { READ, WRITE } from "../base/scopes.js";
import { NEEDS_ADDRESS } from "../owner/words.js";
import { startFacade } from "./facade.js";
import { consoleUrlOf } from "./owner/console-url.js";
import { createLogger, stopSignal } from "./process.js";
import { localUrlOf } from "./settings/addresses.js";
import { adminSecretSource } from "./settings/admin-secret.js";
import type { Settings } from "./settings/schema.js";
import type { Variables } from "./settings/sources.js";
import { demoVault, type NamedVault, namedVaults, requireVaults } from "./settings/vaults.js";
import { runningSummary } from "./summary.js";

/** Serves until a signal stops it. The summary goes to standard output and the log to standard error. */
export async function run(args: string[], settings: Settings, variables: Variables): Promise<void> {
  const { demo } = parseArgs({ args, options: { demo: { type: "boolean", default: false } } }).values;
  const isDemo = demo && namedVaults(settings, variables).length === 0;
  const vaults = isDemo ? [demoVault(settings.VAULTGATE_STATE_DIR)] : requireVaults(settings, variables);
  // The demo is there to be written to. The allowance ends with it, since the server's scopes cap older grants too.
  const served: Settings =
    isDemo && !variables.CHATGPT_FACADE_SCOPES ? { ...settings, CHATGPT_FACADE_SCOPES: [READ, WRITE] } : settings;

  const [log, signal] = [createLogger(settings), stopSignal()];
  const { publicUrl, stop } = await startFacade(served, vaults, log);
  console.log(summary(served, vaults, publicUrl, isDemo));
  log.info({ signal: await signal }, "stopping");
  await stop();
}

function summary(settings: Settings, vaults: NamedVault[], publicUrl: string, isDemo: boolean): string {
  const isLocal = isLoopbackHost(new URL(publicUrl).hostname);
  return [
    ...runningSummary(settings, vaults, settings.CHATGPT_FACADE_SCOPES, [
      ["Connect to", `${publicUrl}/mcp`],
      ["OpenAPI", `${publicUrl}/openapi.json`],
      ["Health", `${localUrlOf(settings)}/health`],
      ["Console", consoleUrlOf(settings)],
      ["Admin secret", `in ${adminSecretSource(settings)}; vaultgate secret prints it`],
    ]),
    ...(isDemo ? ["No vault is set, so this is a copy of the demo vault. For yours, run vaultgate setup."] : []),
    ...(isLocal ? [NEEDS_ADDRESS] : []),
  ].join("\n");
}
