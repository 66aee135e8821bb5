import { once } from "node:events";
import { createServer, type IncomingMessage, type RequestListener, request, type ServerResponse } from "node:http";
import type { AddressInfo } from "node:net";
import { onTestFinished } from "vitest";

/** Serves on loopback until the test ends, and gives the origin. */
export async function serve(listener: RequestListener): Promise<string> {
  const server = createServer(listener).listen(0, "127.0.0.1");
  onTestFinished(() => {
    server.close();
    server.closeAllConnections();
  });
  await once(server, "listening");
  return `http://127.0.0.1:${(server.address() as AddressInfo).port}`;
}

/** Ways for a proxy to go wrong. */
export interface Tampering {
  /** May change the headers that are passed on. It returns true if it has answered by itself. */
  request?(incoming: IncomingMessage, outgoing: ServerResponse): unknown;
  /** May change the status and headers that are passed back. */
  reply?(reply: IncomingMessage, incoming: IncomingMessage): unknown;
}

/**
 * Stands in for Tailscale Funnel. `mounts` maps a public path to a target URL: the longest match is cut off, and the
 * rest is appended to the target. Host stays public, and the forwarding headers are overwritten.
 */
export function startProxy(mounts: Record<string, string>, tampering: Tampering = {}): Promise<string> {
  const longestFirst = Object.keys(mounts).sort((a, b) => b.length - a.length);
  return serve((incoming, outgoing) => {
    const { pathname, search } = new URL(incoming.url ?? "", "http://127.0.0.1");
    const mount = longestFirst.find((path) => `${pathname}/`.startsWith(`${path}/`));
    if (mount === undefined) return void outgoing.writeHead(404).end();
    const headers = Object.assign(incoming.headers, {
      "x-forwarded-for": "203.0.113.7",
      "x-forwarded-host": incoming.headers.host,
      "x-forwarded-proto": "https",
      "tailscale-funnel-request": "?1",
    });
    if (tampering.request?.(incoming, outgoing) === true) return;
    const target = mounts[mount] + pathname.slice(mount.length) + search;
    const forwarded = request(target, { method: incoming.method, headers, agent: false }, (reply) => {
      tampering.reply?.(reply, incoming);
      reply.pipe(outgoing.writeHead(reply.statusCode ?? 502, reply.headers));
    });
    incoming.pipe(forwarded.on("error", () => outgoing.destroy()));
  });
}
