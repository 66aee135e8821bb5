import formbody from "@fastify/formbody";
import type { FastifyError, FastifyInstance, FastifyRequest } from "fastify";
import type { ClientRequest } from "../../oauth/client-authentication.js";
import type { AuthorizationServer } from "../../oauth/server.js";
import { askToWait, bodyParams, requestNetwork } from "../requests.js";
import { authorizeRoutes } from "./authorize.js";
import { BODY_LIMIT, describeFailure } from "./failures.js";

/** `/authorize`, `/token`, `/register` and `/revoke`. Give it a scope of its own, since it adds a body parser. */
export async function oauthRoutes(app: FastifyInstance, oauth: AuthorizationServer): Promise<void> {
  await app.register(formbody);
  await app.register(async (pages) => authorizeRoutes(pages, oauth));
  await app.register(async (endpoints) => clientRoutes(endpoints, oauth));
}

function clientRoutes(app: FastifyInstance, oauth: AuthorizationServer): void {
  app.setErrorHandler<FastifyError>((error, request, reply) => {
    const { status, code, message, waitMs } = describeFailure(error, request);
    if (waitMs) askToWait(reply, waitMs);
    // RFC 6749 section 5.2.
    const isUnauthorized = code === "invalid_client";
    if (isUnauthorized && request.headers.authorization) reply.header("www-authenticate", 'Basic realm="Vaultgate"');
    return reply.code(isUnauthorized ? 401 : status).send({ error: code, error_description: message });
  });

  const options = { bodyLimit: BODY_LIMIT };
  app.post("/register", options, async (request, reply) =>
    reply.code(201).send(oauth.register(request.body, requestNetwork(request))),
  );
  app.post("/token", options, (request) => oauth.token(clientRequest(request)));
  app.post("/revoke", options, async (request, reply) => {
    await oauth.revoke(clientRequest(request));
    return reply.send();
  });
}

function clientRequest(request: FastifyRequest): ClientRequest {
  return {
    params: bodyParams(request),
    authorization: request.headers.authorization,
    network: requestNetwork(request),
  };
}
