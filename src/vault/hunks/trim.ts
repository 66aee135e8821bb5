import { splitsPair } from "./hunk.js";

/** Two versions of a stretch of text. `at` is where it starts in the new note. */
export interface Difference {
  at: number;
  removed: string;
  added: string;
}

/** Past this, a line is not kept or compared whole. */
export const LONG_LINE = 4000;

const LONG_WORD = 64;
const WORD_CHARACTER = /[\p{L}\p{N}\p{M}]/u;

/** Takes off the lines that both versions start and end with. */
export function trimLines(difference: Difference): Difference {
  const { removed, added } = difference;
  const same = commonStart(removed, added);
  const from = Math.max(0, same - LONG_LINE);
  const lineStart = from + added.slice(from, same).lastIndexOf("\n") + 1;
  const start = from > 0 && lineStart === from ? wordStart(difference, same) : lineStart;

  let end = commonEnd(removed.slice(start), added.slice(start));
  const startsLine = (text: string) => text.length - end === start || text[text.length - end - 1] === "\n";
  if (!startsLine(removed) || !startsLine(added)) {
    const lineBreak = added.slice(added.length - end, added.length - end + LONG_LINE).indexOf("\n");
    if (lineBreak >= 0) end -= lineBreak + 1;
    else end = end > LONG_LINE ? wordEnd(difference, end) : 0;
  }
  return inner(difference, start, end);
}

/** Takes off the words that both versions start and end with. */
export function trimWords(difference: Difference): Difference {
  const { removed, added } = difference;
  const start = wordStart(difference, commonStart(removed, added));
  return inner(difference, start, wordEnd(difference, commonEnd(removed.slice(start), added.slice(start))));
}

/** Without the first `start` and the last `end` characters of each version. */
export function inner({ at, removed, added }: Difference, start: number, end: number): Difference {
  return {
    at: at + start,
    removed: removed.slice(start, removed.length - end),
    added: added.slice(start, added.length - end),
  };
}

function wordStart({ removed, added }: Difference, same: number): number {
  return shrink(same, (length, splits) => splits(removed, length) || splits(added, length));
}

function wordEnd({ removed, added }: Difference, same: number): number {
  return shrink(
    same,
    (length, splits) => splits(removed, removed.length - length) || splits(added, added.length - length),
  );
}

function shrink(same: number, isInside: (length: number, splits: typeof splitsPair) => boolean): number {
  let length = same;
  while (length > 0 && same - length < LONG_WORD && isInside(length, splitsWord)) length--;
  return length > 0 && isInside(length, splitsPair) ? length - 1 : length;
}

function splitsWord(text: string, offset: number): boolean {
  return WORD_CHARACTER.test(text.charAt(offset - 1)) && WORD_CHARACTER.test(text.charAt(offset));
}

function commonStart(a: string, b: string): number {
  return longestRun(Math.min(a.length, b.length), (from, to) => a.slice(from, to) === b.slice(from, to));
}

function commonEnd(a: string, b: string): number {
  const piece = (text: string, from: number, to: number) => text.slice(text.length - to, text.length - from);
  return longestRun(Math.min(a.length, b.length), (from, to) => piece(a, from, to) === piece(b, from, to));
}

/** Compares by the slice, which the engine does many times faster than a loop over characters. */
function longestRun(limit: number, isSame: (from: number, to: number) => boolean): number {
  let length = 0;
  for (let step = 65_536; step >= 1; step /= 16) {
    while (length + step <= limit && isSame(length, length + step)) length += step;
  }
  return length;
}
