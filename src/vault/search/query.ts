import { VaultError } from "../errors.js";
import { wordsOf } from "./words.js";

export const MAX_QUERY_CHARS = 2000;
const MAX_PARTS = 100;

export type Filter = { negated: boolean } & (
  | { kind: "phrase" | "tag" | "path"; value: string }
  | { kind: "property"; key: string; value: string }
);

export interface SearchQuery {
  /** What stands outside operators. A note needs any one word, unless a phrase is required, when they only rank it. */
  typed: string[];
  /** A note has to pass all of these. */
  filters: Filter[];
}

const PART = /(-?)(?:\[([^[\]:]+):([^[\]]*|\s*\[\[[^[\]]*\]\]\s*)\]|(tag:|path:)?(?:["“„]([^"“”]*)["“”]?|(\S+)))/gi;

/** Any text is a query: what is not one of the operators is words. */
export function parseQuery(text: string): SearchQuery {
  if (text.length > MAX_QUERY_CHARS) {
    throw new VaultError("too_large", `A query has at most ${MAX_QUERY_CHARS} characters.`);
  }
  const typed: string[] = [];
  const filters: Filter[] = [];
  // Looking for half a surrogate pair in a Buffer aborts the process in Node 24.
  const wellFormed = text.toWellFormed().normalize("NFC");
  for (const [, minus, key, propertyValue = "", operator, quoted, bare] of wellFormed.matchAll(PART)) {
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
  // Symbols such as emoji are not in the word index, so they are looked for as they stand.
  if (wordsOf(typed.join(" ")).length === 0)
    filters.push(...typed.splice(0).map((value) => ({ kind: "phrase" as const, value, negated: false })));
  if (typed.length + filters.length === 0) {
    throw new VaultError("invalid_input", "The query is empty. Give some words, or a filter such as tag:project.");
  }
  if (filters.length > MAX_PARTS) {
    throw new VaultError("too_large", `A query has at most ${MAX_PARTS} phrases and filters.`);
  }
  return { typed, filters };
}

function unquote(text: string): string {
  return text.trim().replace(/^"(.*)"$/s, "$1");
}
