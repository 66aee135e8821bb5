import { readFileSync } from "node:fs";
import { dirname, resolve } from "node:path";
import { z } from "zod";

const program = { command: z.string(), args: z.array(z.string()).default([]) };
const strings = z.record(z.string(), z.string()).default({});
const tool = z.strictObject({ tool: z.string(), arguments: z.record(z.string(), z.json()).default({}) });

/** Explained in README.md. */
const schema = z.strictObject({
  name: z.string(),
  version: z.string(),
  ...program,
  env: strings,
  index: z.strictObject(program).optional(),
  // Only a path, so that no request can leave this computer.
  http: z.strictObject({ path: z.string().startsWith("/"), headers: strings }).optional(),
  scans: z.boolean().default(false),
  repairFrontmatter: z.boolean().default(false),
  tools: z.strictObject({
    search: tool,
    read: tool.optional(),
    latest: tool.optional(),
    tasks: tool.optional(),
    append: tool.optional(),
  }),
});
export type Peer = z.output<typeof schema>;

export function readPeer(file: string): Peer {
  const parsed = schema.safeParse(JSON.parse(readFileSync(file, "utf8")));
  if (!parsed.success) throw new Error(`${file} does not describe a peer:\n${z.prettifyError(parsed.error)}`);
  return fill(parsed.data, { here: dirname(resolve(file)) });
}

/** Replaces each `{name}` that has a value, in every string. */
export function fill<T>(template: T, values: Record<string, string>): T {
  return JSON.parse(JSON.stringify(template), (_, value) =>
    typeof value === "string" ? value.replace(/\{(\w+)\}/g, (whole, name) => values[name] ?? whole) : value,
  );
}
