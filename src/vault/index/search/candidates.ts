import { demoted, type Ranked, Shortlist } from "../../search/ranking.js";
import type { TextTest } from "./filters.js";
import { ABSENT, type Selection } from "./roster.js";

export interface Candidates {
  ids: Int32Array;
  /** By id. */
  scores: Float64Array;
  /** By id: 1 for a note that passes the filters on tags, paths, properties and times. Absent if there are none. */
  allowed?: Uint8Array;
  tests: TextTest[];
}

/** A note that is a hit only if its text passes these tests. */
export interface Unsettled extends Ranked {
  tests: TextTest[];
}

/** Counts the hits, keeps the best of them, and sets aside the notes that have to be read before one can tell. */
export function sift(candidates: Candidates, selection: Selection, paths: (string | undefined)[], keep: number) {
  const { ids, scores, allowed, tests } = candidates;
  const { since, isIgnored } = selection;
  const best = new Shortlist(keep);
  const unsettled: Unsettled[] = [];
  let total = 0;
  for (let at = 0; at < ids.length; at++) {
    const id = ids[at] as number;
    if (since[id] === ABSENT || (allowed && !allowed[id])) continue;
    const open = tests.length > 0 ? openTests(tests, id) : tests;
    if (!open) continue;
    const score = isIgnored[id] ? demoted(scores[id] as number) : (scores[id] as number);
    if (open.length > 0) {
      unsettled.push({ path: paths[id] as string, score, tests: open });
    } else {
      best.offer(paths[id] as string, score);
      total++;
    }
  }
  return { best, total, unsettled };
}

/** The tests for which the note has to be read, or `undefined` if it has already failed one. */
function openTests(tests: TextTest[], id: number): TextTest[] | undefined {
  const open: TextTest[] = [];
  for (const test of tests) {
    const mayHold = test.mayHold(id);
    if (mayHold && test.holds) open.push(test);
    else if (mayHold === test.negated) return undefined;
  }
  return open;
}
