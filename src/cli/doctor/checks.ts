import { errorMessage } from "../../base/errors.js";
import type { Problem } from "../problem.js";

export interface Finding {
  /** What was seen. */
  detail?: string;
  failures?: Problem[];
  warnings?: Problem[];
  /** The check does not apply to this set-up. */
  isSkipped?: boolean;
}

export interface Check {
  name: string;
  status: "ok" | "warning" | "failed" | "skipped";
  detail?: string;
  problems: Problem[];
}

/** Ends a check at once. */
export class Failure extends Error {
  readonly fix: string;

  constructor(cause: string, fix: string) {
    super(cause);
    this.fix = fix;
  }
}

export function problemOf(error: unknown): Problem {
  return { cause: errorMessage(error), fix: error instanceof Failure ? error.fix : undefined };
}

export type RunCheck = ReturnType<typeof checkRunner>;

/** A check is skipped if what it `needs` is missing, and gives undefined if it was skipped or threw. */
export function checkRunner(onCheck: (check: Check) => void, interruption: AbortSignal) {
  return async function check<Needs, Result extends Finding>(
    name: string,
    needs: Needs | undefined | false,
    examine: (given: Needs) => Result | Promise<Result>,
  ): Promise<Result | undefined> {
    if (!needs || interruption.aborted) return void onCheck({ name, status: "skipped", problems: [] });
    try {
      const result = await examine(needs);
      onCheck(checkOf(name, result));
      return result;
    } catch (error) {
      onCheck(checkOf(name, interruption.aborted ? { isSkipped: true } : { failures: [problemOf(error)] }));
      return undefined;
    }
  };
}

export function checkOf(name: string, { detail, failures = [], warnings = [], isSkipped }: Finding): Check {
  const problems = [...failures, ...warnings];
  if (failures.length > 0) return { name, status: "failed", problems };
  return { name, status: warnings.length > 0 ? "warning" : isSkipped ? "skipped" : "ok", detail, problems };
}
