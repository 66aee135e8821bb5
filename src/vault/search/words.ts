import { normalized } from "../../base/unicode.js";
import { withLineEnding, withoutBom } from "../note/lines.js";
import { ASCII_LETTERS, KINDS, traitsOf } from "./letters.js";

/** Longer words are told apart by their beginnings. */
const MAX_LETTERS = 48;
const HYPHEN = 0x2d;
const COLON = 0x3a;

/** The word that a scan has reached. One object is reused, so that a scan of millions of words allocates nothing. */
export interface Word {
  /** Its folded spelling is `letters` from `from` up to `to`. */
  readonly letters: Uint16Array;
  from: number;
  to: number;
  /** Its place in the text, in bytes. */
  start: number;
  end: number;
  /** Made of words that were visited by themselves: two unspaced letters, or numbers as in 2027-01-04. */
  isCompound: boolean;
}

/** Text as it is searched, whether it was saved with a BOM, CRLF or decomposed accents. */
export function searchedForm(text: string): string {
  return normalized(withLineEnding(withoutBom(text), "\n"));
}

const WORD: Word = {
  letters: new Uint16Array(2 * MAX_LETTERS + 4),
  from: 0,
  to: 0,
  start: 0,
  end: 0,
  isCompound: false,
};

/**
 * Visits each word of UTF-8 text, which is faster to scan than to decode. In an unspaced script every letter is a word,
 * and so is every pair, which needs no dictionary. Characters beyond the basic plane, mostly emoji, separate words.
 * `visit` may return an offset at which to go on, and must not start another scan.
 */
export function scanWords(text: Uint8Array, visit: (word: Word) => number | undefined): void {
  // Module bindings are looked up at every use; locals are not.
  const [word, letters, ascii, length] = [WORD, WORD.letters, ASCII_LETTERS, text.length];
  const { SPACED, UNSPACED } = KINDS;
  // How many letters at the start of `letters` the next word forms a compound with, and where they stand.
  let kept = 0;
  let keptStart = 0;
  for (let at = 0; at < length; ) {
    const first = text[at] as number;
    const traits = first < 0x80 ? ascii[first] && SPACED : traitsAt(text, at);
    if (!((traits as number) & (SPACED | UNSPACED))) {
      at += first < 0x80 ? 1 : widthOf(first);
      continue;
    }
    const start = at;
    let to = kept;
    if ((traits as number) & UNSPACED) {
      letters[to++] = traits as number;
      at += widthOf(first);
    } else if (kept > 0) {
      for (; at < length && isDigit(text[at] as number); at++)
        if (to < MAX_LETTERS + kept) letters[to++] = text[at] as number;
    } else {
      while (at < length) {
        const byte = text[at] as number;
        const letter = ascii[byte] as number;
        if (letter !== 0) {
          if (to < MAX_LETTERS) letters[to++] = letter;
          at++;
          continue;
        }
        const next = byte < 0x80 ? 0 : traitsAt(text, at);
        if (!(next & SPACED)) break;
        if (next & 0xffff && to < MAX_LETTERS) letters[to++] = next;
        if (next & 0xff0000 && to < MAX_LETTERS) letters[to++] = (next >> 16) & 0xff;
        at += widthOf(byte);
      }
      if (to === 0) continue;
    }
    word.from = kept;
    word.to = to;
    word.start = start;
    word.end = at;
    word.isCompound = false;
    const skipTo = visit(word);
    if (skipTo !== undefined) {
      at = skipTo;
      kept = 0;
      continue;
    }
    if (kept > 0) {
      word.from = 0;
      word.start = keptStart;
      word.isCompound = true;
      visit(word);
    }
    if ((traits as number) & UNSPACED) {
      letters[0] = letters[kept] as number;
      kept = at < length && traitsAt(text, at) & UNSPACED ? 1 : 0;
      keptStart = start;
    } else if (isDigit(text[at - 1] as number) && to < MAX_LETTERS && joinsNumber(text, at)) {
      if (kept === 0) keptStart = start;
      letters[to] = HYPHEN;
      kept = to + 1;
    } else {
      kept = 0;
    }
  }
}

function widthOf(leadByte: number): number {
  return leadByte < 0xe0 ? 2 : leadByte < 0xf0 ? 3 : 4;
}

function traitsAt(text: Uint8Array, at: number): number {
  const lead = text[at] as number;
  if (lead < 0x80 || lead >= 0xf0) return 0;
  const second = (text[at + 1] as number) & 0x3f;
  if (lead < 0xe0) return traitsOf(((lead & 0x1f) << 6) | second);
  return traitsOf(((lead & 0x0f) << 12) | (second << 6) | ((text[at + 2] as number) & 0x3f));
}

function isDigit(byte: number): boolean {
  return byte >= 0x30 && byte <= 0x39;
}

/** One of `-./:`, and then a digit. */
function joinsNumber(text: Uint8Array, at: number): boolean {
  if (at + 1 >= text.length) return false;
  return (text[at] as number) >= HYPHEN && (text[at] as number) <= COLON && isDigit(text[at + 1] as number);
}

export function spell({ letters, from, to }: Word): string {
  return String.fromCharCode.apply(null, letters.subarray(from, to) as unknown as number[]);
}

export function isSpelled({ letters, from, to }: Word, spelling: string): boolean {
  if (spelling.length !== to - from) return false;
  for (let at = from; at < to; at++) if (letters[at] !== spelling.charCodeAt(at - from)) return false;
  return true;
}

/** The folded words of a text, without compounds. */
export function wordsOf(text: string): string[] {
  const words: string[] = [];
  scanWords(Buffer.from(text), (word) => void (word.isCompound || words.push(spell(word))));
  return words;
}
