import { VaultError } from "../errors.js";
import { searchTerms, wordsOf } from "./words.js";

const MAX_PARTS = 100;

export type Filter = { negated: boolean } & (
  | { kind: "phrase" | "tag" | "path"; value: string }
  | { kind: "property"; key: string; value: string }
);

export interface SearchQuery {
  /** A note needs any one of these, unless a phrase is required, when they only rank it. */
  terms: string[];
  /** A note has to pass all of these. */
  filters: Filter[];
}

const PART = /(-?)(?:\[([^[\]:]+):([^[\]]*|\s*\[\[[^[\]]*\]\]\s*)\]|(tag:|path:)?(?:["“„]([^"“”]*)["“”]?|(\S+)))/gi;

/** Questions are mostly these, and they say nothing of which note is meant. */
const STOP_WORDS = new Set(
  `a about an and any are as at be been but by can could did do does for from had has have how i if in into is it its
  me my of on or our should so that the their them then there these they this those to was we were what when where
  which who whom why will with would you your`.split(/\s+/),
);

/** Any text is a query: what is not one of the operators is words. */
export function parseQuery(text: string): SearchQuery {
  const typed: string[] = [];
  const filters: Filter[] = [];
  for (const [, minus, key, propertyValue = "", operator, quoted, bare] of text.normalize("NFC").matchAll(PART)) {
    const negated = minus === "-";
    const value = quoted ?? bare ?? "";
    if (key !== undefined) {
      filters.push({ kind: "property", key: unquote(key), value: unquote(propertyValue), negated });
    } else if (operator !== undefined) {
      filters.push({ kind: operator.toLowerCase() === "tag:" ? "tag" : "path", value, negated });
    } else if (/^(tag|path):$/i.test(value) && quoted === undefined) {
      throw new VaultError("invalid_input", `Put a value right after ${value}, as in ${value}projects.`);
    } else if (quoted !== undefined || (negated && /^[\p{L}\p{N}#]/u.test(value))) {
      if (value.trim()) filters.push({ kind: "phrase", value, negated });
    } else {
      typed.push(`${minus}${value}`);
    }
  }
  const terms = chooseTerms(typed);
  // Symbols such as emoji are not in the word index, so they are looked for as they stand.
  if (terms.length === 0) filters.push(...typed.map((value) => ({ kind: "phrase" as const, value, negated: false })));
  if (terms.length + filters.length === 0) {
    throw new VaultError("invalid_input", "The query is empty. Give some words, or a filter such as tag:project.");
  }
  if (filters.length > MAX_PARTS) {
    throw new VaultError("too_large", `A query has at most ${MAX_PARTS} phrases and filters.`);
  }
  return { terms, filters };
}

function chooseTerms(typed: string[]): string[] {
  const terms = [...new Set(typed.filter((part) => wordsOf(part).length > 0).flatMap(searchTerms))];
  const telling = terms.filter((term) => !STOP_WORDS.has(term.toLowerCase()));
  return telling.length > 0 ? telling : terms;
}

function unquote(text: string): string {
  return text.trim().replace(/^"(.*)"$/s, "$1");
}
