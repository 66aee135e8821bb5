import type { FastifyInstance } from "fastify";
import type { Action } from "../actions/action.js";
import { failureOutput, jsonSchema, successOutput } from "../actions/schemas.js";
import { VERSION } from "../base/package.js";
import { READ, SCOPE_WORDS } from "../base/scopes.js";
import { ACTIONS_PATH } from "./actions.js";
import type { Facade } from "./facade.js";

const SUMMARY = "Search, read and update an Obsidian vault.";

/** The OpenAPI document and the manifest. They are public, so they say nothing of the vaults. */
export function descriptionRoutes(app: FastifyInstance, { pipeline: { offered }, publicUrl }: Facade): void {
  const serve = (path: string, describe: (actions: Action[], publicUrl: string) => object) => {
    let json: string | undefined;
    app.get(path, (_request, reply) => {
      json ??= JSON.stringify(describe(offered, publicUrl));
      return reply.type("application/json").send(json);
    });
  };
  serve("/openapi.json", openApiDocument);
  serve("/.well-known/obsidian-chatgpt-manifest.json", manifest);
}

function oauthFlow(actions: Action[], publicUrl: string) {
  return {
    authorizationUrl: `${publicUrl}/authorize`,
    tokenUrl: `${publicUrl}/token`,
    scopes: Object.fromEntries(actions.map(({ scope }) => [scope, SCOPE_WORDS[scope].title])),
  };
}

function openApiDocument(actions: Action[], publicUrl: string): object {
  const asJson = (schema: object) => ({ "application/json": { schema } });
  const operation = (action: Action) => ({
    operationId: action.name,
    summary: action.title,
    description: action.description,
    // Without this, ChatGPT asks the user to confirm every POST.
    "x-openai-isConsequential": action.scope !== READ,
    security: [{ oauth: [action.scope] }],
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
    servers: [{ url: publicUrl }],
    paths: Object.fromEntries(actions.map((action) => [`${ACTIONS_PATH}/${action.name}`, { post: operation(action) }])),
    components: {
      schemas: { Failure: jsonSchema(failureOutput) },
      securitySchemes: { oauth: { type: "oauth2", flows: { authorizationCode: oauthFlow(actions, publicUrl) } } },
    },
  };
}

function manifest(actions: Action[], publicUrl: string): object {
  return {
    name: "Vaultgate",
    version: VERSION,
    description: SUMMARY,
    mcpEndpoint: `${publicUrl}/mcp`,
    actionsEndpoint: `${publicUrl}${ACTIONS_PATH}`,
    openapi: `${publicUrl}/openapi.json`,
    auth: { type: "oauth2", ...oauthFlow(actions, publicUrl) },
    actions: actions.map(({ name, description, scope, input }) => ({
      name,
      description,
      scope,
      parameters: jsonSchema(input),
    })),
  };
}
