import type { FastifyInstance } from "fastify";
import { discoveryDocuments } from "../../oauth/discovery.js";
import type { AuthorizationServer } from "../../oauth/server.js";

/** Call once, on the root app: it covers the public URL's prefix itself. */
export function discoveryRoutes(app: FastifyInstance, oauth: AuthorizationServer): void {
  for (const [path, document] of discoveryDocuments(oauth.settings)) app.get(path, async () => document);
}
