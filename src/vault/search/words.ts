/** Scripts written without spaces, or whose spaces do not set off particles. */
const UNSPACED = "\\p{sc=Han}\\p{sc=Hiragana}\\p{sc=Katakana}ー\\p{sc=Hangul}\\p{sc=Thai}\\p{sc=Lao}\\p{sc=Khmer}";
const UNSPACED_LETTER = new RegExp(`[${UNSPACED}]\\p{M}*`, "gu");
const UNSPACED_RUN = new RegExp(`((?:[${UNSPACED}]\\p{M}*)+)`, "u");
const NON_ASCII = /\P{ASCII}/u;
const WORD = /[\p{L}\p{N}][\p{L}\p{N}\p{M}]*/gu;

/** Text as the full-text index takes it. Each letter of an unspaced script is a token, so any run of them is a phrase. */
export function indexedForm(text: string): string {
  if (!NON_ASCII.test(text)) return text;
  // The tokenizer would glue an emoji that is newer than its tables, or its variation selector, to the next word.
  const plain = text.normalize("NFC").replace(/\p{So}|\p{Sk}|\p{VS}|\p{Cf}/gu, " ");
  return plain.replace(UNSPACED_LETTER, " $& ");
}

export function wordsOf(text: string): string[] {
  return text.match(WORD) ?? [];
}

/** The pieces by which a note may match something typed without spaces: its parts, and pairs of unspaced letters. */
export function searchTerms(typed: string): string[] {
  // A date, a version or an id is one thing; its digits alone would match everywhere.
  if (/\d/.test(typed) && !UNSPACED_RUN.test(typed)) return [typed];
  const pieces = wordsOf(typed).flatMap((word) => word.split(UNSPACED_RUN).filter(Boolean));
  if (pieces.length === 1 && !UNSPACED_RUN.test(typed)) return pieces;
  return [...new Set([typed, ...pieces.flatMap(partsOf)])];
}

function partsOf(piece: string): string[] {
  const letters = piece.match(UNSPACED_LETTER);
  // A lone letter here is the remains of an apostrophe, as in "Monday's" or "l'eau".
  if (!letters) return piece.length > 1 ? [piece] : [];
  return letters.length < 3 ? [piece] : letters.slice(1).map((letter, at) => `${letters[at]}${letter}`);
}

/** Without case or accents. */
export function foldText(text: string): string {
  const lower = text.toLowerCase();
  if (!NON_ASCII.test(lower)) return lower;
  return lower
    .normalize("NFD")
    .replace(/[\u0300-\u036f]/g, "")
    .normalize("NFC");
}

export function isUnspaced(text: string): boolean {
  return UNSPACED_RUN.test(text);
}

export function escapeRegex(text: string): string {
  return text.replace(/[\\^$.*+?()[\]{}|]/g, "\\$&");
}
