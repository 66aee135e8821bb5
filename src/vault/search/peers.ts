import { type Corpus, ID_SHIFT, type Postings } from "./postings.js";

/**
 * The notes in a question's language. In a vault of several languages, every word of the smaller ones would otherwise
 * seem rare, and a typo would pass for a word of another.
 */
export interface Peers {
  /** 0 when the language is not known. */
  count: number;
  /** By note id. */
  isPeer: Uint8Array;
}

export function findPeers(hallmark: string | undefined, corpus: Corpus): Peers {
  const postings = hallmark === undefined ? new Uint32Array(0) : corpus.postings(hallmark);
  const [isPeer, idShift] = [new Uint8Array(corpus.lengths.length), ID_SHIFT];
  for (let at = 0; at < postings.length; at++) isPeer[(postings[at] as number) >>> idShift] = 1;
  return { count: postings.length, isPeer };
}

/** How many peers have a word, counting no further than `enough`. Where there are no peers, every note counts. */
export function peersHolding(postings: Postings, { count, isPeer }: Peers, enough = postings.length): number {
  if (count === 0) return postings.length;
  let holding = 0;
  for (let at = 0; at < postings.length && holding < enough; at++) {
    holding += isPeer[(postings[at] as number) >>> ID_SHIFT] as number;
  }
  return holding;
}
