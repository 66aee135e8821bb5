import { setImmediate as letQueriesIn } from "node:timers/promises";
import { VaultError } from "../errors.js";

const MAX_MS = 5000;
/** A row cannot be interrupted, and other callers wait for it. */
const MAX_ROW_MS = 2000;
/** For an estimate of all that the query makes, whether or not it keeps it. */
const MAX_BYTES = 400e6;
const MAX_ROWS = 500_000;
const SLICE_MS = 40;
const SORTED_AT_ONCE = 1000;
const STEPS_PER_LOOK = 500;
const CHARS_PER_STEP = 100;
const MAX_TEXT_CHARS = 5e6;
const MAX_SEARCH_STEPS = 1e9;
const ITEM_BYTES = 48;
const OBJECT_BYTES = 600;

/** Thrown to give up a row that has read notes for long. It is then begun again, and finds them read. */
const INTERRUPTION = Symbol("interruption");

/** What one query may use. Whatever loops, recurses or grows with a query's values reports here first. */
export class Budget {
  private deadline = performance.now() + MAX_MS;
  private sliceEnd = performance.now() + SLICE_MS;
  private row: { started: number; firstRead?: number; readingMs: number } | undefined;
  private steps = 0;
  /** What the present row has made for itself, and all the rest. */
  private rowBytes = 0;
  private bytes = 0;

  step(count = 1): void {
    this.steps += count;
    if (this.steps < STEPS_PER_LOOK) return;
    this.steps = 0;
    const now = performance.now();
    if (now > this.deadline) throw tooLarge(`takes more than ${MAX_MS / 1000} s`);
    if (this.row && now - this.row.started - this.row.readingMs > MAX_ROW_MS) {
      throw tooLarge(`takes more than ${MAX_ROW_MS / 1000} s on one row or group`);
    }
  }

  scan(chars: number): void {
    this.step(1 + chars / CHARS_PER_STEP);
  }

  /** Looking for one text in another cannot be interrupted, and at worst compares each place with all of it. */
  search(text: string, sought: string): void {
    if (text.length * sought.length > MAX_SEARCH_STEPS) {
      throw new VaultError("too_large", "The query looks for a very long text in another.");
    }
    this.scan(text.length + sought.length);
  }

  allocate(bytes: number): void {
    this.rowBytes += bytes;
    if (this.bytes + this.rowBytes > MAX_BYTES) throw tooLarge("needs too much memory");
  }

  /** For what outlasts an interrupted row. By default, all that the row has made so far. */
  keep(bytes?: number): void {
    this.bytes += bytes ?? this.rowBytes;
    if (bytes === undefined) this.rowBytes = 0;
    this.allocate(0);
  }

  makeText(chars: number): void {
    if (chars > MAX_TEXT_CHARS) {
      throw new VaultError("too_large", `The query makes a text of over ${MAX_TEXT_CHARS / 1e6} million characters.`);
    }
    this.allocate(2 * Math.max(0, chars || 0));
    this.scan(Math.max(0, chars || 0));
  }

  makeItems(count: number): void {
    this.allocate(count * ITEM_BYTES);
    this.step(count);
  }

  /** Accounts for a result that may be a new date, duration or link. */
  made<Result>(result: Result): Result {
    if (typeof result === "object" && result !== null && !Array.isArray(result)) this.allocate(OBJECT_BYTES);
    return result;
  }

  holdRows(count: number): void {
    if (count > MAX_ROWS) throw tooLarge(`makes over ${MAX_ROWS.toLocaleString("en")} rows`);
  }

  /** Reading notes is not timed: it is bounded by the vault's size, and the next query gains from it. */
  untimed<Result>(read: () => Result): Result {
    const { row } = this;
    const started = performance.now();
    if (row) {
      row.firstRead ??= started;
      // Going on for as long as it took to get here keeps the cost of beginning again in proportion.
      if (started - row.firstRead > Math.max(SLICE_MS, row.firstRead - row.started)) throw INTERRUPTION;
    }
    const result = read();
    const spent = performance.now() - started;
    this.deadline += spent;
    if (row) row.readingMs += spent;
    return result;
  }

  /** Lets the thread answer other questions, if it is their turn. */
  async giveWay(): Promise<void> {
    this.step(STEPS_PER_LOOK);
    const now = performance.now();
    if (now < this.sliceEnd) return;
    await letQueriesIn();
    this.deadline += performance.now() - now;
    this.sliceEnd = performance.now() + SLICE_MS;
  }

  /** Visits the items in slices. `visit` may be begun again, so it has to read all it needs before it has effects. */
  async forEach<Item>(items: Item[], visit: (item: Item) => void): Promise<void> {
    for (let at = 0; at < items.length; ) {
      this.keep();
      const row = { started: performance.now(), readingMs: 0 };
      if (row.started >= this.sliceEnd) {
        await this.giveWay();
        row.started = performance.now();
      }
      this.row = row;
      try {
        visit(items[at] as Item);
        at++;
      } catch (thrown) {
        if (thrown !== INTERRUPTION) throw thrown;
        this.rowBytes = 0;
        this.deadline += performance.now() - row.started - row.readingMs;
      } finally {
        this.row = undefined;
      }
    }
  }

  /** A stable sort in slices. JavaScript's own finds the sorted runs in a list, and only merges them. */
  async sorted<Item>(items: Item[], order: (a: Item, b: Item) => number): Promise<Item[]> {
    let result = items;
    for (let width = SORTED_AT_ONCE; width === SORTED_AT_ONCE || width < 2 * items.length; width *= 2) {
      const starts = Array.from({ length: Math.ceil(items.length / width) }, (_, at) => at * width);
      const runs: Item[][] = [];
      await this.forEach(starts, (start) => runs.push(result.slice(start, start + width).sort(order)));
      result = ([] as Item[]).concat(...runs);
    }
    return result;
  }
}

function tooLarge(problem: string): VaultError {
  return new VaultError("too_large", `The query ${problem}. Narrow it with FROM, or with a WHERE before FLATTEN.`);
}
