import { createContext, Script } from "node:vm";
import { errorCode, errorMessage } from "../../base/errors.js";
import { VaultError } from "../errors.js";

const BATCH_TIMEOUT_MS = 500;

const context = createContext({ work: undefined });
const callWork = new Script("work()");

export function compileRegex(pattern: string, caseSensitive: boolean): RegExp {
  // Models often write Python's inline flag. \p needs the u flag, which forbids harmless escapes such as \-.
  const source = pattern.replace(/^\(\?i\)/, "").normalize("NFC");
  const ignoreCase = !caseSensitive || pattern.startsWith("(?i)");
  try {
    return new RegExp(
      source,
      `m${ignoreCase ? "i" : ""}${/\\[pPu]\{|[\u{10000}-\u{10ffff}]/u.test(source) ? "u" : ""}`,
    );
  } catch (error) {
    throw new VaultError("invalid_input", `${errorMessage(error)}. Use JavaScript's syntax, or leave out useRegex.`);
  }
}

/** Runs matching under a watchdog: a backtracking pattern can take years, and nothing else interrupts it. */
export function withRegexDeadline<T>(work: () => T): T {
  context.work = work;
  try {
    return callWork.runInContext(context, { timeout: BATCH_TIMEOUT_MS });
  } catch (error) {
    if (errorCode(error) !== "ERR_SCRIPT_EXECUTION_TIMEOUT") throw error;
    throw tooSlow();
  } finally {
    context.work = undefined;
  }
}

export function tooSlow(): VaultError {
  const advice = "Avoid nested repeats such as (a+)+ and a leading .*, or narrow it with searchInPath.";
  return new VaultError("invalid_input", `The regular expression takes too long. ${advice}`);
}
