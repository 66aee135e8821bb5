import { type Language, languagesOf } from "./languages.js";
import { isUnspaced } from "./letters.js";
import { type Piece, piecesOf } from "./unspaced.js";
import { scanWords, spell } from "./words.js";

/** Words past this many are not looked for, which bounds the work of any query. */
const MAX_PIECES = 64;
/** Left in, the end of "I'd" could not be told from the D of "vitamin D". */
const CONTRACTION = /(?<=\p{L})['’](?:d|ll|m|re|s|t|ve)(?![\p{L}\p{N}])/giu;

/** The words of a query that say what it is about, in order. */
export interface Question {
  pieces: Piece[];
  languages: Language[];
  isFiller(word: string): boolean;
}

export function readQuestion(text: string): Question {
  const units = unitsOf(text.replace(CONTRACTION, ""));
  const { languages, likely } = languagesOf(units);
  const isFiller = (word: string) => likely?.fillers.has(word) ?? false;
  const piecesKeeping = (all: boolean) =>
    units.flatMap((word) => {
      if (isUnspaced(word)) return piecesOf(word, all);
      return all || !isFiller(word) ? [{ word, weight: 1 }] : [];
    });
  const telling = piecesKeeping(false);
  const distinct = new Map<string, Piece>();
  for (const piece of telling.length > 0 ? telling : piecesKeeping(true)) {
    if (piece.weight > (distinct.get(piece.word)?.weight ?? 0)) distinct.set(piece.word, piece);
  }
  const pieces = [...distinct.values()].slice(0, MAX_PIECES);
  return { pieces, languages, isFiller };
}

/** Words, whole runs of unspaced letters, and whole dates or versions, whose parts alone would match everywhere. */
function unitsOf(text: string): string[] {
  const units: string[] = [];
  scanWords(Buffer.from(text), (word) => {
    const spelling = spell(word);
    if (!word.isCompound) return void units.push(spelling);
    const last = units.pop() as string;
    const earlier = units.pop() as string;
    return void units.push(isUnspaced(last) ? earlier + last : spelling);
  });
  return units;
}
