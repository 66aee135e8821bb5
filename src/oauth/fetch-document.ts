import { lookup } from "node:dns";
import { isIP, type LookupFunction } from "node:net";
import type { Dispatcher } from "undici";
import { VERSION } from "../base/package.js";
import { isPublicAddress } from "./addresses.js";

const MAX_BYTES = 64 * 1024;
// A token request may need a document and then a key set, and Claude waits ten seconds for its answer.
const TIMEOUT_MS = 4000;

/** Fetches JSON from a URL that a stranger chose, so it must never reach the owner's own network. */
export async function fetchPublicDocument(url: string): Promise<unknown> {
  const { protocol, hostname } = new URL(url);
  if (protocol !== "https:") throw new Error("it is not an HTTPS URL");
  // A socket skips the lookup for an address literal.
  const literal = hostname.replace(/^\[|\]$/g, "");
  if (isIP(literal) && !isPublicAddress(literal)) throw notPublic(hostname);

  const { Agent } = await import("undici");
  const agent = new Agent({ connect: { lookup: lookupPublic, timeout: TIMEOUT_MS } });
  try {
    return await readJson(url, agent);
  } finally {
    await agent.destroy();
  }
}

/** The socket dials the very addresses checked here, so a name cannot change its answer in between. */
const lookupPublic: LookupFunction = (hostname, options, done) => {
  lookup(hostname, { ...options, all: true }, (error, addresses) => {
    if (error) return done(error, []);
    const [first] = addresses;
    if (!first || !addresses.every(({ address }) => isPublicAddress(address))) return done(notPublic(hostname), []);
    return options.all ? done(null, addresses) : done(null, first.address, first.family);
  });
};

function notPublic(hostname: string): Error {
  return new Error(`${hostname} is not a public address`);
}

async function readJson(url: string, dispatcher: Dispatcher): Promise<unknown> {
  const { origin, pathname, search } = new URL(url);
  const { statusCode, body } = await dispatcher.request({
    origin,
    path: pathname + search,
    method: "GET",
    headers: { accept: "application/json", "user-agent": `Vaultgate/${VERSION}` },
    signal: AbortSignal.timeout(TIMEOUT_MS),
  });
  if (statusCode !== 200) throw new Error(`it answered with status ${statusCode}`);
  const chunks: Buffer[] = [];
  let size = 0;
  for await (const chunk of body) {
    size += chunk.length;
    if (size > MAX_BYTES) throw new Error(`it is larger than ${MAX_BYTES} bytes`);
    chunks.push(chunk);
  }
  return JSON.parse(new TextDecoder().decode(Buffer.concat(chunks)));
}
