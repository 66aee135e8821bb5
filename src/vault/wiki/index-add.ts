import { applySplices, type Splice } from "../note/edit-splice.js";
import { insertText } from "../note/insert.js";
import { isBlank, lineEnd, lineStart, lineText } from "../note/lines.js";
import { nameOfHeading } from "../note/sections.js";
import {
  COUNT,
  compareTitles,
  type Entry,
  entryFor,
  findSection,
  type IndexNote,
  labelFor,
  type Section,
  shownTitle,
} from "./index-entries.js";
import type { Page } from "./page.js";

export interface ReindexOptions {
  /** Also removes the entries of pages that are gone, rewords outdated ones, and sorts. */
  rebuild?: boolean;
  includeCounts?: boolean;
}

/** Ours, and kObsidian's. */
const PLACEHOLDER = /^_(?:None|No (?:sources|concepts|entities)) yet\._\s*$/;

/** Lists pages in a section of the wiki's index, each in its place by title. The section is made if need be. */
export function withEntries(note: IndexNote, name: string, missing: Page[]): string {
  if (missing.length === 0) return note.text;
  const pages = missing.toSorted((a, b) => compareTitles(labelFor(a), labelFor(b)));
  const list = () => pages.map((page) => entryFor(page)).join("\n");
  const section = findSection(note, name);
  if (!section) return insertText(note, `## ${name}\n\n${list()}`, { mode: "append" }).text;
  // Which of the owner's subheadings a page belongs under is not ours to say.
  const subheading = note.headings[note.headings.indexOf(section.heading) + 1];
  const own = section.entries.filter(({ line }) => !subheading || line < subheading.line);
  if (own.length > 0) return applySplices(note.text, amongEntries(note, own, pages));
  const line = placeholderLine(note, section);
  if (line !== undefined && isBlank(lineText(note, line + 1))) {
    return applySplices(note.text, [{ start: lineStart(note, line), end: lineEnd(note, line), content: list() }]);
  }
  return insertText(note, list(), { mode: "append", heading: nameOfHeading(note.headings, section.heading) }).text;
}

function amongEntries(note: IndexNote, entries: Entry[], pages: Page[]): Splice[] {
  const last = entries.at(-1) as Entry;
  let at = 0;
  return pages.map((page) => {
    while (at < entries.length && compareTitles(shownTitle(entries[at] as Entry), labelFor(page)) <= 0) at++;
    const next = entries[at];
    const start = next ? lineStart(note, next.line) : lineEnd(note, last.lastLine);
    return {
      start,
      end: start,
      content: next ? `${entryFor(page, next.bullet)}\n` : `\n${entryFor(page, last.bullet)}`,
    };
  });
}

function placeholderLine(note: IndexNote, { heading }: Section): number | undefined {
  return note.elements.find(({ line, lastLine }) => {
    const isInside = line > heading.line && lineStart(note, line) < heading.end;
    return isInside && line === lastLine && PLACEHOLDER.test(lineText(note, line));
  })?.line;
}

/** Makes a section's count and placeholder agree with its list. Unless told, it adds or removes no count. */
export function withBookkeeping(note: IndexNote, name: string, { includeCounts, rebuild }: ReindexOptions): string {
  const section = findSection(note, name);
  if (!section) return note.text;
  const { heading, entries } = section;
  const splices: Splice[] = [];
  const count = heading.text === name ? "" : (COUNT.exec(heading.text)?.[0] ?? "");
  const end = heading.start + lineText(note, heading.line).lastIndexOf(heading.text) + heading.text.length;
  // A larger number may be the owner's, as in `Reading (2030)`.
  const isOurs = rebuild || Number(count.slice(2, -1)) <= entries.length;
  if (isOurs && (includeCounts || count)) {
    const content = includeCounts === false ? "" : ` (${entries.length})`;
    splices.push({ start: end - count.length, end, content });
  }
  const line = entries.length > 0 ? placeholderLine(note, section) : undefined;
  if (line !== undefined) {
    const first = isBlank(lineText(note, line - 1)) && isBlank(lineText(note, line + 1)) ? line - 1 : line;
    splices.push({ start: lineStart(note, first), end: lineStart(note, line + 1), content: "" });
  }
  return applySplices(note.text, splices);
}
