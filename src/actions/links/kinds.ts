import { z } from "zod";
import { VaultError } from "../../vault/errors.js";
import { pageOutput } from "../paging.js";

const FOR_EVERY_KIND = ["kind", "folder", "limit", "cursor", "vault"];

export const direction = z.enum(["in", "out", "both"]).optional();

/** An item's keys depend on the kind. */
export const itemsOutput = z.object({
  items: z.array(z.record(z.string(), z.unknown())),
  counts: z.record(z.string(), z.number()).optional(),
  hint: z.string().optional(),
  ...pageOutput,
});

/** `own` are the arguments that the kind takes besides those of every kind. */
export function refuseOtherArguments(input: { kind: string }, own: readonly string[]): void {
  const other = Object.keys(input).filter((name) => !own.includes(name) && !FOR_EVERY_KIND.includes(name));
  if (other.length === 0) return;
  const taken = [...own, "folder"].join(", ");
  throw new VaultError("invalid_input", `Leave out ${other.join(", ")}: the kind ${input.kind} takes ${taken}.`);
}
