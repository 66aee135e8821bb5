import { execFileSync, spawn } from "node:child_process";
import { once } from "node:events";
import { readFileSync } from "node:fs";
import { type AddressInfo, createServer } from "node:net";
import { fileURLToPath } from "node:url";
import { Client } from "undici";

const MAIN = fileURLToPath(new URL("../../dist/cli/main.js", import.meta.url));
const SCOPES = "obsidian:read,obsidian:write,obsidian:dangerous-write";

export interface Envelope {
  success: boolean;
  data: { revision?: string; taskRef?: string };
}
export type Call = (action: string, input: object) => Promise<Envelope>;

export async function freePort(): Promise<number> {
  const server = createServer().listen(0, "127.0.0.1");
  await once(server, "listening");
  const { port } = server.address() as AddressInfo;
  await once(server.close(), "close");
  return port;
}

/** The built facade in its own process, reached as a client reaches it: with a token, over one connection. */
export async function startFacade(vault: string, stateDir: string, port: number) {
  const env = {
    OBSIDIAN_VAULT_PATH: vault,
    VAULTGATE_STATE_DIR: stateDir,
    CHATGPT_FACADE_PORT: `${port}`,
    CHATGPT_FACADE_SCOPES: SCOPES,
    CHATGPT_FACADE_RATE_LIMIT: "0",
  };
  const child = spawn(process.execPath, [MAIN, "serve"], { env, cwd: stateDir, stdio: ["ignore", "pipe", "ignore"] });
  const exited = once(child, "exit");
  await Promise.race([once(child.stdout, "data"), exited]);
  if (child.exitCode !== null) throw new Error("The facade did not start.");
  const connection = new Client(`http://127.0.0.1:${port}`);

  function callers(token: string): Record<"POST" | "MCP", Call> {
    async function post(path: string, body: object, more = {}): Promise<unknown> {
      const headers = { authorization: `Bearer ${token}`, "content-type": "application/json", ...more };
      return (await connection.request({ method: "POST", path, headers, body: JSON.stringify(body) })).body.json();
    }
    return {
      POST: async (action, input) => (await post(`/chatgpt/actions/${action}`, input)) as Envelope,
      async MCP(name, input) {
        const _meta = {
          "io.modelcontextprotocol/protocolVersion": "2026-07-28",
          "io.modelcontextprotocol/clientCapabilities": {},
        };
        const request = { jsonrpc: "2.0", id: 1, method: "tools/call", params: { name, arguments: input, _meta } };
        const headers = { "mcp-protocol-version": "2026-07-28", "mcp-method": "tools/call", "mcp-name": name };
        return ((await post("/mcp", request, headers)) as { result: { structuredContent: Envelope } }).result
          .structuredContent;
      },
    };
  }

  return {
    callers,
    login: () =>
      execFileSync(process.execPath, [MAIN, "login", "--scope", SCOPES], {
        env,
        cwd: stateDir,
        encoding: "utf8",
      }).trim(),
    peakMemory(): string {
      if (process.platform !== "linux") return "measured on Linux only";
      const kilobytes = /VmHWM:\s+(\d+)/.exec(readFileSync(`/proc/${child.pid}/status`, "utf8"))?.[1];
      return `${Math.round(Number(kilobytes) / 1024)} MB`;
    },
    async stop(): Promise<void> {
      await connection.close();
      child.kill();
      await exited;
    },
  };
}
