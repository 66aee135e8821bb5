import { VaultError } from "../errors.js";
import { parseFragment } from "./edit-section.js";
import { applySplices, type Splice, withoutOuterBlanks } from "./edit-splice.js";
import { type Fence, findFences, isInLanguage } from "./fences.js";
import { lineEnd, lineStart, lineText } from "./lines.js";
import { type ParsedNote, parseNote } from "./parse.js";

/** The fence keeps its language and its place in a quote or list, and lines that stay the same keep their bytes. */
export function replaceCode(note: ParsedNote, fence: Fence, replacement: string): string {
  const code = replacement === "" || replacement.endsWith("\n") ? replacement : `${replacement}\n`;
  if (code === fence.code) return note.text;
  const lines = linesOf(code);
  const marks = marksAround(lines, fence.marks);
  const lengthened = (line: number): Splice[] => {
    const found = new RegExp(`${marks[0]}+`).exec(lineText(note, line)) as RegExpExecArray;
    const start = lineStart(note, line) + found.index;
    return [{ start, end: start, content: marks.slice(found[0].length) }];
  };
  const splices = [
    ...lengthened(fence.line),
    changedLines(note, fence, lines),
    ...(fence.isClosed ? lengthened(fence.lastLine) : []),
  ];
  const text = applySplices(note.text, splices);

  const edited = parseNote(text);
  const expected = findFences(note).map((other) => (other.number === fence.number ? code : other.code));
  const found = findFences(edited).map((other) => other.code);
  if (edited.bodyLine === note.bodyLine && JSON.stringify(found) === JSON.stringify(expected)) return text;
  throw new VaultError(
    "invalid_input",
    `The fence at line ${fence.line + 1} would not hold just that code. Use find alone, on the text as it is stored.`,
  );
}

/** Models often send the code in its fence. Only a sample of Markdown would hold a fence in its own language. */
export function withoutRepeatedFence(replacement: string, fence: Fence): string {
  if (/^(?:|md|markdown)$/i.test(fence.language)) return replacement;
  const fragment = parseFragment(withoutOuterBlanks(replacement));
  const [first] = findFences(fragment);
  const isWhole = first?.line === 1 && first.prefix === "" && first.lastLine === fragment.lineStarts.length - 1;
  return isWhole && first.isClosed && isInLanguage(first, fence.language) ? first.code : replacement;
}

function linesOf(code: string): string[] {
  return code.split("\n").slice(0, -1);
}

/** Longer than any run of the same marks that starts a line, so that no line can close the fence. */
function marksAround(lines: string[], marks: string): string {
  const mark = marks[0] as string;
  const run = new RegExp(`^[ \\t]*(${mark}*)`);
  return mark.repeat(
    lines.reduce((most, line) => Math.max(most, (run.exec(line)?.[1]?.length ?? 0) + 1), marks.length),
  );
}

function changedLines(note: ParsedNote, fence: Fence, lines: string[]): Splice {
  const old = linesOf(fence.code);
  const most = Math.min(old.length, lines.length);
  let [head, tail] = [0, 0];
  while (head < most && old[head] === lines[head]) head++;
  while (head + tail < most && old.at(-1 - tail) === lines.at(-1 - tail)) tail++;
  // A quote's mark swallows one space after it, which must not be the code's own.
  const margin = fence.prefix.replace(/>(?![ \t])/g, "> ").replace(/[^\t>]/g, " ");
  const added = lines.slice(head, lines.length - tail);
  return {
    start: lineEnd(note, fence.line + head),
    end: lineEnd(note, fence.line + old.length - tail),
    content: added.map((line) => `\n${line === "" ? margin.trimEnd() : margin + line}`).join(""),
  };
}
