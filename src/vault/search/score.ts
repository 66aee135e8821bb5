import {
  type Corpus,
  ID_SHIFT,
  IN_ALIAS,
  IN_FOLDER,
  IN_HEADING,
  IN_SUMMARY,
  IN_TITLE,
  MAX_COUNT,
  type Postings,
  USE_MASK,
} from "./postings.js";
import type { Term } from "./terms.js";

/** BM25's k1 and b. */
const SATURATION = 2.2;
const LENGTH_EFFECT = 0.7;
const FIELD_WEIGHTS = [
  [IN_TITLE, 9],
  [IN_ALIAS, 4],
  [IN_SUMMARY, 2],
  [IN_HEADING, 1.5],
  [IN_FOLDER, 0.5],
] as const;
/** What a note keeps of its score however few of the terms it has. */
const UNCOVERED = 0.8;
/** How many notes' worth of trust the whole vault gets, beside those in the question's language. */
const PRIOR_NOTES = 20;

/** What each combination of a posting's flags counts for, in uses of the word. */
const FLAG_USES = Float32Array.from({ length: (USE_MASK + 1) / (MAX_COUNT + 1) }, (_, flags) =>
  FIELD_WEIGHTS.reduce((sum, [flag, weight]) => sum + ((flags * (MAX_COUNT + 1)) & flag ? weight : 0), 0),
);

export interface Scores {
  /** The notes that have any term. */
  ids: Int32Array;
  /** By id. Both arrays are overwritten by the next call. */
  scores: Float32Array;
  /** How much each term tells, as shares that add up to 1. */
  shares: number[];
}

let sheets = sheetsFor(0);

/** Working space by note id, reused because making it costs more than a search. */
function sheetsFor(size: number) {
  const numbers = () => new Float32Array(size);
  const lists = { ids: new Int32Array(size), holders: new Int32Array(size), isPeer: new Uint8Array(size) };
  return { scores: numbers(), covered: numbers(), uses: numbers(), likeness: numbers(), ...lists };
}

/** BM25F over every note that has any term, scaled by how much of the question the note covers. */
export function scoreNotes(terms: Term[], hallmark: string | undefined, corpus: Corpus): Scores {
  if (sheets.ids.length < corpus.lengths.length) sheets = sheetsFor(corpus.lengths.length);
  const { scores, covered, ids, isPeer } = sheets;
  for (const sheet of [scores, covered, isPeer]) sheet.fill(0);
  const peers = hallmark ? markPeers(corpus.postings(hallmark)) : 0;
  let found = 0;
  const values = terms.map(({ weight, forms }) => {
    let holders = 0;
    for (const { postings, likeness } of forms) holders = addUses(postings, likeness, holders, corpus);
    const value = weight * rarity(holders, peers, corpus.count);
    found = addScores(holders, value, found);
    return value;
  });
  const total = values.reduce((sum, value) => sum + value, 0);
  for (let at = 0; at < found; at++) {
    const id = ids[at] as number;
    scores[id] = (scores[id] as number) * (UNCOVERED + ((1 - UNCOVERED) * (covered[id] as number)) / total);
  }
  return { ids: ids.subarray(0, found), scores, shares: values.map((value) => value / total) };
}

function markPeers(postings: Postings): number {
  const { isPeer } = sheets;
  for (let at = 0; at < postings.length; at++) isPeer[(postings[at] as number) >>> ID_SHIFT] = 1;
  return postings.length;
}

/** Adds one form's uses to those of the term's other forms. Returns how many notes now hold the term. */
function addUses(postings: Postings, weight: number, holdersSoFar: number, { lengths, averageLength }: Corpus): number {
  const { uses, likeness, holders } = sheets;
  const [idShift, countMask, useMask, flagUses] = [ID_SHIFT, MAX_COUNT, USE_MASK, FLAG_USES];
  const perByte = LENGTH_EFFECT / averageLength;
  let count = holdersSoFar;
  for (let at = 0; at < postings.length; at++) {
    const posting = postings[at] as number;
    const id = posting >>> idShift;
    const inText = (posting & countMask) / (1 - LENGTH_EFFECT + perByte * (lengths[id] as number));
    // Forms come nearest first, so the first to reach a note is its best.
    if (likeness[id] === 0) {
      holders[count++] = id;
      likeness[id] = weight;
    }
    uses[id] = (uses[id] as number) + weight * (inText + (flagUses[(posting & useMask) >>> 6] as number));
  }
  return count;
}

/**
 * Inverse document frequency, among the notes in the question's language. In a vault of several languages
 * every word of the smaller ones would otherwise seem rare.
 */
function rarity(holderCount: number, peers: number, notes: number): number {
  const { likeness, holders, isPeer } = sheets;
  let all = 0;
  let amongPeers = 0;
  for (let at = 0; at < holderCount; at++) {
    const id = holders[at] as number;
    all += likeness[id] as number;
    if (isPeer[id]) amongPeers += likeness[id] as number;
  }
  const overall = (all + 0.5) / (notes + 1);
  return -Math.log((amongPeers + PRIOR_NOTES * overall) / (peers + PRIOR_NOTES));
}

/** Moves a term's uses into the scores. Returns how many notes now have a score. */
function addScores(holderCount: number, value: number, foundSoFar: number): number {
  const { scores, covered, uses, likeness, holders, ids } = sheets;
  let found = foundSoFar;
  for (let at = 0; at < holderCount; at++) {
    const id = holders[at] as number;
    const best = likeness[id] as number;
    const used = (uses[id] as number) / best;
    if (covered[id] === 0) ids[found++] = id;
    scores[id] = (scores[id] as number) + (value * best * used) / (used + SATURATION);
    covered[id] = (covered[id] as number) + value * best;
    uses[id] = 0;
    likeness[id] = 0;
  }
  return found;
}
