import type { FastifyInstance } from "fastify";
import { discoveryDocuments } from "../../oauth/discovery.js";
import type { AuthorizationServer } from "../../oauth/server.js";

// The documents are public, and clients that run in a browser ask for them with an MCP-Protocol-Version header.
const HEADERS = {
  "access-control-allow-origin": "*",
  "access-control-allow-headers": "*",
  "cache-control": "no-cache",
};

/** Call once, on the root app: it covers the public URL's prefix itself. */
export function discoveryRoutes(app: FastifyInstance, oauth: AuthorizationServer): void {
  for (const [path, document] of discoveryDocuments(oauth.settings)) {
    app.get(path, (_request, reply) => reply.headers(HEADERS).send(document));
    app.options(path, (_request, reply) => reply.code(204).headers(HEADERS).send());
  }
}
