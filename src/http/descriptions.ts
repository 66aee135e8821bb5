import type { FastifyInstance } from "fastify";
import type { Action } from "../actions/action.js";
import { failureOutput, jsonSchema, successOutput } from "../actions/schemas.js";
import { VERSION } from "../base/package.js";
import { READ, SCOPE_WORDS } from "../base/scopes.js";

const SUMMARY = "Search, read and update an Obsidian vault.";

export interface Paths {
  actions: string;
  manifest: string;
}

interface Site {
  paths: Paths;
  /** The facade's, whose clients use OAuth. The local server has a key instead, and gives relative URLs. */
  publicUrl?: string;
}

/** The OpenAPI document and the manifest. On the facade they are public, so they say nothing of the vaults. */
export function descriptionRoutes(app: FastifyInstance, actions: Action[], site: Site): void {
  const serve = (path: string, describe: (actions: Action[], site: Site) => object) => {
    let json: string | undefined;
    app.get(path, (_request, reply) => {
      json ??= JSON.stringify(describe(actions, site));
      return reply.type("application/json").send(json);
    });
  };
  serve("/openapi.json", openApiDocument);
  serve(site.paths.manifest, manifest);
}

function oauthFlow(actions: Action[], publicUrl: string) {
  return {
    authorizationUrl: `${publicUrl}/authorize`,
    tokenUrl: `${publicUrl}/token`,
    scopes: Object.fromEntries(actions.map(({ scope }) => [scope, SCOPE_WORDS[scope].title])),
  };
}

function openApiDocument(actions: Action[], { paths, publicUrl }: Site): object {
  const asJson = (schema: object) => ({ "application/json": { schema } });
  const operation = (action: Action) => ({
    operationId: action.name,
    summary: action.title,
    description: action.description,
    // Without this, ChatGPT asks the user to confirm every POST.
    "x-openai-isConsequential": action.scope !== READ,
    security: [publicUrl ? { oauth: [action.scope] } : { key: [] }],
    requestBody: { required: true, content: asJson(jsonSchema(action.input)) },
    responses: {
      200: { description: "Done", content: asJson(jsonSchema(successOutput(action))) },
      default: {
        description: "Refused; the message says what to do",
        content: asJson({ $ref: "#/components/schemas/Failure" }),
      },
    },
  });
  return {
    openapi: "3.1.0",
    info: { title: "Vaultgate", version: VERSION, description: SUMMARY },
    servers: [{ url: publicUrl ?? "/" }],
    paths: Object.fromEntries(
      actions.map((action) => [`${paths.actions}/${action.name}`, { post: operation(action) }]),
    ),
    components: {
      schemas: { Failure: jsonSchema(failureOutput) },
      securitySchemes: publicUrl
        ? { oauth: { type: "oauth2", flows: { authorizationCode: oauthFlow(actions, publicUrl) } } }
        : { key: { type: "http", scheme: "bearer" } },
    },
  };
}

function manifest(actions: Action[], { paths, publicUrl = "" }: Site): object {
  return {
    name: "Vaultgate",
    version: VERSION,
    description: SUMMARY,
    mcpEndpoint: `${publicUrl}/mcp`,
    actionsEndpoint: `${publicUrl}${paths.actions}`,
    openapi: `${publicUrl}/openapi.json`,
    auth: publicUrl
      ? { type: "oauth2", ...oauthFlow(actions, publicUrl) }
      : { type: "bearer", queryParameter: "api_key" },
    actions: actions.map(({ name, description, scope, input }) => ({
      name,
      description,
      scope,
      parameters: jsonSchema(input),
    })),
  };
}
