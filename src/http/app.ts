import type { FastifyBaseLogger, FastifyInstance } from "fastify";
import { prefixOf, USUAL_PATHS } from "../base/routes.js";
import { actionRoutes } from "./actions.js";
import { ownerRoutes } from "./admin/routes.js";
import { baseApp, healthRoute } from "./base-app.js";
import { descriptionRoutes } from "./descriptions.js";
import type { Facade } from "./facade.js";
import { mcpRoute } from "./mcp.js";
import { discoveryRoutes } from "./oauth/discovery.js";
import { oauthRoutes } from "./oauth/routes.js";
import { openRoute } from "./open.js";
import { type Audience, guardOrigins } from "./origins.js";
import { oauthGate } from "./protected.js";

const HOSTED_ASSISTANTS = ["https://chatgpt.com", "https://chat.openai.com", "https://claude.ai", "https://claude.com"];
const PUBLIC_DOCUMENT = /^\/(\.well-known\/|openapi\.json)/;
const CLIENT_ENDPOINT = /^\/(mcp|token|register|revoke|chatgpt\/actions)(\/|$)/;

/** Builds the facade's HTTP server without listening. */
export async function buildApp(facade: Facade, logger: FastifyBaseLogger): Promise<FastifyInstance> {
  const prefix = prefixOf(facade.publicUrl);
  const app = baseApp(logger, `${facade.publicUrl}/mcp`);
  const origins = [new URL(facade.publicUrl).origin, ...HOSTED_ASSISTANTS, ...facade.allowedOrigins];
  await guardOrigins(app, origins, (path) => audienceOf(path, prefix));

  discoveryRoutes(app, facade.oauth);
  // Some proxies strip the public URL's path and some pass it on.
  for (const mount of new Set(["", prefix])) await app.register(routes, { prefix: mount, facade });
  return app;
}

function audienceOf(path: string, prefix: string): Audience {
  const isA = (kind: RegExp) => kind.test(path) || (path.startsWith(prefix) && kind.test(path.slice(prefix.length)));
  if (isA(CLIENT_ENDPOINT)) return "client";
  return isA(PUBLIC_DOCUMENT) ? "public" : undefined;
}

async function routes(app: FastifyInstance, { facade }: { facade: Facade }): Promise<void> {
  const { pipeline, publicUrl } = facade;
  const gate = oauthGate(facade.oauth);
  healthRoute(app, async () => (facade.oauth.isStoreSound() ? pipeline.status() : "degraded"));
  descriptionRoutes(app, pipeline.offered, { paths: USUAL_PATHS, publicUrl });
  openRoute(app, facade);
  // Each of these has body parsers and hooks of its own.
  await app.register((scope) => oauthRoutes(scope, facade.oauth));
  await app.register((scope) => ownerRoutes(scope, facade));
  await app.register((scope) => actionRoutes(scope, pipeline, gate, USUAL_PATHS.actions));
  await app.register((scope) => mcpRoute(scope, pipeline, gate));
}
