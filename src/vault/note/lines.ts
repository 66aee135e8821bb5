export const BOM = "\ufeff";

const LINE_BREAK = /\r\n?|\n/g;

export interface Lines {
  /** As stored, with any BOM and CRLF. Every offset is a UTF-16 index into this. */
  text: string;
  /** Line 0 starts after the BOM. A final line break is followed by one more, empty, line. */
  lineStarts: number[];
}

/** Stops after `most` lines. */
export function splitLines(text: string, most = Number.POSITIVE_INFINITY): Lines {
  const lineStarts = [text.startsWith(BOM) ? 1 : 0];
  const lineBreak = new RegExp(LINE_BREAK);
  while (lineStarts.length < most && lineBreak.test(text)) lineStarts.push(lineBreak.lastIndex);
  return { text, lineStarts };
}

/** Past the last line, this is the end of the text. */
export function lineStart({ text, lineStarts }: Lines, line: number): number {
  return lineStarts[line] ?? text.length;
}

/** The offset of the line's break, or of the end of the text. */
export function lineEnd({ text, lineStarts }: Lines, line: number): number {
  const next = lineStarts[line + 1];
  if (next === undefined) return text.length;
  return next - (text[next - 1] === "\n" && text[next - 2] === "\r" ? 2 : 1);
}

export function lineText(note: Lines, line: number): string {
  return note.text.slice(lineStart(note, line), lineEnd(note, line));
}

export function lineAt({ lineStarts }: Lines, offset: number): number {
  let low = 0;
  let high = lineStarts.length - 1;
  while (low < high) {
    const middle = (low + high + 1) >>> 1;
    if ((lineStarts[middle] as number) <= offset) low = middle;
    else high = middle - 1;
  }
  return low;
}

/** Markdown's sense of blank: a line holding a non-breaking space is text. */
export function isBlank(line: string): boolean {
  return !/[^ \t]/.test(line);
}

/** The line ending that new lines take: that of the first line. */
export function lineEnding(text: string): string {
  return text[text.indexOf("\n") - 1] === "\r" ? "\r\n" : "\n";
}

export function withLineEnding(text: string, ending: string): string {
  return ending === "\n" && !text.includes("\r") ? text : text.replace(LINE_BREAK, ending);
}

export function withoutBom(text: string): string {
  return text.replace(/^\ufeff+/, "");
}

/** `content` in the dress of the note it replaces: the same BOM and line endings. */
export function replaceContent(original: string, content: string): string {
  return (original.startsWith(BOM) ? BOM : "") + withLineEnding(withoutBom(content), lineEnding(original));
}
