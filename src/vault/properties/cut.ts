import { applySplices, type Splice } from "../note/edit-splice.js";
import type { Span } from "../note/inline.js";
import { type Lines, lineAt, lineEnd, lineStart, lineText } from "../note/lines.js";

/** What is left of a line that held nothing else: indentation, and the marks of a quote or a list item. */
const HUSK = /^[> \t]*(?:(?:[-*+]|\d{1,9}[.)])[ \t]*)?$/;
const UNDERLINE = /^ {0,3}(?:-+|=+)[ \t]*$/;

/** Takes out each span and one space beside it, and the line too if that was all it held. The spans are in order. */
export function cutSpans(note: Lines, spans: Span[]): string {
  const byLine = new Map<number, Span[]>();
  for (const span of spans) {
    const line = lineAt(note, span.start);
    if (!byLine.get(line)?.push(span)) byLine.set(line, [span]);
  }
  const splices = [...byLine].map(([line, cuts]): Splice => {
    const [start, content] = [lineStart(note, line), without(note, line, cuts)];
    if (HUSK.test(content) && !isNeededBelow(note, line)) return { start, end: lineStart(note, line + 1), content: "" };
    return { start, end: lineEnd(note, line), content };
  });
  return applySplices(note.text, splices);
}

function without(note: Lines, line: number, cuts: Span[]): string {
  const { text } = note;
  const textStart = lineStart(note, line) + lineText(note, line).search(/[^> \t]/);
  let [kept, from] = ["", lineStart(note, line)];
  for (const { start, end } of cuts) {
    const next = text[end] ?? " ";
    const takesSpaceBefore = start > Math.max(from, textStart) && text[start - 1] === " " && /[\s.,;:!?)]/.test(next);
    kept += text.slice(from, takesSpaceBefore ? start - 1 : start);
    // In `#a#b c`, the space is all that keeps the words apart.
    const standsApart = start === from || /[\s>(]/.test(text[start - 1] ?? "");
    from = !takesSpaceBefore && standsApart && text[end] === " " ? end + 1 : end;
  }
  return kept + text.slice(from, lineEnd(note, line));
}

/** The next line may be this one's child, or dashes that would then underline the line above or open frontmatter. */
function isNeededBelow(note: Lines, line: number): boolean {
  const [own, next] = [lineText(note, line), lineText(note, line + 1)];
  const indent = own.slice(0, own.search(/[^> \t]/));
  return (next.startsWith(indent) && /^[ \t]+\S/.test(next.slice(indent.length))) || UNDERLINE.test(next);
}
