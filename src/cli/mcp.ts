import { fstatSync } from "node:fs";
import { parseArgs } from "node:util";
import { openLocal } from "./local/open.js";
import { createLogger, stopSignal } from "./process.js";
import type { Settings } from "./settings/schema.js";
import type { Variables } from "./settings/sources.js";

export async function run(args: string[], settings: Settings, variables: Variables): Promise<void> {
  const { values } = parseArgs({ args, options: { http: { type: "boolean" } } });
  await (values.http || isSetToHttp(settings) ? overHttp : overStdio)(settings, variables);
}

/** A client that starts us on a pipe wants stdio. The `.env` of whichever project it has open must not open a port. */
function isSetToHttp({ MCP_TRANSPORT_TYPE }: Settings): boolean {
  if (MCP_TRANSPORT_TYPE !== "http") return false;
  const input = fstatSync(process.stdin.fd);
  return Boolean(process.env.MCP_TRANSPORT_TYPE?.trim()) || !(input.isFIFO() || input.isSocket());
}

/** Serves the program that started this one, until it hangs up. It runs as the owner, so it needs no sign-in. */
async function overStdio(settings: Settings, variables: Variables): Promise<void> {
  const [log, signal] = [createLogger(settings), stopSignal()];
  const { pipeline, caller, close } = await openLocal(settings, variables, log, { hasOneClient: true });
  const { serveOverStdio } = await import("../mcp/stdio.js");
  const server = serveOverStdio(pipeline, caller, log);
  await Promise.race([signal, new Promise((resolve) => process.stdin.once("end", resolve).once("close", resolve))]);
  await server.close();
  await close();
}

async function overHttp(settings: Settings, variables: Variables): Promise<void> {
  const [log, signal] = [createLogger(settings), stopSignal()];
  const { startLocalHttp } = await import("./local/http.js");
  const { summary, stop } = await startLocalHttp(settings, variables, log);
  console.log(summary);
  log.info({ signal: await signal }, "stopping");
  await stop();
}
