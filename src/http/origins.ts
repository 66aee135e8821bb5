import cors from "@fastify/cors";
import type { FastifyInstance, FastifyRequest } from "fastify";
import { isLoopbackHost } from "../base/loopback.js";
import type { Facade } from "./facade.js";
import { sendProblem } from "./problem.js";

const HOSTED_ASSISTANTS = ["https://chatgpt.com", "https://chat.openai.com", "https://claude.ai", "https://claude.com"];
const PUBLIC_DOCUMENT = /^\/(\.well-known\/|openapi\.json)/;
const CLIENT_ENDPOINT = /^\/(mcp|token|register|revoke|chatgpt\/actions)(\/|$)/;

/**
 * Any page may read the public documents. Client endpoints refuse pages of other origins, as MCP requires against
 * DNS rebinding. Everything else is for a person in a browser, or the owner, and is not shared with any page.
 */
export async function guardOrigins(app: FastifyInstance, facade: Facade, prefix: string): Promise<void> {
  const allowed = new Set([new URL(facade.publicUrl).origin, ...HOSTED_ASSISTANTS, ...facade.allowedOrigins]);
  const isAllowed = (origin: string) =>
    allowed.has(origin) || allowed.has("*") || (URL.canParse(origin) && isLoopbackHost(new URL(origin).hostname));

  function isA(kind: RegExp, { routeOptions, url }: FastifyRequest): boolean {
    // The route's pattern is immune to percent-encoding, but a preflight has only the catch-all pattern.
    const path = routeOptions.url?.startsWith("/") ? routeOptions.url : url.replace(/\?.*/s, "");
    return kind.test(path) || (path.startsWith(prefix) && kind.test(path.slice(prefix.length)));
  }

  app.addHook("onRequest", async (request, reply) => {
    const { origin } = request.headers;
    if (origin === undefined || !isA(CLIENT_ENDPOINT, request) || isAllowed(origin)) return;
    const message = "Pages of this origin may not call this server. Its owner can add it to MCP_ALLOWED_ORIGINS.";
    return sendProblem(reply, 403, "forbidden", message);
  });

  await app.register(cors, {
    delegator: async (request: FastifyRequest) => {
      if (isA(PUBLIC_DOCUMENT, request)) return { origin: "*", methods: ["GET"] };
      // With no Origin, OPTIONS is no preflight, and goes on to get its 401.
      return {
        origin: request.headers.origin !== undefined && isA(CLIENT_ENDPOINT, request),
        methods: ["GET", "POST", "DELETE"],
        exposedHeaders: ["www-authenticate", "retry-after", "x-request-id"],
        maxAge: 600,
      };
    },
  });
}
