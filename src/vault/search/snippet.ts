import { findBodyLine } from "../note/frontmatter.js";
import { lineStart, splitLines } from "../note/lines.js";
import { escapeRegex, foldText, isUnspaced, wordsOf } from "./words.js";

const SNIPPET_CHARS = 300;
const LEAD_CHARS = 80;
const MAX_MATCHES = 500;

/** Finds the words of a query in folded text, allowing for the endings that the index's stemmer drops. */
export function termPattern(terms: string[]): RegExp | undefined {
  const patterns = terms.map(foldText).map((term) => {
    const words = wordsOf(term);
    if (words.length === 0) return escapeRegex(term);
    if (isUnspaced(term)) return words.join(".?");
    const phrase = words.join("[^\\p{L}\\p{N}]{1,3}").replace(/(?<=\p{L}{4})(ing|ed|ies|es|s|e|y)$/u, "");
    return `(?<![\\p{L}\\p{N}])${phrase}`;
  });
  return patterns.length > 0 ? new RegExp([...new Set(patterns)].join("|"), "gu") : undefined;
}

/** The passage that holds the most different terms. The body is preferred to the frontmatter. */
export function bestSnippet(stored: string, pattern: RegExp | undefined): string {
  const text = stored.normalize("NFC");
  const lines = splitLines(text);
  const bodyStart = lineStart(lines, findBodyLine(lines));
  const inBody = pattern && bestOffset(text.slice(bodyStart), pattern);
  if (inBody !== undefined) return snippetAt(text, bodyStart + inBody);
  return snippetAt(text, (pattern && bestOffset(text.slice(0, bodyStart), pattern)) ?? bodyStart);
}

function bestOffset(text: string, pattern: RegExp): number | undefined {
  const matches: { term: string; at: number }[] = [];
  // Folding keeps the length of composed text, but for rare letters; a snippet can afford to be a little off.
  for (const match of foldText(text).matchAll(pattern)) {
    if (matches.push({ term: match[0], at: match.index }) === MAX_MATCHES) break;
  }
  let best: { at: number; terms: number } | undefined;
  for (const [first, { at }] of matches.entries()) {
    const near = matches.slice(first, first + 20).filter((match) => match.at < at + SNIPPET_CHARS - LEAD_CHARS);
    const terms = new Set(near.map((match) => match.term)).size;
    if (!best || terms > best.terms) best = { at, terms };
  }
  return best?.at;
}

/** One line of text that starts with the line holding `offset`, or shortly before it if that line is long. */
export function snippetAt(text: string, offset: number): string {
  const startOfLine = offset === 0 ? 0 : text.lastIndexOf("\n", offset - 1) + 1;
  const start = Math.max(startOfLine, offset - LEAD_CHARS);
  const end = start + SNIPPET_CHARS;
  const passage = text
    .slice(start, end)
    .replace(/\p{Cs}/gu, "")
    .replace(/\s+/g, " ")
    .trim();
  return `${start > startOfLine ? "…" : ""}${passage}${end < text.length ? "…" : ""}`;
}
