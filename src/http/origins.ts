import cors from "@fastify/cors";
import type { FastifyInstance, FastifyRequest } from "fastify";
import { isLoopbackHost } from "../base/loopback.js";
import { sendProblem } from "./problem.js";

/**
 * Any page may read what is `public`. What is for a `client` refuses pages of other origins, as MCP requires against
 * DNS rebinding. Everything else is for a person in a browser, or the owner, and is not shared with any page.
 */
export type Audience = "public" | "client" | undefined;

export async function guardOrigins(
  app: FastifyInstance,
  allowed: readonly string[],
  audienceOf: (path: string) => Audience,
): Promise<void> {
  const isAllowed = (origin: string) =>
    allowed.includes(origin) ||
    allowed.includes("*") ||
    (URL.canParse(origin) && isLoopbackHost(new URL(origin).hostname));

  // The route's pattern is immune to percent-encoding, but a preflight has only the catch-all pattern.
  const audience = ({ routeOptions, url }: FastifyRequest) =>
    audienceOf(routeOptions.url?.startsWith("/") ? routeOptions.url : url.replace(/\?.*/s, ""));

  app.addHook("onRequest", async (request, reply) => {
    const { origin } = request.headers;
    if (origin === undefined || audience(request) !== "client" || isAllowed(origin)) return;
    const message = "Pages of this origin may not call this server. Its owner can add it to MCP_ALLOWED_ORIGINS.";
    return sendProblem(reply, 403, "forbidden", message);
  });

  await app.register(cors, {
    delegator: async (request: FastifyRequest) => {
      if (audience(request) === "public") return { origin: "*", methods: ["GET"] };
      // With no Origin, OPTIONS is no preflight, and goes on to get its 401.
      return {
        origin: request.headers.origin !== undefined && audience(request) === "client",
        methods: ["GET", "POST", "DELETE"],
        exposedHeaders: ["www-authenticate", "retry-after", "x-request-id"],
        maxAge: 600,
      };
    },
  });
}
