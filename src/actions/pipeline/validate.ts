import type { z } from "zod";
import { VaultError } from "../../vault/errors.js";
import type { Action } from "../action.js";

const MAX_PROBLEMS = 5;

export type Input = Record<string, unknown> & { vault?: string; dryRun?: boolean; requestId?: string };

export function isRecord(value: unknown): value is Record<string, unknown> {
  return typeof value === "object" && value !== null && !Array.isArray(value);
}

export function validate(action: Action, given: unknown): Input {
  if (!isRecord(given)) throw new VaultError("invalid_input", "The arguments have to be a JSON object.");
  const parsed = action.input.safeParse(withoutNulls(given, 1), { reportInput: true });
  if (parsed.success) return parsed.data;
  const problems = parsed.error.issues.slice(0, MAX_PROBLEMS).map((issue) => describe(action, issue));
  throw new VaultError("invalid_input", problems.join(" "));
}

export function isValid(action: Action, given: unknown): boolean {
  return isRecord(given) && action.input.safeParse(withoutNulls(given, 1)).success;
}

/** Models in strict mode send null for every argument that they do not use, also inside a list of objects. */
function withoutNulls(object: Record<string, unknown>, depth: number): Record<string, unknown> {
  const clean = (item: unknown) => (isRecord(item) ? withoutNulls(item, depth - 1) : item);
  const present = Object.entries(object).filter(([, value]) => value !== null && value !== undefined);
  if (depth === 0) return Object.fromEntries(present);
  return Object.fromEntries(
    present.map(([key, value]) => [key, Array.isArray(value) ? value.map(clean) : clean(value)]),
  );
}

function describe(action: Action, issue: z.core.$ZodIssue): string {
  const name = issue.path.join(".");
  if (issue.code === "unrecognized_keys") {
    const unknown = issue.keys.slice(0, MAX_PROBLEMS).join(", ");
    if (name) return `${name} has unknown keys: ${unknown}.`;
    return `Unknown argument: ${unknown}. ${action.name} takes ${Object.keys(action.input.shape).join(", ")}.`;
  }
  if (issue.code === "invalid_type" && issue.input === undefined) return `${name} is required.`;
  return `${name}: ${issue.message}.`;
}
