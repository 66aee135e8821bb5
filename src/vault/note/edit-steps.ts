import { VaultError } from "../errors.js";

const TIME_LIMIT_MS = 3000;

/** Gives a check to call between passes over a note. It throws once they have held the thread too long. */
export function timeLimit(message: string): () => void {
  const deadline = performance.now() + TIME_LIMIT_MS;
  return () => {
    if (performance.now() >= deadline) throw new VaultError("too_large", message);
  };
}

/** Takes a call's steps in order and in bounded time. A refusal says which step failed. */
export function takeSteps<Step, Result>(
  steps: Step[],
  noun: "Edit" | "Operation",
  take: (step: Step, index: number, checkTime: () => void) => Result,
): Result[] {
  const checkTime = timeLimit(
    `The ${noun.toLowerCase()}s take too long on this note. Send fewer or narrower ones at a time.`,
  );
  return steps.map((step, index) => {
    try {
      checkTime();
      return take(step, index, checkTime);
    } catch (error) {
      if (!(error instanceof VaultError)) throw error;
      const failed = `${noun} ${index + 1} of ${steps.length} failed, so nothing was changed.`;
      const seesLines = noun === "Edit" && index > 0;
      const order = seesLines ? " Each edit sees the text, and the line numbers, that the earlier ones left." : "";
      throw new VaultError(error.code, `${failed} ${error.message}${order}`, { cause: error });
    }
  });
}

/** Refuses a step that has an argument which its kind does not take, or lacks one that it needs. */
export function checkStep(step: object, kind: string, needs: string[], takes: string[]): void {
  const given = Object.entries(step).flatMap(([key, value]) => (value === undefined || key === "op" ? [] : key));
  const missing = needs.find((key) => !given.includes(key));
  if (missing) throw new VaultError("invalid_input", `${kind} needs ${missing}.`);
  const known = [...new Set([...needs, ...takes])];
  const stray = given.find((key) => !known.includes(key));
  if (stray) throw new VaultError("invalid_input", `${kind} does not take ${stray}. It takes ${known.join(", ")}.`);
}
