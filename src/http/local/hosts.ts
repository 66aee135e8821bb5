import type { IncomingHttpHeaders } from "node:http";
import { isIP } from "node:net";
import type { FastifyInstance } from "fastify";
import { isLoopbackHost } from "../../base/loopback.js";
import { hostnameOf, isForwarded } from "../forwarding.js";
import { sendProblem } from "../problem.js";

export interface Hosts {
  /** The address that the server listens on. */
  host: string;
  /** Names under which the owner serves it on purpose, with or without a proxy. */
  allowedHosts: readonly string[];
}

/** Comes before the key is looked at, so that nobody can try keys from where the server is not meant to be reached. */
export function guardHosts(app: FastifyInstance, hosts: Hosts): void {
  app.addHook("onRequest", async ({ headers }, reply) => {
    const refusal = whyRefused(headers, hosts);
    if (refusal) return sendProblem(reply, 403, "forbidden", refusal);
  });
}

function whyRefused(headers: IncomingHttpHeaders, { host, allowedHosts }: Hosts): string | undefined {
  // One key, which often stands in a URL, is all that guards every note here.
  if (headers["tailscale-funnel-request"] !== undefined) {
    return "This is the private server, which does not answer through Funnel. Publish the facade: vaultgate funnel on.";
  }
  const name = hostnameOf(headers);
  if (allowedHosts.includes(name)) return undefined;
  // A page can point its own name at this computer (DNS rebinding), but it cannot own a bare address.
  const isOwn = isLoopbackHost(name) || name === host.toLowerCase() || isIP(name.replace(/^\[(.*)\]$/, "$1")) !== 0;
  if (isOwn && !isForwarded(headers)) return undefined;
  return "This private server answers under that name, or through a proxy, only if MCP_ALLOWED_HOSTS has the name.";
}
