import type { Dispatcher, Pool } from "undici";
import { AppAwayError } from "../errors.js";
import { connectionFault, TimedOutError, unexpectedAnswer, wrongKey } from "./faults.js";
import { checkOwnKey, trustFor } from "./trust.js";

export const DEFAULT_TIMEOUT_MS = 10_000;
/** Obsidian answers on the thread that also draws its window. */
const CONNECTIONS = 6;
/** The most that is held in memory for one answer. */
const MAX_ANSWER_BYTES = 200 * 1024 * 1024;

/** How to reach Obsidian's Local REST API plugin, versions 3 to 5. */
export interface PluginConnection {
  baseUrl: string;
  apiKey: string;
  verifySsl?: boolean;
  /** A file with the plugin's certificate. A vault with a folder needs none. */
  certPath?: string;
  timeoutMs?: number;
}

export interface PluginRequest {
  headers?: Record<string, string>;
  body?: Buffer | string;
  /** How many times the usual time it may take. */
  patience?: number;
  maxBytes?: number;
}

export interface PluginAnswer {
  status: number;
  headers: Dispatcher.ResponseData["headers"];
  /** Absent if it was past `maxBytes`. */
  bytes: Buffer | undefined;
}

export type PluginClient = ReturnType<typeof pluginClient>;

/** Sends each request once, to the one address, and follows no redirect. */
export function pluginClient(connection: PluginConnection, vaultPath?: string) {
  const { baseUrl, apiKey, timeoutMs = DEFAULT_TIMEOUT_MS } = connection;
  const { origin, pathname, protocol } = new URL(baseUrl);
  const isHttps = protocol === "https:";
  let pool: Promise<Pool> | undefined;
  let stalledUntil = 0;

  async function connect(): Promise<Pool> {
    await checkOwnKey(connection, vaultPath);
    const [{ Pool }, trust] = await Promise.all([import("undici"), isHttps ? trustFor(connection, vaultPath) : {}]);
    return new Pool(origin, { connections: CONNECTIONS, connect: { ...trust, timeout: timeoutMs } });
  }

  async function exchange(method: string, path: string, request: PluginRequest): Promise<PluginAnswer> {
    const { headers, body, patience = 1, maxBytes = MAX_ANSWER_BYTES } = request;
    pool ??= connect();
    const answer = await (await pool).request({
      method,
      path: pathname.replace(/\/+$/, "") + path,
      headers: { ...headers, authorization: `Bearer ${apiKey}` },
      body,
      idempotent: false,
      // undici would otherwise drop the connection after each HEAD.
      reset: false,
      headersTimeout: timeoutMs * patience,
      bodyTimeout: timeoutMs * patience,
    });
    return { status: answer.statusCode, headers: answer.headers, bytes: await bodyUpTo(answer.body, maxBytes) };
  }

  /** The answer has any status but 401 and the redirects. */
  async function send(method: string, path: string, request: PluginRequest = {}): Promise<PluginAnswer> {
    if (Date.now() < stalledUntil) throw new AppAwayError(new TimedOutError().message);
    const answer = await exchange(method, path, request).catch((error) => {
      const fault = connectionFault(error, isHttps);
      // One call makes several reads, and should not wait for each of them in turn.
      if (fault instanceof TimedOutError && method === "GET") stalledUntil = Date.now() + timeoutMs / 2;
      // The certificate may have been renewed, so it is read again for the next connection.
      if (!(fault instanceof AppAwayError)) void close();
      throw fault;
    });
    if (answer.status === 401) throw wrongKey();
    if (answer.status >= 300 && answer.status < 400) throw unexpectedAnswer(answer.status);
    return answer;
  }

  async function close(): Promise<void> {
    const closing = pool;
    pool = undefined;
    await closing?.then((open) => open.close()).catch(() => {});
  }

  return { send, close, timeoutMs };
}

async function bodyUpTo(body: AsyncIterable<Buffer>, maxBytes: number): Promise<Buffer | undefined> {
  const chunks: Buffer[] = [];
  let size = 0;
  for await (const chunk of body) {
    size += chunk.length;
    if (size > maxBytes) return undefined;
    chunks.push(chunk);
  }
  return Buffer.concat(chunks);
}

/** `pick` takes what is wanted from the JSON. An answer of another shape makes it throw, or give nothing. */
export function fromJson<Json, Picked>(
  { status, bytes }: PluginAnswer,
  pick: (json: Json) => Picked | undefined,
): Picked {
  try {
    const picked = status === 200 ? pick(JSON.parse(String(bytes))) : undefined;
    if (picked !== undefined) return picked;
  } catch {
    // Refused below, without a word of the answer.
  }
  throw unexpectedAnswer(status);
}

/** Each name is encoded by itself: version 5 takes an encoded slash for part of a name. */
export function encodePath(path: string): string {
  return path.toWellFormed().split("/").map(encodeURIComponent).join("/");
}
