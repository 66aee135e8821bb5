import { dirname, resolve } from "node:path";
import { errorCode, errorMessage, SetupError } from "../../base/errors.js";
import { VERSION } from "../../base/package.js";
import { ensurePrivateFile } from "../../base/private-files.js";
import { loadSettings } from "../load-settings.js";
import { createLogger, stopSignal } from "../process.js";
import { requireVaults } from "../settings/vaults.js";
import { FAILED, rotatingLog, STARTED, STARTING } from "./log.js";

/** The facade as a service runs it. Nobody is watching, so whatever ends it goes to the log. */
export async function runService({ log: given, folder }: { log: string; folder?: string }): Promise<void> {
  const file = resolve(given);
  const destination = rotatingLog(file);
  // Whatever level the settings ask for, and before they are read.
  const life = createLogger({ MCP_LOG_LEVEL: "info" }, destination);
  function logFailure(error: unknown): void {
    life.error({ reason: errorMessage(error), ...(error instanceof SetupError ? {} : { err: error }) }, FAILED);
  }
  process.on("uncaughtExceptionMonitor", logFailure);

  try {
    life.info({ version: VERSION, node: process.version }, STARTING);
    enter(folder, file);
    const { settings, variables } = loadSettings();
    // This loads only now, so that a native library that fails to load is logged as well.
    const { startFacade } = await import("../facade.js");
    const [log, signal] = [createLogger(settings, destination), stopSignal()];
    const { publicUrl, stop } = await startFacade(settings, requireVaults(settings, variables), log);
    life.info({ publicUrl }, STARTED);
    life.info({ signal: await signal }, "stopping");
    await stop();
  } catch (error) {
    logFailure(error);
    throw error;
  }
}

/** With no folder it goes where there is no `.env`. The home folder may have one that is meant for something else. */
function enter(folder: string | undefined, logFile: string): void {
  if (folder === undefined) ensurePrivateFile(logFile);
  try {
    process.chdir(folder ?? dirname(logFile));
  } catch (error) {
    const advice = "Run vaultgate service install again, in the folder that has .env now.";
    throw new SetupError(`Cannot enter ${folder} (${errorCode(error)}). ${advice}`);
  }
}
