import { setImmediate as letQueriesIn } from "node:timers/promises";
import { VaultError } from "../errors.js";

const MAX_MS = 5000;
/** For an estimate of all that the query makes, whether or not it keeps it. */
const MAX_BYTES = 400e6;
const MAX_ROWS = 500_000;
const SLICE_MS = 40;
const STEPS_PER_LOOK = 500;
const CHARS_PER_STEP = 100;
const MAX_TEXT_CHARS = 5e6;
const MAX_SEARCH_STEPS = 1e9;
const ITEM_BYTES = 48;
const OBJECT_BYTES = 600;
const ADVICE = "Narrow it with FROM, or with a WHERE before FLATTEN.";

/** What one query may use. Whatever loops, recurses or grows with a query's values reports here first. */
export class Budget {
  private deadline = performance.now() + MAX_MS;
  private sliceEnd = performance.now() + SLICE_MS;
  private steps = 0;
  private bytes = 0;

  step(count = 1): void {
    this.steps += count;
    if (this.steps < STEPS_PER_LOOK) return;
    this.steps = 0;
    if (performance.now() > this.deadline) {
      throw new VaultError("too_large", `The query takes more than ${MAX_MS / 1000} s. ${ADVICE}`);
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
    this.bytes += bytes;
    if (this.bytes > MAX_BYTES) throw new VaultError("too_large", `The query needs too much memory. ${ADVICE}`);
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
    if (count <= MAX_ROWS) return;
    throw new VaultError("too_large", `The query makes over ${MAX_ROWS.toLocaleString("en")} rows. ${ADVICE}`);
  }

  /** Reading notes is not timed: it is bounded by the vault's size, and the next query gains from it. */
  untimed<Result>(work: () => Result): Result {
    const started = performance.now();
    const result = work();
    this.deadline += performance.now() - started;
    return result;
  }

  /** Visits the items in slices, between which the thread answers other questions. */
  async forEach<Item>(items: Iterable<Item>, visit: (item: Item) => void): Promise<void> {
    for (const item of items) {
      visit(item);
      const now = performance.now();
      if (now < this.sliceEnd) continue;
      this.step(STEPS_PER_LOOK);
      await letQueriesIn();
      this.deadline += performance.now() - now;
      this.sliceEnd = performance.now() + SLICE_MS;
    }
  }
}
