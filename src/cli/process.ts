import { type Logger, pino } from "pino";
import type { Settings } from "./settings/schema.js";

/** JSON lines on standard error, which leaves standard output to results and to the MCP protocol. */
export function createLogger(settings: Settings): Logger {
  const options = { level: settings.MCP_LOG_LEVEL, base: null, timestamp: pino.stdTimeFunctions.isoTime };
  return pino({ ...options, formatters: { level: (level) => ({ level }) } }, process.stderr);
}

/** Resolves when the process is asked to stop. The same signal again ends it at once. */
export function stopSignal(): Promise<NodeJS.Signals> {
  return new Promise((resolve) => process.once("SIGINT", resolve).once("SIGTERM", resolve));
}
