import {
  type Corpus,
  FLAG_SHIFT,
  ID_SHIFT,
  IN_ALIAS,
  IN_FOLDER,
  IN_HEADING,
  IN_SUMMARY,
  IN_TITLE,
  MAX_COUNT,
  USE_MASK,
} from "./postings.js";
import { type Form, isNear, type Term } from "./terms.js";

/** BM25's k1 and b. */
const SATURATION = 1.7;
const LENGTH_EFFECT = 0.55;
const FIELD_WEIGHTS = [
  [IN_TITLE, 6],
  [IN_ALIAS, 4],
  [IN_SUMMARY, 2],
  [IN_HEADING, 2.5],
  [IN_FOLDER, 0.5],
] as const;

/** What each combination of a posting's flags counts for, in uses of the word. */
const FLAG_USES = Float32Array.from({ length: (USE_MASK + 1) >>> FLAG_SHIFT }, (_, flags) =>
  FIELD_WEIGHTS.reduce((sum, [flag, weight]) => sum + ((flags << FLAG_SHIFT) & flag ? weight : 0), 0),
);

export interface Scores {
  /** The notes that have any term. */
  ids: Int32Array;
  /** By id. Both arrays are overwritten by the next call. */
  scores: Float64Array;
  /** How much each term tells, as shares that add up to 1. */
  shares: number[];
}

let sheets = sheetsFor(0);

/** Working space by note id, reused because making it costs more than a search. */
function sheetsFor(size: number) {
  const numbers = () => new Float32Array(size);
  const lists = { ids: new Int32Array(size), holders: new Int32Array(size) };
  return { scores: new Float64Array(size), uses: numbers(), likeness: numbers(), ...lists };
}

/** BM25F over every note that has any term. */
export function scoreNotes(terms: Term[], corpus: Corpus): Scores {
  if (sheets.ids.length < corpus.lengths.length) sheets = sheetsFor(corpus.lengths.length);
  const { scores, ids } = sheets;
  scores.fill(0);
  let found = 0;
  const values = terms.map(({ weight, forms }) => {
    const tally = { holders: 0, frequency: 0 };
    const valueWith = (some: Form[]) => {
      for (const form of some) addUses(form, tally, corpus);
      return weight * Math.log((corpus.count + 1) / (tally.frequency + 0.5));
    };
    // A rare word stays rare, however common the words that merely resemble it.
    const nearValue = valueWith(forms.filter(isNear));
    const nearHolders = tally.holders;
    const farValue = valueWith(forms.filter((form) => !isNear(form)));
    found = addScores(0, nearHolders, nearValue, found);
    found = addScores(nearHolders, tally.holders, farValue, found);
    return nearHolders > 0 ? nearValue : farValue;
  });
  const total = values.reduce((sum, value) => sum + value, 0);
  return { ids: ids.subarray(0, found), scores, shares: values.map((value) => value / total) };
}

/** How many notes hold a term. In `frequency`, a note counts for as much as its best form does. */
interface Tally {
  holders: number;
  frequency: number;
}

/** Adds one form's uses to those of the term's other forms. */
function addUses({ postings, likeness: weight }: Form, tally: Tally, { lengths, averageLength }: Corpus): void {
  const { uses, likeness, holders } = sheets;
  // Module bindings are looked up at every use; locals are not.
  const [idShift, flagShift, countMask, useMask, flagUses] = [ID_SHIFT, FLAG_SHIFT, MAX_COUNT, USE_MASK, FLAG_USES];
  const perByte = LENGTH_EFFECT / averageLength;
  let count = tally.holders;
  for (let at = 0; at < postings.length; at++) {
    const posting = postings[at] as number;
    const id = posting >>> idShift;
    const inText = (posting & countMask) / (1 - LENGTH_EFFECT + perByte * (lengths[id] as number));
    // Forms come nearest first, so the first to reach a note is its best.
    if (likeness[id] === 0) {
      holders[count++] = id;
      likeness[id] = weight;
    }
    uses[id] = (uses[id] as number) + weight * (inText + (flagUses[(posting & useMask) >>> flagShift] as number));
  }
  tally.frequency += weight * (count - tally.holders);
  tally.holders = count;
}

/** Moves a term's uses into the scores of some of its holders. Returns how many notes now have a score. */
function addScores(from: number, to: number, value: number, foundSoFar: number): number {
  const { scores, uses, likeness, holders, ids } = sheets;
  let found = foundSoFar;
  for (let at = from; at < to; at++) {
    const id = holders[at] as number;
    const best = likeness[id] as number;
    const used = uses[id] as number;
    if (scores[id] === 0) ids[found++] = id;
    scores[id] = (scores[id] as number) + (value * best * used) / (used + SATURATION * best);
    uses[id] = 0;
    likeness[id] = 0;
  }
  return found;
}
