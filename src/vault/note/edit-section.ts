import { VaultError } from "../errors.js";
import { applySplices, withoutOuterBlanks } from "./edit-splice.js";
import type { Span } from "./inline.js";
import { lineAt, lineEnd, lineStart } from "./lines.js";
import { type Element, type Heading, type ParsedNote, parseNote } from "./parse.js";
import { fold } from "./sections.js";

/** Everything under the heading, subsections included. */
export function sectionBody(note: ParsedNote, heading: Heading): Span {
  return { start: lineStart(note, titleOf(note, heading).lastLine + 1), end: heading.end };
}

/** Keeps the heading, and the blank lines after it and before the next. */
export function replaceSection(note: ParsedNote, heading: Heading, replacement: string): string {
  const title = titleOf(note, heading);
  const nextLine = heading.end < note.text.length ? lineAt(note, heading.end) : note.lineStarts.length;
  const body = note.elements.filter(({ line }) => line > title.lastLine && line < nextLine);
  const firstSubheading = note.headings.find(({ line }) => line === body[0]?.line);
  const content = withoutRepeatedTitle(withoutOuterBlanks(replacement), heading, firstSubheading);
  if (heading.end < note.text.length) checkClosed(content);

  const titleEnd = lineEnd(note, title.lastLine);
  // The text above an underlined heading is one element with it.
  const end = lineEnd(note, Math.min((body.at(-1) ?? title).lastLine, nextLine - 1));
  if (body[0] && content !== "")
    return applySplices(note.text, [{ start: lineStart(note, body[0].line), end, content }]);
  return applySplices(note.text, [{ start: titleEnd, end, content: content && `\n${content}` }]);
}

/** Parses text that is not at the top of a note, where `---` would open frontmatter. Its first line is line 1. */
export function parseFragment(content: string): ParsedNote {
  return parseNote(`\n${content}`);
}

export function checkClosed(content: string): void {
  if (!parseFragment(content).endsUnclosed) return;
  throw new VaultError(
    "invalid_input",
    "replace leaves a code fence, formula or comment open, which would swallow the text after it. Close it.",
  );
}

function titleOf(note: ParsedNote, heading: Heading): Element {
  return note.elements.find(({ lastLine }) => lastLine >= heading.line) as Element;
}

/** Models often send a section back whole, as they fetched it. */
function withoutRepeatedTitle(content: string, heading: Heading, firstSubheading: Heading | undefined): string {
  const fragment = parseFragment(content);
  const [first] = fragment.headings;
  if (first?.line !== 1 || fold(first.text) !== fold(heading.text)) return content;
  if (first.level === firstSubheading?.level && first.text === firstSubheading.text) return content;
  return withoutOuterBlanks(fragment.text.slice(sectionBody(fragment, first).start));
}
