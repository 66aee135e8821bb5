import type { Tool } from "@modelcontextprotocol/server";
import type { Action } from "../actions/action.js";
import { envelopeOutput, jsonSchema } from "../actions/schemas.js";
import { type Caller, DANGEROUS_WRITE, READ, type Scope } from "../base/scopes.js";

/** ChatGPT's research mode relies on these two shapes. The other schemas would only cost tokens. */
const WITH_OUTPUT_SCHEMA = ["search", "fetch"];

/** A tool that the grant lacks is listed so that the client can ask for more, unless it is one that destroys. */
export function isListed(scope: Scope, caller: Caller): boolean {
  return scope !== DANGEROUS_WRITE || caller.scopes.includes(scope);
}

export function toolOf(action: Action, usesOAuth: boolean): Tool {
  const securitySchemes = [{ type: "oauth2", scopes: [action.scope] }];
  return {
    name: action.name,
    title: action.title,
    description: action.description,
    inputSchema: jsonSchema(action.input),
    ...(WITH_OUTPUT_SCHEMA.includes(action.name) && { outputSchema: jsonSchema(envelopeOutput(action)) }),
    annotations: {
      readOnlyHint: action.scope === READ,
      destructiveHint: action.mayDestroy ?? action.scope === DANGEROUS_WRITE,
      ...(action.scope !== READ && { idempotentHint: action.idempotent }),
      openWorldHint: false,
    },
    // ChatGPT reads the top-level field, and some of its clients only _meta.
    ...(usesOAuth && { securitySchemes, _meta: { securitySchemes } }),
  } as Tool;
}
