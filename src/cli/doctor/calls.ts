import { VERSION } from "../../base/package.js";
import { DOCTOR_NAME } from "../../oauth/own-commands.js";
import { counted } from "../../owner/words.js";
import { Failure, type Finding } from "./checks.js";
import { jsonOf, unexpected, type Way } from "./requests.js";

/** ChatGPT and Claude open with the first, and fall back to the second. */
const PROTOCOL = "2026-07-28";
const OLDER_PROTOCOL = "2025-11-25";
const META = { "io.modelcontextprotocol/protocolVersion": PROTOCOL, "io.modelcontextprotocol/clientCapabilities": {} };

interface Envelope {
  data?: { total?: number; partial?: boolean };
  error?: { message: string };
}

/** The SDK's client is not among the installed packages, and would hide the statuses that tell the causes apart. */
async function call<Result>(
  way: Way,
  token: string,
  method: string,
  params: { name?: string; [other: string]: unknown } = {},
) {
  const url = `${way.url}/mcp`;
  const isOlder = method === "initialize";
  const routing = {
    "mcp-protocol-version": PROTOCOL,
    "mcp-method": method,
    ...(params.name && { "mcp-name": params.name }),
  };
  const reply = await way.send(url, {
    method: "POST",
    headers: {
      authorization: `Bearer ${token}`,
      accept: "application/json, text/event-stream",
      "content-type": "application/json",
      ...(!isOlder && routing),
    },
    body: JSON.stringify({ jsonrpc: "2.0", id: 1, method, params: isOlder ? params : { ...params, _meta: META } }),
  });
  const { result, error } = (await jsonOf<{ result: Result; error: { message?: unknown } }>(reply)) ?? {};
  if (result) return result;
  if (reply.status === 401) {
    const cause = `${url} refuses the token that it has just issued, so the token does not arrive.`;
    throw new Failure(cause, "Have the proxy pass the Authorization header on as it is.");
  }
  if (typeof error?.message !== "string") throw unexpected(`${method} at ${url}`, reply, way);
  const fix = "Have the proxy pass the body, and the headers that start with Mcp-, on as they are.";
  throw new Failure(`${method} is refused: ${error.message.slice(0, 300)}`, fix);
}

export async function checkTools(way: Way, token: string): Promise<Finding> {
  await call(way, token, "server/discover");
  const clientInfo = { name: DOCTOR_NAME, version: VERSION };
  await call(way, token, "initialize", { protocolVersion: OLDER_PROTOCOL, capabilities: {}, clientInfo });
  const { tools } = await call<{ tools: unknown[] }>(way, token, "tools/list");
  return { detail: counted(tools.length, "tool") };
}

/** Only the count is shown, so that the report can be passed around. */
export async function checkSearch(way: Way, token: string): Promise<Finding> {
  const search = { name: "search", arguments: { query: "notes", limit: 1 } };
  const { data, error } = (await call<{ structuredContent: Envelope }>(way, token, "tools/call", search))
    .structuredContent;
  if (error) throw new Failure(`The search failed: ${error.message}`, "Run vaultgate vaults.");
  const unfinished = { cause: "The first indexing is under way, so searches miss notes.", fix: "Wait for it." };
  return { detail: `"notes" has ${counted(data?.total ?? 0, "result")}`, warnings: data?.partial ? [unfinished] : [] };
}
