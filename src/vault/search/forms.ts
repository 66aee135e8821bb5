import { distance } from "fastest-levenshtein";
import type { Language } from "./languages.js";
import type { Corpus } from "./postings.js";

const MIN_STEM = 3;
const MIN_DERIVED_STEM = 4;
const MIN_PREFIX = 4;

const INFLECTED = 0.95;
const DERIVED = 0.7;
const SAME_START = 0.5;
const COMPLETED = 0.4;

/** Other words of the vault that may stand for `word`, each with how nearly, the nearest first. */
export function relativesOf(word: string, languages: Language[], corpus: Corpus): [string, number][] {
  const likeness = new Map<string, number>();
  const offer = (other: string, weight: number) => {
    if (other !== word && weight > (likeness.get(other) ?? 0)) likeness.set(other, weight);
  };
  const stems = languages.flatMap((language) => stemsOf(word, language));
  const sharedStart = word.slice(0, Math.max(5, Math.ceil(0.7 * word.length)));
  const starts = [...new Set([...stems.map(({ stem }) => stem), ...(word.length < MIN_PREFIX ? [] : [sharedStart])])];
  for (const start of starts.filter((one) => !starts.some((other) => other !== one && one.startsWith(other)))) {
    for (const other of corpus.wordsStarting(start)) {
      for (const stem of stems) if (other.startsWith(stem.stem)) offer(other, formWeight(stem, other));
      if (word.length < MIN_PREFIX || !other.startsWith(sharedStart)) continue;
      // This serves the languages whose endings are not listed.
      if (word.length > 4 && Math.abs(other.length - word.length) <= 3) offer(other, SAME_START);
      else if (other.startsWith(word)) offer(other, COMPLETED);
    }
  }
  return [...likeness].sort(([a, first], [b, second]) => second - first || a.length - b.length || (a < b ? -1 : 1));
}

interface Stem {
  stem: string;
  language: Language;
  weight: number;
}

/** Every way to read the word as a stem and an ending. No dictionary says which is right, so all are tried. */
function stemsOf(word: string, language: Language): Stem[] {
  const stems: Stem[] = [];
  const { opening } = language;
  for (let length = MIN_STEM; length <= word.length; length++) {
    const weight = endingWeight(language, word, length);
    if (weight === 0) continue;
    const stem = word.slice(0, length);
    stems.push({ stem, language, weight });
    if (!opening) continue;
    const other = stem.startsWith(opening) ? stem.slice(opening.length) : opening + stem;
    if (other.length > MIN_STEM) stems.push({ stem: other, language, weight: DERIVED });
  }
  return stems;
}

function formWeight({ stem, language, weight }: Stem, other: string): number {
  return Math.min(weight, endingWeight(language, other, stem.length));
}

function endingWeight({ endings, derivations }: Language, word: string, stemLength: number): number {
  // As in "pinned", a stem's last letter may be doubled before a longer ending.
  const isDoubled = word[stemLength] === word[stemLength - 1] && word.length > stemLength + 2;
  const ending = word.slice(stemLength + (isDoubled ? 1 : 0));
  if (endings.has(ending)) return INFLECTED;
  return stemLength >= MIN_DERIVED_STEM && derivations.has(ending) ? DERIVED : 0;
}

/** Words of the vault that `word` may be a slip for, with the number of slips. The first letter is rarely one. */
export function correctionsOf(word: string, corpus: Corpus, trustedLetters: number): [string, number][] {
  const slack = word.length < 7 ? 1 : 2;
  const starts = new Set([word.slice(0, trustedLetters), word.charAt(1) + word.charAt(0), word.slice(1, 3)]);
  const swaps = Array.from(
    { length: word.length - 1 },
    (_, at) => word.slice(0, at) + word.charAt(at + 1) + word.charAt(at) + word.slice(at + 2),
  );
  const corrections = new Map<string, number>();
  for (const start of starts) {
    for (const other of corpus.wordsStarting(start, word.length - slack, word.length + slack)) {
      let slips = distance(word, other);
      // Two letters that changed places are one slip.
      if (slips > 1 && slips <= slack + 1) slips = Math.min(slips, ...swaps.map((swap) => 1 + distance(swap, other)));
      if (slips > 0 && slips <= slack) corrections.set(other, slips);
    }
  }
  return [...corrections];
}
