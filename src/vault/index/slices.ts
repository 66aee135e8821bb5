import { setImmediate as letQueriesIn } from "node:timers/promises";
import type { Database } from "../../base/database.js";

/** The longest that a query, or another process, waits behind indexing. */
const SLICE_MS = 40;

/** Works through `items` in short write transactions. `work` is given those of one transaction. */
export async function writeInSlices<Item>(
  db: Database,
  items: Item[],
  work: (slice: Iterable<Item>) => void,
  afterSlice?: (done: number) => Promise<void>,
): Promise<void> {
  let done = 0;
  function* slice(): Generator<Item> {
    const deadline = performance.now() + SLICE_MS;
    do yield items[done++] as Item;
    while (done < items.length && performance.now() < deadline);
  }
  const transaction = db.transaction(() => work(slice()));
  while (done < items.length) {
    transaction.immediate();
    await afterSlice?.(done);
    if (done < items.length) await letQueriesIn();
  }
}
