import type { IncomingHttpHeaders } from "node:http";
import type { FastifyInstance } from "fastify";
import { isLoopbackHost } from "../../base/loopback.js";
import { hostnameOf, isForwarded } from "../forwarding.js";

/** The Host keeps out a page whose own name has been pointed at this computer (DNS rebinding). */
function isDirectRequest(headers: IncomingHttpHeaders): boolean {
  return isLoopbackHost(hostnameOf(headers)) && !isForwarded(headers);
}

/** Hides the routes of `app` from all but direct requests. The router does it, so they answer just as missing ones. */
export function routeDirectRequestsOnly(app: FastifyInstance): void {
  if (!app.hasConstraintStrategy("way"))
    app.addConstraintStrategy({
      name: "way",
      storage: () => {
        const routes = new Map();
        return { get: (way) => routes.get(way) ?? null, set: (way, route) => void routes.set(way, route) };
      },
      deriveConstraint: ({ headers }) => (isDirectRequest(headers) ? "direct" : "proxied"),
    });
  app.addHook("onRoute", (route) => {
    route.constraints = { way: "direct" };
  });
}

/** Whether a browser sent this for a page that is not ours. One on another port of this computer is not ours either. */
export function isFromOtherPage({ host, origin, "sec-fetch-site": site }: IncomingHttpHeaders): boolean {
  if (origin !== undefined && origin !== `http://${host}`) return true;
  return site !== undefined && site !== "same-origin" && site !== "none";
}
