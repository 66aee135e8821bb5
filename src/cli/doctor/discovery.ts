import { isDeepStrictEqual } from "node:util";
import * as oauth from "oauth4webapi";
import { prefixOf } from "../../base/routes.js";
import { resourceMetadataUrl } from "../../oauth/discovery.js";
import { counted } from "../../owner/words.js";
import type { Problem } from "../problem.js";
import { Failure, type Finding, problemOf } from "./checks.js";
import { jsonOf, unexpected, type Way } from "./requests.js";

/** How hosted clients first knock. */
const KNOCKS: Record<string, RequestInit> = {
  POST: { method: "POST", headers: { "content-type": "application/json" }, body: "{}" },
  GET: { headers: { accept: "text/event-stream" } },
  "An empty POST to": { method: "POST", headers: { "content-type": "application/octet-stream" } },
};

export async function checkChallenge(way: Way): Promise<Finding> {
  const url = `${way.url}/mcp`;
  for (const [knock, init] of Object.entries(KNOCKS)) {
    const reply = await way.send(url, init);
    const named = /resource_metadata="([^"]*)"/.exec(reply.headers.get("www-authenticate") ?? "")?.[1];
    if (reply.status === 401 && named === resourceMetadataUrl(way.url, "/mcp")) continue;
    if (named) throw new Failure(`${url} leads to another server, which signs in at ${named.slice(0, 200)}.`, way.fix);
    if ((await jsonOf<{ error: { code: string } }>(reply))?.error?.code === "unauthorized") {
      const cause = `${knock} ${url} gets ${reply.status} with no usable challenge, so no sign-in starts.`;
      throw new Failure(cause, "Have the proxy pass on the status 401 and the WWW-Authenticate header as they are.");
    }
    throw unexpected(`${knock} ${url}`, reply, way);
  }
  return { detail: `${url} asks for sign-in` };
}

/** Every place where some client looks: under the public URL, and before its path (RFC 8414 section 3.1). */
function documentPaths(prefix: string): string[] {
  const under = ["oauth-protected-resource/mcp", "openid-configuration", "jwks.json", "obsidian-chatgpt-manifest.json"];
  const before = [
    `oauth-protected-resource${prefix}/mcp`,
    `oauth-protected-resource${prefix}`,
    `oauth-authorization-server${prefix}`,
    `oauth-authorization-server${prefix}/mcp`,
    `openid-configuration${prefix}`,
  ];
  return [
    ...new Set([
      ...under.map((name) => `${prefix}/.well-known/${name}`),
      ...before.map((name) => `/.well-known/${name}`),
    ]),
  ];
}

/** Each has to arrive exactly as the facade sends it: clients compare these strings byte for byte. */
export async function checkDocuments(way: Way, local: Way): Promise<Finding & { server?: oauth.AuthorizationServer }> {
  const { origin } = new URL(way.url);
  const paths = documentPaths(prefixOf(way.url));
  const missing: string[] = [];
  const failures: Problem[] = [];
  let server: oauth.AuthorizationServer | undefined;

  async function compare(path: string): Promise<void> {
    const [reply, ours] = await Promise.all([way.send(origin + path), local.send(local.url + path).then(jsonOf)]);
    if (reply.status === 404) return void missing.push(path);
    const theirs = reply.status === 200 ? await jsonOf(reply.clone()) : undefined;
    if (!theirs) throw unexpected(origin + path, reply, way);
    const altered = Object.keys(ours ?? {}).filter((field) => !isDeepStrictEqual(ours?.[field], theirs[field]));
    if (altered.length > 0) {
      const fix = "Have the proxy pass it on, and not a copy, a cached one or another program's.";
      throw new Failure(`${origin + path} is not what Vaultgate sends: it differs in ${altered.join(", ")}.`, fix);
    }
    if (ours?.issuer) server = await oauth.processDiscoveryResponse(new URL(way.url), reply);
  }

  for (const outcome of await Promise.allSettled(paths.map(compare)))
    if (outcome.status === "rejected") failures.push(problemOf(outcome.reason));
  if (missing.length > 0) {
    const cause = `Clients look for these at ${origin}, and get 404: ${missing.sort().join(", ")}.`;
    failures.push({ cause, fix: `Those paths have to reach Vaultgate unchanged. ${way.fix}` });
  }
  return { server, failures, detail: `${counted(paths.length, "document")}, unchanged` };
}
