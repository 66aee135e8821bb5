/**
 * A posting says how one note holds one word, in 32 bits: the note's id, a flag for each field that has the word,
 * and how often the text has it. A word's postings are a plain array, so reading them takes no decoding.
 */
export type Postings = Uint32Array;

export const FLAG_SHIFT = 6;
export const MAX_COUNT = (1 << FLAG_SHIFT) - 1;
export const IN_TITLE = 1 << 6;
export const IN_ALIAS = 1 << 7;
export const IN_HEADING = 1 << 8;
export const IN_SUMMARY = 1 << 9;
export const IN_FOLDER = 1 << 10;
export const ID_SHIFT = 11;
export const USE_MASK = (1 << ID_SHIFT) - 1;
export const MAX_NOTE_ID = 2 ** (32 - ID_SHIFT) - 1;

/** The notes that one caller sees. Ranking learns of the vault through this alone, so a hidden note cannot sway it. */
export interface Corpus {
  count: number;
  averageLength: number;
  /** In bytes, by id. Its own length is above every id. */
  lengths: Uint32Array;
  postings(word: string): Postings;
  /** Spellings worth trying. Some may be in no visible note, so only their postings tell whether they exist. */
  wordsStarting(prefix: string, shortest?: number, longest?: number): string[];
}
