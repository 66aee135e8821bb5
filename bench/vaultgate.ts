import { fileURLToPath } from "node:url";
import { SCOPES } from "../src/base/scopes.js";
import { randomSecret } from "../src/base/secrets.js";
import { signIn, type Tokens } from "../test/support/oauth.js";
import { COLUMN } from "./figures.js";
import { type McpServer, overHttp, overStdio } from "./mcp.js";
import { freePort, type Launch } from "./processes.js";
import type { Run } from "./run.js";

// From bench/build/bench.
const MAIN = fileURLToPath(new URL("../../../dist/cli/main.js", import.meta.url));

export interface Envelope {
  vault: string;
  id?: string;
  text?: string;
  resultPath?: string;
  results?: { id: string }[];
  data: {
    partial?: true;
    truncated?: boolean;
    total?: number;
    revision?: string;
    writeId?: string;
    taskRef?: string;
    tasks?: { dueDate?: string }[];
    items?: { tag?: string }[];
    slides?: unknown[];
    rows?: unknown[];
    entries?: { path: string }[];
  };
}
export type Call = (action: string, input: object) => Promise<Envelope>;

export interface Vaultgate extends Omit<McpServer, "call"> {
  /** Over MCP. */
  call: Call;
  /** The ways to call it, by column. */
  routes: Record<string, Call>;
  facade?: { url: string; tokens: Tokens };
}

/** One of the two servers, with a state folder that lasts from one start to the next. */
export interface Installation {
  column: string;
  launch(...args: string[]): Launch;
  start(settings?: Record<string, string>): Promise<Vaultgate>;
}

function launcher({ vault, options, newState }: Run, settings: Record<string, string>): Installation["launch"] {
  const state = newState();
  const env = { OBSIDIAN_VAULT_PATH: vault.root, VAULTGATE_STATE_DIR: state, ...settings };
  const timeoutMs = options.timeout * 1000;
  return (...args) => ({ command: process.execPath, args: [MAIN, ...args], env, state, timeoutMs });
}

const envelopesOf =
  (server: McpServer): Call =>
  async (action, input) =>
    (await server.call(action, input)).structuredContent as Envelope;

export function installStdio(run: Run): Installation {
  const launch = launcher(run, {});
  async function start(): Promise<Vaultgate> {
    const server = await overStdio(launch("mcp"));
    const call = envelopesOf(server);
    return { ...server, call, routes: { [COLUMN.stdio]: call } };
  }
  return { column: COLUMN.stdio, launch, start };
}

export async function installFacade(run: Run): Promise<Installation> {
  const [port, secret] = [await freePort(), randomSecret()];
  const url = `http://127.0.0.1:${port}`;
  const launch = launcher(run, {
    CHATGPT_FACADE_PORT: `${port}`,
    CHATGPT_FACADE_ADMIN_SECRET: secret,
    CHATGPT_FACADE_SCOPES: SCOPES.join(),
    CHATGPT_FACADE_RATE_LIMIT: "0",
  });
  let tokens: Tokens;
  const bearer = () => ({ authorization: `Bearer ${tokens.access_token}` });

  const post: Call = async (action, input) => {
    const reply = await fetch(`${url}/chatgpt/actions/${action}`, {
      method: "POST",
      headers: { ...bearer(), "content-type": "application/json" },
      body: JSON.stringify(input),
    });
    if (!reply.ok) throw new Error(await reply.text());
    return (await reply.json()) as Envelope;
  };

  async function start(settings = {}): Promise<Vaultgate> {
    const serve = launch("serve");
    const server = await overHttp({ ...serve, env: { ...serve.env, ...settings } }, new URL("/mcp", url), async () => {
      tokens ??= await signIn(url, secret);
      return bearer();
    });
    const call = envelopesOf(server);
    return { ...server, call, routes: { [COLUMN.http]: call, [COLUMN.post]: post }, facade: { url, tokens } };
  }
  return { column: COLUMN.facade, launch, start };
}
