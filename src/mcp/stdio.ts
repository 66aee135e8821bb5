import { type StdioServerHandle, serveStdio } from "@modelcontextprotocol/server/stdio";
import type { Pipeline } from "../actions/pipeline/pipeline.js";
import type { Log } from "../base/log.js";
import type { Caller } from "../base/scopes.js";
import { mcpServers } from "./server.js";

export function serveOverStdio(pipeline: Pipeline, caller: Caller, log: Log): StdioServerHandle {
  const serverFor = mcpServers(pipeline, { usesOAuth: false });
  // The SDK's messages can quote what the client sent, so only their kind is logged.
  const onerror = ({ name }: Error) => log.warn({ error: name }, "could not handle a message");
  return serveStdio(() => serverFor({ caller, log, isForOneCall: false }), { onerror });
}
