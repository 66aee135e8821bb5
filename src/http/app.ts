import { randomUUID } from "node:crypto";
import Fastify, {
  type FastifyBaseLogger,
  type FastifyError,
  type FastifyInstance,
  type FastifyReply,
  LogController,
} from "fastify";
import { actionRoutes } from "./actions.js";
import { ownerRoutes } from "./admin/routes.js";
import { descriptionRoutes } from "./descriptions.js";
import type { Facade } from "./facade.js";
import { mcpRoute } from "./mcp.js";
import { discoveryRoutes } from "./oauth/discovery.js";
import { oauthRoutes } from "./oauth/routes.js";
import { openRoute } from "./open.js";
import { guardOrigins } from "./origins.js";
import { sendProblem } from "./problem.js";

const REQUEST_TIMEOUT_MS = 120_000;

/** Builds the facade's HTTP server without listening. */
export async function buildApp(facade: Facade, logger: FastifyBaseLogger): Promise<FastifyInstance> {
  const prefix = new URL(facade.publicUrl).pathname.replace(/\/$/, "");
  const app = Fastify({
    loggerInstance: logger,
    // Fastify's own lines hold the URL, whose query may hold a secret and whose path may name a note.
    logController: new LogController({ disableRequestLogging: true }),
    genReqId: () => randomUUID(),
    requestTimeout: REQUEST_TIMEOUT_MS,
    routerOptions: { ignoreTrailingSlash: true },
    frameworkErrors: (_error, _request, reply) =>
      sendProblem(reply as FastifyReply, 400, "invalid_input", "The URL is malformed."),
  });

  app.addHook("onRequest", async (request, reply) => {
    reply.headers({ "x-request-id": request.id, "x-content-type-options": "nosniff", "cache-control": "no-store" });
  });
  app.addHook("onResponse", async ({ method, routeOptions: { url: route }, log }, reply) => {
    const line = { method, route, status: reply.statusCode, ms: Math.round(reply.elapsedTime * 10) / 10 };
    log[route?.endsWith("/health") ? "debug" : "info"](line, "request");
  });
  app.setNotFoundHandler((_request, reply) =>
    sendProblem(reply, 404, "not_found", `Nothing is here. Connect to ${facade.publicUrl}/mcp.`),
  );
  app.setErrorHandler<FastifyError>((error, request, reply) => {
    const status = error.statusCode ?? 500;
    if (status < 500) return sendProblem(reply, status, status === 413 ? "too_large" : "invalid_input", error.message);
    request.log.error({ err: error }, "request failed");
    return sendProblem(reply, 503, "unavailable", `The server failed. Its log has more under request ${request.id}.`);
  });
  await guardOrigins(app, facade, prefix);

  discoveryRoutes(app, facade.oauth);
  // Some proxies strip the public URL's path and some pass it on.
  for (const mount of new Set(["", prefix])) await app.register(routes, { prefix: mount, facade });
  return app;
}

async function routes(app: FastifyInstance, { facade }: { facade: Facade }): Promise<void> {
  app.get("/health", async (_request, reply) => {
    const status = await facade.pipeline.status();
    return reply.code(status === "degraded" ? 503 : 200).send({ status });
  });
  descriptionRoutes(app, facade);
  openRoute(app, facade);
  // Each of these has body parsers and hooks of its own.
  await app.register((scope) => oauthRoutes(scope, facade.oauth));
  await app.register((scope) => ownerRoutes(scope, facade));
  await app.register((scope) => actionRoutes(scope, facade));
  await app.register((scope) => mcpRoute(scope, facade));
}
