import { createInterface } from "node:readline";
import { SetupError } from "../../base/errors.js";
import { visible } from "../../owner/visible.js";
import { VaultError } from "../../vault/errors.js";
import { tell } from "../owner/output.js";

export interface Question<Answer> {
  /** The option that answers it, and what that was given. */
  flag: string;
  given: string[] | undefined;
  /** Shown only if the question is asked. */
  intro?: string[];
  prompt: string;
  /** How to type the answer. */
  hint?: string;
  /** What Enter means, and so also the answer when nobody can be asked. */
  usual: string | undefined;
  /** Takes apart a typed line that may hold several items. */
  split?(line: string): string[];
  /** Throws a `SetupError` or a `VaultError` that says what is wrong with the answer. */
  read(items: string[]): Answer | Promise<Answer>;
}

export type Dialogue = ReturnType<typeof dialogue>;

/** Reports what did not work, and lets setup go on. */
export function fail(problem: string): void {
  console.error(`vaultgate: ${visible(problem)}`);
  process.exitCode = 1;
}

export const isNone = (items: string[]) => items.length === 1 && items[0]?.toLowerCase() === "none";

export function dialogue({ mayAsk }: { mayAsk: boolean }) {
  // The terminal edits the line itself, and Ctrl-C ends the process as it does anywhere.
  const input = mayAsk ? createInterface({ input: process.stdin, terminal: false }) : undefined;
  const lines = input?.[Symbol.asyncIterator]();

  async function ask<Answer>(question: Question<Answer>): Promise<Answer> {
    const { flag, given, intro = [], prompt, hint, usual, split = (line) => [line], read } = question;
    if (given || !lines) {
      const items = given ?? (usual === undefined ? undefined : split(usual));
      if (!items) throw new SetupError([`${prompt} Answer with ${flag}.`, ...intro].join("\n"));
      try {
        return await read(items);
      } catch (error) {
        throw new SetupError(`${flag}: ${refusalIn(error)}`);
      }
    }
    for (const line of ["", ...intro]) tell(line);
    for (;;) {
      process.stdout.write(visible(`${[prompt, hint, usual && `[${usual}]`].filter(Boolean).join(" ")} `));
      const typed = await lines.next();
      if (typed.done) throw new SetupError("Setup was stopped. Nothing was changed.");
      const line = typed.value.trim() || usual;
      try {
        if (line !== undefined) return await read(split(line));
      } catch (error) {
        tell(refusalIn(error));
      }
    }
  }

  function confirm(question: Pick<Question<boolean>, "flag" | "intro" | "prompt">, given?: boolean) {
    if (given !== undefined) return Promise.resolve(given);
    return ask({
      ...question,
      given: undefined,
      usual: "no",
      read([word = ""]) {
        if (/^(y|yes|n|no)$/i.test(word)) return /^y/i.test(word);
        throw new SetupError("Answer yes or no.");
      },
    });
  }

  return { mayAsk, ask, confirm, close: () => input?.close() };
}

function refusalIn(error: unknown): string {
  if (error instanceof SetupError || error instanceof VaultError) return error.message;
  throw error;
}
