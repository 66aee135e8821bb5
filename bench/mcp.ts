import { closeSync, openSync } from "node:fs";
import { type CallToolResult, Client, StreamableHTTPClientTransport } from "@modelcontextprotocol/client";
import { StdioClientTransport } from "@modelcontextprotocol/client/stdio";
import { type Launch, logOf, running, spawnOptions, start, withOutput } from "./processes.js";

const INFO = { name: "vaultgate-bench", version: "1" };

/** A server in its own process, reached by the official client, as Vaultgate and every peer is. */
export interface McpServer {
  pid: number;
  call(tool: string, input: object): Promise<CallToolResult>;
  stop(): Promise<void>;
}

function callerOf(client: Client, timeout: number): McpServer["call"] {
  return async (name, input) => {
    const result = await client.callTool({ name, arguments: { ...input } }, { timeout });
    if (result.isError) throw new Error(JSON.stringify(result.content));
    return result;
  };
}

export async function overStdio(launch: Launch): Promise<McpServer> {
  const { command, args, timeoutMs } = launch;
  const stderr = openSync(logOf(launch.state), "a");
  const transport = new StdioClientTransport({ command, args, ...spawnOptions(launch), stderr });
  const client = new Client(INFO);
  running.add(transport);
  const stop = () => transport.close().finally(() => running.delete(transport));
  try {
    await client.connect(transport, { timeout: timeoutMs });
    return { pid: transport.pid as number, call: callerOf(client, timeoutMs), stop };
  } catch (error) {
    await stop();
    throw withOutput(error, launch);
  } finally {
    closeSync(stderr);
  }
}

/** `headersFor` runs once the server listens, so it may sign in. The newest protocol that the server has is used. */
export async function overHttp(launch: Launch, url: URL, headersFor: () => Promise<Record<string, string>>) {
  const server = start(launch);
  const client = new Client(INFO, { versionNegotiation: { mode: "auto" } });
  const stop = () => client.close().finally(server.stop);
  try {
    await server.listening(Number(url.port));
    const transport = new StreamableHTTPClientTransport(url, { requestInit: { headers: await headersFor() } });
    await client.connect(transport, { timeout: launch.timeoutMs });
    return { pid: server.pid as number, call: callerOf(client, launch.timeoutMs), stop } satisfies McpServer;
  } catch (error) {
    await stop();
    throw error;
  }
}
