import { nameOfHeading } from "../note/sections.js";
import type { SearchedNote } from "./searched-note.js";

const SNIPPET_CHARS = 300;
const CONTEXT_CHARS = 180;
const LEAD_BYTES = 80;

export interface Excerpt {
  snippet: string;
  /** Names the section that holds the snippet, as `fetch` takes it. */
  heading?: string;
}

/** One line of text that starts with the line holding `offset`, or shortly before it if that line is long. */
export function excerptAt({ text, headings }: SearchedNote, wanted: number): Excerpt {
  // Of a note with no body, the frontmatter is all there is to show.
  const offset = wanted < text.length ? wanted : 0;
  const earliest = Math.max(0, offset - LEAD_BYTES);
  const start = earliest + text.subarray(earliest, offset).lastIndexOf(0x0a) + 1;
  // A character has at most three bytes for each of its code units. One that is cut through decodes as U+FFFD.
  const ahead = text.toString("utf8", start, start + 3 * SNIPPET_CHARS + 8).replace(/^\ufffd+/, "");
  const passage = ahead
    .slice(0, SNIPPET_CHARS)
    .replace(/\p{Cs}$/u, "")
    .replace(/\s+/g, " ")
    .trim();
  const isMidLine = start > 0 && text[start - 1] !== 0x0a;
  const snippet = `${isMidLine ? "…" : ""}${passage}${ahead.length > SNIPPET_CHARS ? "…" : ""}`;
  const section = headings.findLast((heading) => heading.start <= offset);
  const heading = section && nameOfHeading(headings, section);
  return heading ? { snippet, heading } : { snippet };
}

/** The line, or if it is long, the part of it around `column`. */
export function contextAround(line: string, column: number): string {
  const start = Math.max(0, Math.min(column - CONTEXT_CHARS / 3, line.length - CONTEXT_CHARS));
  const end = start + CONTEXT_CHARS;
  const part = line.slice(start, end).replace(/^\p{Cs}|\p{Cs}$/gu, "");
  return `${start > 0 ? "…" : ""}${part.trim()}${end < line.length ? "…" : ""}`;
}
