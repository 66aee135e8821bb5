import { type Area, isAtOrUnder, sees } from "../area.js";
import { ignoredBy } from "../search/ignored.js";
import { withRoomFor } from "./recent-words.js";

/** Callers differ in what they see, and few call at one time. */
const MAX_SELECTIONS = 8;

const SEEN = 1;
export const IGNORED = 2;

/** Which notes an area holds. */
export interface Selection {
  /** By note id: 0 for a note that is absent or out of sight, else `SEEN` or `IGNORED`. */
  standing: Uint8Array;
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
  changes: Uint32Array = new Uint32Array(0);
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

  private update(old: Selection | undefined, area: Area, isIgnored: (path: string) => boolean): Selection {
    const selection = { standing: new Uint8Array(this.lengths.length), count: 0, totalLength: 0, change: this.change };
    const { standing } = selection;
    const seesAll = area.hidden.length === 0 && area.readable.includes("");
    for (let id = 0; id < this.paths.length; id++) {
      const path = this.paths[id];
      if (path === undefined) continue;
      if (old && (this.changes[id] as number) <= old.change) standing[id] = old.standing[id] as number;
      else if (isAtOrUnder(path, area.within) && (seesAll || sees(area, path)))
        standing[id] = isIgnored(path) ? IGNORED : SEEN;
      if (standing[id] === 0) continue;
      selection.count++;
      selection.totalLength += this.lengths[id] as number;
    }
    return selection;
  }
}
