import { errorMessage } from "../../../base/errors.js";
import { VaultError } from "../../errors.js";
import { withRegexDeadline } from "../../search/regex.js";
import type { Run } from "../run.js";
import { Mismatch } from "../values.js";
import { define } from "./define.js";

const MAX_PATTERN_CHARS = 2000;
const MAX_UNWATCHED_STEPS = 1e7;

export const PATTERNS = {
  regextest: define(["string*", "string*"], ([pattern, text], run) => isFound(pattern, "", text, run), false),
  regexmatch: define(
    ["string*", "string*"],
    // As in Dataview, a pattern with an anchor of its own gets no other.
    ([pattern, text], run) => isFound(/^\^|\$$/.test(pattern) ? pattern : `^(?:${pattern})$`, "", text, run),
    false,
  ),
  containsword: define(["string*", "string*"], ([text, word], run) => {
    const hasWordAt = (part: string) => String.raw`(?<![\p{L}\p{N}_])${part}(?![\p{L}\p{N}_])`;
    return isFound(hasWordAt(word.replace(/[\\^$.*+?()[\]{}|/]/g, "\\$&")), "iu", text, run);
  }),
  regexreplace: define(["string*", "string*", "string*"], ([text, pattern, replacement], run) =>
    matching(pattern, "g", text, run, (regex) => {
      const matches = text.match(regex)?.length ?? 0;
      // A `$1` adds at most the text over all matches, unless it can reach outside its own match.
      const reach = /\$['`]/.test(replacement) || /\(\?<?=/.test(pattern) ? matches : 1;
      run.budget.makeText(text.length * (1 + count(/\$/g, replacement) * reach) + matches * replacement.length);
      return text.replace(regex, replacement);
    }),
  ),
  split: define(["string", "string", "number?"], ([text, pattern, limit], run) =>
    matching(pattern, "g", text, run, (regex) => {
      run.budget.makeItems(1 + count(regex, text) * (1 + count(/\(/g, pattern)));
      return text.split(regex, limit).map((part) => part ?? "");
    }),
  ),
};

function count(regex: RegExp, text: string): number {
  return text.match(regex)?.length ?? 0;
}

function isFound(pattern: string, flags: string, text: string, run: Run): boolean {
  return matching(pattern, flags, text, run, (regex) => regex.test(text));
}

/** The watchdog costs more than most matches, so it is left out where the worst case is known to be quick. */
function matching<Result>(pattern: string, flags: string, text: string, run: Run, use: (regex: RegExp) => Result) {
  const regex = compile(pattern, flags);
  run.budget.step(100);
  if (worstCaseSteps(pattern, text.length) < MAX_UNWATCHED_STEPS) return use(regex);
  try {
    return withRegexDeadline(() => use(regex));
  } catch (error) {
    if (!(error instanceof VaultError) || error.code !== "invalid_input") throw error;
    const advice = "Avoid nested repeats such as (a+)+ and a leading .*.";
    throw new VaultError("too_large", `The regular expression ${pattern.slice(0, 100)} takes too long. ${advice}`);
  }
}

function compile(pattern: string, flags: string): RegExp {
  if (pattern.length > MAX_PATTERN_CHARS) throw new Mismatch(`A pattern has over ${MAX_PATTERN_CHARS} characters`);
  try {
    return new RegExp(pattern, flags);
  } catch (error) {
    throw new Mismatch(errorMessage(error));
  }
}

/** Each repeat or back reference can try every length, and each choice two ways. A repeated group has no such bound. */
function worstCaseSteps(pattern: string, length: number): number {
  if (/\)[*+{]/.test(pattern)) return Number.POSITIVE_INFINITY;
  const repeats = count(/[*+]|\{\d|\\[1-9k]/g, pattern);
  return pattern.length * (length + 1) ** (repeats + 1) * 2 ** count(/[?|]/g, pattern);
}
