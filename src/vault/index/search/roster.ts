import { type Area, isAtOrUnder, sees, seesAll } from "../../area.js";
import { ignoredBy } from "../../search/ignored.js";

/** Callers differ in what they see, and few call at one time. */
const MAX_SELECTIONS = 8;

/** Later than any change, so that no posting counts for such a note. */
export const ABSENT = 0x3fff_ffff;

export function withRoomFor(numbers: Uint32Array, index: number): Uint32Array {
  if (index < numbers.length) return numbers;
  const larger = new Uint32Array(Math.ceil(1.5 * index) + 64);
  larger.set(numbers);
  return larger;
}

/** Which notes an area holds. */
export interface Selection {
  /** By note id: the change at which it was last written, or `ABSENT` if it is gone or out of sight. */
  since: Uint32Array;
  /** By note id: 1 if the owner has excluded it in Obsidian. */
  isIgnored: Uint8Array;
  count: number;
  totalLength: number;
  /** The change that it is current to. */
  change: number;
}

/** What ranking needs to know of every note, in memory and by id. */
export class Roster {
  /** The latest change that it has taken in. */
  change = 0;
  readonly paths: (string | undefined)[] = [];
  lengths: Uint32Array = new Uint32Array(0);
  /** The change at which each note was last written or removed. */
  private changes: Uint32Array = new Uint32Array(0);
  private readonly selections = new Map<string, Selection>();

  /** With no path, the note is gone. */
  set(id: number, change: number, path: string | undefined, length: number): void {
    while (this.paths.length < id) this.paths.push(undefined);
    this.lengths = withRoomFor(this.lengths, id);
    this.changes = withRoomFor(this.changes, id);
    this.paths[id] = path;
    this.lengths[id] = length;
    this.changes[id] = change;
  }

  select(area: Area, ignoreFilters: string[]): Selection {
    const key = JSON.stringify([area, ignoreFilters]);
    const known = this.selections.get(key);
    const selection = known?.change === this.change ? known : this.update(known, area, ignoredBy(ignoreFilters));
    this.selections.delete(key);
    this.selections.set(key, selection);
    if (this.selections.size > MAX_SELECTIONS) this.selections.delete(this.selections.keys().next().value as string);
    return selection;
  }

  private update(old: Selection | undefined, area: Area, ignores: (path: string) => boolean): Selection {
    const since = new Uint32Array(this.lengths.length).fill(ABSENT);
    const isIgnored = new Uint8Array(since.length);
    const isUnlimited = seesAll(area);
    let [count, totalLength] = [0, 0];
    for (let id = 0; id < this.paths.length; id++) {
      const path = this.paths[id];
      if (path === undefined) continue;
      const change = this.changes[id] as number;
      const isKnown = old !== undefined && change <= old.change;
      if (isKnown ? old.since[id] === ABSENT : !isAtOrUnder(path, area.within) || !(isUnlimited || sees(area, path)))
        continue;
      since[id] = change;
      isIgnored[id] = isKnown ? (old.isIgnored[id] as number) : Number(ignores(path));
      count++;
      totalLength += this.lengths[id] as number;
    }
    return { since, isIgnored, count, totalLength, change: this.change };
  }
}
