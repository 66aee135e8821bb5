import { randomUUID } from "node:crypto";
import Fastify, {
  type FastifyBaseLogger,
  type FastifyError,
  type FastifyInstance,
  type FastifyReply,
  LogController,
} from "fastify";
import type { Pipeline } from "../actions/pipeline/pipeline.js";
import { sendProblem } from "./problem.js";

const REQUEST_TIMEOUT_MS = 120_000;

/** What both servers start from: logging, headers and errors. `mcpUrl` is where a lost visitor is sent. */
export function baseApp(logger: FastifyBaseLogger, mcpUrl: string): FastifyInstance {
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
    sendProblem(reply, 404, "not_found", `Nothing is here. Connect to ${mcpUrl}.`),
  );
  app.setErrorHandler<FastifyError>((error, request, reply) => {
    const status = error.statusCode ?? 500;
    if (status < 500) return sendProblem(reply, status, status === 413 ? "too_large" : "invalid_input", error.message);
    request.log.error({ err: error }, "request failed");
    return sendProblem(reply, 503, "unavailable", `The server failed. Its log has more under request ${request.id}.`);
  });
  return app;
}

export function healthRoute(app: FastifyInstance, check: Pipeline["status"]): void {
  app.get("/health", async (_request, reply) => {
    const status = await check();
    return reply.code(status === "degraded" ? 503 : 200).send({ status });
  });
}
