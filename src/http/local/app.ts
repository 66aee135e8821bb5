import type { FastifyBaseLogger, FastifyInstance } from "fastify";
import type { Pipeline } from "../../actions/pipeline/pipeline.js";
import type { Caller } from "../../base/scopes.js";
import { actionRoutes } from "../actions.js";
import { baseApp, healthRoute } from "../base-app.js";
import { descriptionRoutes, type Paths } from "../descriptions.js";
import { mcpRoute } from "../mcp.js";
import { guardOrigins } from "../origins.js";
import { protectRoutes } from "../protected.js";
import { guardHosts, type Hosts } from "./hosts.js";
import { keyGate } from "./key-gate.js";

export interface LocalServer extends Hosts {
  pipeline: Pipeline;
  caller: Caller;
  key: string;
  allowedOrigins: readonly string[];
  /** Where to mount the POST actions and their manifest, if at all. */
  layer?: Paths;
}

/** Builds the private HTTP server without listening. All but `/health` is behind the key. */
export async function buildLocalApp(local: LocalServer, logger: FastifyBaseLogger): Promise<FastifyInstance> {
  const { pipeline, layer } = local;
  const gate = keyGate(local.key, local.caller);
  const app = baseApp(logger, "/mcp");
  guardHosts(app, local);
  await guardOrigins(app, local.allowedOrigins, () => "client");

  healthRoute(app, pipeline.status);
  await app.register((scope) => mcpRoute(scope, pipeline, gate));
  if (!layer) return app;
  await app.register((scope) => actionRoutes(scope, pipeline, gate, layer.actions));
  await app.register(async (scope) => {
    protectRoutes(scope, gate, "");
    descriptionRoutes(scope, pipeline.offered, { paths: layer });
  });
  return app;
}
