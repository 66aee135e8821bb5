export interface Ranked {
  path: string;
  score: number;
}

/** Ties go by path, so that the order, and with it every page, is always the same. */
export function byRank(a: Ranked, b: Ranked): number {
  return b.score - a.score || (a.path < b.path ? -1 : 1);
}

/** Keeps the best `count` of the notes that it is offered, without sorting them all. */
export class Shortlist {
  /** The score and path of the worst note that could still make the list. */
  private floor = Number.NEGATIVE_INFINITY;
  private lastPath = "";
  private readonly kept: Ranked[] = [];
  private readonly count: number;

  constructor(count: number) {
    this.count = count;
  }

  offer(path: string, score: number): void {
    if (score < this.floor || (score === this.floor && path > this.lastPath)) return;
    if (this.kept.push({ path, score }) <= 2 * this.count) return;
    ({ score: this.floor, path: this.lastPath } = this.best().at(-1) as Ranked);
  }

  best(): Ranked[] {
    this.kept.sort(byRank).splice(this.count);
    return this.kept;
  }
}

/** Puts a score below those of all notes that the owner has not excluded in Obsidian, and keeps its order. */
export function demoted(score: number): number {
  return -1 / (1 + Math.max(0, score));
}

/** A boost raises a demoted score too, though never to zero. */
export function boosted(score: number, boost: number): number {
  return score < 0 ? score / boost : score * boost;
}
