import { withDeadline } from "../../base/deadline.js";
import { errorMessage } from "../../base/errors.js";
import { VaultError } from "../errors.js";

const BATCH_TIMEOUT_MS = 500;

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
  return withDeadline(BATCH_TIMEOUT_MS, work, () => {
    throw tooSlow();
  });
}

export function tooSlow(): VaultError {
  const advice = "Avoid nested repeats such as (a+)+ and a leading .*, or narrow it with searchInPath.";
  return new VaultError("invalid_input", `The regular expression takes too long. ${advice}`);
}
