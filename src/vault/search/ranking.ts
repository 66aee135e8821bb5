export interface Ranked {
  path: string;
  score: number;
}

/** Ties go by path, so that the order, and with it every page, is always the same. */
export function byRank(a: Ranked, b: Ranked): number {
  return b.score - a.score || (a.path < b.path ? -1 : 1);
}

/** Keeps the best `count` of the notes that it is offered, without sorting them all. */
export function shortlist(count: number) {
  const kept: Ranked[] = [];
  let floor = Number.NEGATIVE_INFINITY;
  function best(): Ranked[] {
    kept.sort(byRank).splice(count);
    return kept;
  }
  function offer(path: string, score: number): void {
    if (score >= floor && kept.push({ path, score }) > 2 * count) floor = (best().at(-1) as Ranked).score;
  }
  return { offer, best };
}

/** Puts a score below those of all notes that the owner has not excluded in Obsidian, and keeps its order. */
export function demoted(score: number): number {
  return -1 / (1 + Math.max(0, score));
}

/** A boost raises a demoted score too, though never to zero. */
export function boosted(score: number, boost: number): number {
  return score < 0 ? score / boost : score * boost;
}
