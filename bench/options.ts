import { parseArgs } from "node:util";
import { z } from "zod";

const SECTIONS = ["start", "search", "reads", "writes", "toolsets", "edit", "idle", "cli", "load"] as const;
const SERVERS = ["stdio", "facade"] as const;

export const USAGE = `Usage: make bench ARGS="<options>"

  --vault <folder>     Measure a copy of this vault. Otherwise one is made up.
  --notes <count>      The size of the made-up vault (6500).
  --copies <count>     Put this many copies of it side by side (1).
  --tasks <count>      Add this many tasks (0).
  --peer <file>        Time the server that this JSON file describes too; repeatable. See bench/README.md.
  --only <list>        Some of: ${SECTIONS.join(", ")}.
  --via <list>         Some of: ${SERVERS.join(", ")}.
  --rounds <count>     Timed calls of each action (200).
  --seed <number>      Picks the queries and the notes to read (1).
  --load <seconds>     How long to fetch at 32 connections (10). 600 shows whether memory stays level.
  --budget <seconds>   A peer's row ends early once it has taken this long (10).
  --timeout <seconds>  How long a server may take to start, or to answer (120).`;

const count = (usual: number, max: number, min = 1) => z.coerce.number().int().min(min).max(max).default(usual);
const someOf = <Name extends string>(names: readonly [Name, ...Name[]]) =>
  z
    .string()
    .transform((list) => list.split(","))
    .pipe(z.array(z.enum(names)))
    .default([...names]);

const schema = z.object({
  help: z.boolean().optional(),
  vault: z.string().optional(),
  notes: count(6500, 1_000_000),
  copies: count(1, 100),
  tasks: count(0, 1_000_000, 0),
  peer: z.array(z.string()).default([]),
  only: someOf(SECTIONS),
  via: someOf(SERVERS),
  rounds: count(200, 5000),
  seed: count(1, 1_000_000),
  // The access token lasts an hour.
  load: count(10, 1800),
  budget: count(10, 3600),
  timeout: count(120, 3600),
});
export type Options = z.output<typeof schema>;

export function readOptions(args: string[]): Options {
  const flags = Object.fromEntries(
    Object.keys(schema.shape).map((name) => [
      name,
      { type: name === "help" ? "boolean" : "string", multiple: name === "peer" } as const,
    ]),
  );
  return schema.parse(parseArgs({ args, options: flags }).values);
}
