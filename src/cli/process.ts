import { type DestinationStream, type Logger, pino } from "pino";
import type { Settings } from "./settings/schema.js";

/** JSON lines, by default on standard error, which leaves standard output to results and to the MCP protocol. */
export function createLogger(
  settings: Pick<Settings, "MCP_LOG_LEVEL">,
  to: DestinationStream = process.stderr,
): Logger {
  const options = { level: settings.MCP_LOG_LEVEL, base: null, timestamp: pino.stdTimeFunctions.isoTime };
  return pino({ ...options, formatters: { level: (level) => ({ level }) } }, to);
}

/** Resolves when the process is asked to stop. The same signal again ends it at once. */
export function stopSignal(): Promise<NodeJS.Signals> {
  return new Promise((resolve) => process.once("SIGINT", resolve).once("SIGTERM", resolve));
}
