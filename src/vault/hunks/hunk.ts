/** A passage of a note that a write changed. History stores these as JSON, so every later release must read them. */
export interface Hunk {
  /** Where the passage starts in the note as written: a UTF-16 offset from 0, and a line from 1. */
  offset: number;
  line: number;
  /** As written, the passage is each change's `above` and `added` in turn, and then `below`. */
  changes: Change[];
  below: string;
  /** The passage starts, or ends, in the middle of a very long line. */
  cutAbove?: true;
  cutBelow?: true;
}

export interface Change {
  /** Unchanged text, back to the previous change or to the start of the passage. */
  above: string;
  removed: string;
  added: string;
  /** Absent when a write made too many changes to survey. It can then be undone only until the note next changes. */
  landmarks?: Landmarks;
}

/** What told a change's place from every other in the note as written. Line breaks are `\n` here. */
export interface Landmarks {
  /** Text right beside the change that occurred nowhere else. */
  above?: string;
  below?: string;
  /** How many other places read the same as the changed lines. */
  twins: number;
}

export function countLineBreaks(text: string): number {
  let count = 0;
  for (let at = text.indexOf("\n"); at >= 0; at = text.indexOf("\n", at + 1)) count++;
  return count;
}

/** Whether `offset` falls inside a CRLF or a surrogate pair. */
export function splitsPair(text: string, offset: number): boolean {
  return offset > 0 && (text.startsWith("\r\n", offset - 1) || (text.codePointAt(offset - 1) ?? 0) > 0xffff);
}
