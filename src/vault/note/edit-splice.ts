import { VaultError } from "../errors.js";
import { MAX_NOTE_BYTES } from "../store/note-bytes.js";
import type { Span } from "./inline.js";
import { isBlank, lineEnding, withLineEnding } from "./lines.js";

/** The line breaks of `content` are `\n`. */
export interface Splice extends Span {
  content: string;
}

/** Replaces each span, in the note's line endings. The spans are in order. */
export function applySplices(text: string, splices: Splice[]): string {
  const ending = lineEnding(text);
  checkLength(
    splices.reduce((length, { start, end, content }) => length + content.length - (end - start), text.length),
  );
  let result = "";
  let copied = 0;
  for (const { start, end, content } of splices) {
    result += text.slice(copied, start) + withLineEnding(content, ending);
    copied = end;
  }
  result += text.slice(copied);
  checkLength(Buffer.byteLength(result));
  return result;
}

/** A character takes at least a byte, so this can be asked of a text that has yet to be built. */
export function checkLength(length: number): void {
  if (length <= MAX_NOTE_BYTES) return;
  throw new VaultError("too_large", `The note would grow past ${MAX_NOTE_BYTES / 2 ** 20} MB. Replace with less text.`);
}

/** Without the blank lines at either end, since the note's own spacing stays. */
export function withoutOuterBlanks(content: string): string {
  const lines = content.split("\n");
  const isText = (line: string) => !isBlank(line);
  return lines.slice(Math.max(0, lines.findIndex(isText)), lines.findLastIndex(isText) + 1).join("\n");
}
