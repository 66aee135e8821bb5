import { findCertainCode } from "./certain-code.js";

/** A text under examination, with `\n` for line breaks. */
export interface Scan {
  text: string;
  /** The matches of a global pattern, without those that start in text that is certainly shown as code. */
  matches(pattern: RegExp): Generator<RegExpExecArray>;
  /** Where a global pattern next matches, or the end of the text. */
  next(pattern: RegExp, from: number): number;
  /** What a sticky pattern matches at an offset. */
  at(pattern: RegExp, offset: number): RegExpExecArray | null;
}

export class TooTangled extends Error {}

export const LINE_END = /\n/g;
export const PARAGRAPH_END = /\n *\n/g;

/** Every opener is followed to its end, as any might be the real one. An allowance keeps that linear. */
export function startScan(text: string, trustsCode = true): Scan {
  let allowance = 8 * text.length + 100_000;
  let code: Uint8Array | undefined;

  function spend(characters: number): void {
    allowance -= characters;
    if (allowance < 0) throw new TooTangled();
  }

  return {
    text,
    *matches(pattern) {
      for (const match of text.matchAll(pattern)) {
        if (trustsCode) code ??= findCertainCode(text);
        if (!code?.[match.index]) yield match;
      }
    },
    next(pattern, from) {
      pattern.lastIndex = from;
      const offset = pattern.exec(text)?.index ?? text.length;
      spend(offset - from);
      return offset;
    },
    at(pattern, offset) {
      pattern.lastIndex = offset;
      const match = pattern.exec(text);
      spend(match?.[0].length ?? 0);
      return match;
    },
  };
}
