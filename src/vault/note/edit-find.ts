import { VaultError } from "../errors.js";
import { splitsPair } from "../hunks/hunk.js";
import { LONGEST_NEEDLE } from "../hunks/landmarks.js";
import { compileRegex, tooSlow, withRegexDeadline } from "../search/regex.js";
import { nearestText } from "./edit-nearest.js";
import { checkLength, type Splice } from "./edit-splice.js";
import { viewOf } from "./edit-view.js";
import type { Span } from "./inline.js";
import { lineAt, splitLines, withoutBom } from "./lines.js";

interface Search {
  find: string;
  replace: string | undefined;
  all?: boolean | undefined;
  useRegex?: boolean | undefined;
}

const MOST_MATCHES = 100_000;
const MOST_LISTED = 20;
const GROUP_REFERENCE = /\$(?:&|([1-9]\d?)|<([\p{ID_Continue}$]{1,100})>)/gu;

/** The matches in the first of the `scopes` that has any, each with what is to replace it. */
export function findMatches(text: string, scopes: Span[], search: Search, checkTime: () => void): Splice[] {
  for (const scope of scopes) {
    const view = viewOf(text.slice(scope.start, scope.end));
    const found = (search.useRegex ? regexMatches : literalMatches)(view.text, search, checkTime);
    const matches = found.map(({ start, end, content }) => {
      const [from, to] = [view.storedOffset(start), view.storedOffset(end)];
      if (from === undefined || to === undefined || splitsPair(view.text, start) || splitsPair(view.text, end)) {
        throw new VaultError("invalid_input", "find matches only part of a character. Take in the whole of it.");
      }
      return { start: scope.start + from, end: scope.start + to, content };
    });
    if (matches.length > 1 && !search.all) throw ambiguous(text, matches);
    if (matches.length > MOST_MATCHES) {
      throw new VaultError("too_large", `find matches more than ${MOST_MATCHES} times. Narrow it, or give a heading.`);
    }
    if (matches.length > 0) return matches;
  }
  throw notFound(text, scopes.at(-1) as Span, search);
}

function mostWanted({ all }: Search): number {
  return (all ? MOST_MATCHES : MOST_LISTED) + 1;
}

function literalMatches(text: string, search: Search, checkTime: () => void): Splice[] {
  const wanted = viewOf(withoutBom(search.find)).text;
  const opening = wanted.slice(0, LONGEST_NEEDLE);
  const matches: Splice[] = [];
  for (let start = text.indexOf(opening); start >= 0 && matches.length < mostWanted(search); ) {
    checkTime();
    const end = start + wanted.length;
    const isMatch = text.slice(start, end) === wanted;
    if (isMatch) matches.push({ start, end, content: search.replace ?? "" });
    // Matches that overlap are still two places that may be meant.
    start = text.indexOf(opening, isMatch && search.all ? end : start + 1);
  }
  return matches;
}

function regexMatches(text: string, search: Search): Splice[] {
  const compiled = compileRegex(search.find, true);
  const pattern = new RegExp(compiled, `${compiled.flags}g`);
  const matches: Splice[] = [];
  let length = 0;
  const grow = (by: number) => {
    length += by;
    checkLength(length);
  };
  try {
    withRegexDeadline(() => {
      for (const match of text.matchAll(pattern)) {
        const content = expand(search.replace ?? "", match, grow);
        matches.push({ start: match.index, end: match.index + match[0].length, content });
        if (matches.length >= mostWanted(search)) break;
      }
    });
  } catch (error) {
    if (error instanceof VaultError && error.message !== tooSlow().message) throw error;
    // Out of time or out of stack. The search action's advice names an argument that edits do not have.
    const advice = "Avoid nested repeats such as (a+)+ and a leading .*, or narrow it with a heading.";
    throw new VaultError("invalid_input", `The regular expression takes too long. ${advice}`, { cause: error });
  }
  return matches;
}

/** Only `$&` and references to the pattern's groups are special, so prices and `$$` formulas stay as written. */
function expand(template: string, match: RegExpExecArray, grow: (by: number) => void): string {
  grow(template.replace(GROUP_REFERENCE, "").length);
  return template.replace(GROUP_REFERENCE, (reference, digits?: string, name?: string) => {
    const value = name === undefined ? numberedGroup(match, digits ?? "0") : namedGroup(match, name);
    grow((value ?? reference).length);
    return value ?? reference;
  });
}

/** As in JavaScript, `$10` is group 1 and a zero unless there are ten groups. */
function numberedGroup(match: RegExpExecArray, digits: string): string | undefined {
  if (Number(digits) < match.length) return match[Number(digits)] ?? "";
  const first = Number(digits[0]);
  return first < match.length ? (match[first] ?? "") + digits.slice(1) : undefined;
}

function namedGroup({ groups }: RegExpExecArray, name: string): string {
  if (groups && name in groups) return groups[name] ?? "";
  throw new VaultError("invalid_input", `replace uses $<${name}>, but find has no group (?<${name}>…). Add one.`);
}

function ambiguous(text: string, matches: Span[]): VaultError {
  const note = splitLines(text);
  const lines = [...new Set(matches.slice(0, MOST_LISTED).map(({ start }) => lineAt(note, start) + 1))];
  const count = matches.length > MOST_LISTED ? `more than ${MOST_LISTED}` : matches.length;
  return new VaultError(
    "ambiguous",
    `find matches ${count} times, at line${lines.length > 1 ? "s" : ""} ${lines.join(", ")}. ` +
      "Add some of the text around the one you mean, give its heading, or set all to true.",
  );
}

function notFound(text: string, scope: Span, { find, useRegex }: Search): VaultError {
  const isWholeNote = scope.start <= 1 && scope.end === text.length;
  const missed = `find matches nothing in ${isWholeNote ? "the note" : "that part of the note"}.`;
  if (useRegex)
    return new VaultError("not_found", `${missed} The pattern is case-sensitive unless it starts with (?i).`);
  const nearest = nearestText(text.slice(scope.start, scope.end), viewOf(withoutBom(find)).text);
  if (!nearest) return new VaultError("not_found", `${missed} Fetch the note and copy the text exactly.`);
  const line = lineAt(splitLines(text), scope.start) + nearest.line + 1;
  return new VaultError(
    "not_found",
    `${missed} The nearest text is at line ${line}: ${JSON.stringify(nearest.text)}. Copy it exactly, spaces and case too.`,
  );
}
