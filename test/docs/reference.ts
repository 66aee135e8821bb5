import type { Action } from "../../src/actions/action.js";
import { jsonSchema } from "../../src/actions/schemas.js";

interface Schema {
  type?: string;
  enum?: unknown[];
  items?: Schema;
  properties?: Record<string, Schema>;
  required?: string[];
  default?: unknown;
  minimum?: number;
  maximum?: number;
  description?: string;
}

const INTRODUCTION = `# Action reference

Generated from the actions' definitions by \`npm run reference\`. [Actions](actions.md) has the rules that they share.
**Bold** arguments are required. Every action also takes \`vault\`, and every write \`dryRun\` and \`requestId\`.
`;
const SHARED = ["vault", "dryRun", "requestId"];

const code = (value: unknown) => `\`${value}\``;
const cell = (text: string) => text.replace(/[|<*[]/g, "\\$&");

function typeOf({ type = "any", items, minimum, maximum, ...schema }: Schema): string {
  if (schema.enum) return schema.enum.map(code).join(", ");
  if (items) return `list of ${typeOf(items)}`;
  return maximum === undefined ? type : `${type}, ${minimum} to ${maximum}`;
}

function argumentRows({ properties = {}, required = [] }: Schema, prefix = ""): string[] {
  return Object.entries(properties).flatMap(([name, schema]) => {
    if (prefix === "" && SHARED.includes(name)) return [];
    const shown = required.includes(name) ? `**${prefix}${name}**` : prefix + name;
    const usual = schema.default === undefined ? "" : `; default ${code(schema.default)}`;
    const row = `| ${shown} | ${typeOf(schema)}${usual} | ${cell(schema.description ?? "")} |`;
    return [row, ...argumentRows(schema.items ?? schema, `${prefix}${name}.`)];
  });
}

function entry({ name, description, scope, otherScope, input, output }: Action): string {
  const rows = argumentRows(jsonSchema(input) as Schema);
  const { data, ...beside } = (jsonSchema(output) as Schema).properties ?? {};
  const gives = [...Object.keys(beside), ...Object.keys(data?.properties ?? {}).map((key) => `data.${key}`)];
  const scopes = [scope, ...(otherScope ? [otherScope] : [])].map(code).join(" or, depending on the call, ");
  return [
    `### ${name}`,
    `${cell(description)} Needs ${scopes}.`,
    ...(rows.length > 0 ? [["| Argument | Type | Notes |", "| --- | --- | --- |", ...rows].join("\n")] : []),
    `Gives ${gives.map(code).join(", ")}.\n`,
  ].join("\n\n");
}

export function referencePage(toolsets: { name: string; actions: Action[] }[]): string {
  return [
    INTRODUCTION,
    ...toolsets.flatMap(({ name, actions }) => [`## Toolset ${code(name)}\n`, ...actions.map(entry)]),
  ].join("\n");
}
