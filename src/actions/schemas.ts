import { z } from "zod";
import type { Action } from "./action.js";
import { HTTP_STATUS } from "./envelope.js";

export type ObjectSchema = { type: "object"; [keyword: string]: unknown };

export const failureOutput = z.object({
  success: z.boolean(),
  action: z.string(),
  error: z.object({ code: z.enum(Object.keys(HTTP_STATUS)), message: z.string() }),
});

/** JSON Schema 2020-12 without the keywords that cost a model tokens and tell it nothing. */
export function jsonSchema(schema: z.ZodObject): ObjectSchema {
  const { $schema: _, ...published } = z.toJSONSchema(schema, {
    // As input, an object that is not strict may gain keys in a later release without failing validation.
    io: "input",
    override({ jsonSchema: node }) {
      if (node.maximum === Number.MAX_SAFE_INTEGER) delete node.maximum;
      delete node.maxLength;
      delete node.propertyNames;
    },
  });
  return published as ObjectSchema;
}

export function successOutput({ output }: Action): z.ZodObject {
  return z.object({ success: z.boolean(), action: z.string(), vault: z.string(), ...output.shape });
}

/** Fits failures too: some MCP clients check those against the schema, and would hide the real error. */
export function envelopeOutput(action: Action): z.ZodObject {
  const error = z.object({ code: z.string(), message: z.string() });
  return successOutput(action)
    .extend({ error })
    .partial()
    .extend(failureOutput.pick({ success: true, action: true }).shape);
}
