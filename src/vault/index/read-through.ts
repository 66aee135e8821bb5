import { setImmediate as letQueriesIn } from "node:timers/promises";
import type { Database } from "../../base/database.js";
import { VaultError } from "../errors.js";
import type { BareText } from "./texts.js";

const BUDGET_MS = 10_000;
const BATCH_BYTES = 250_000;
const BYTES_FOR_A_ROW = 500;

/** Yields notes a batch at a time, letting other queries in between, and gives up on a search that reads too much. */
export function throughReader<Note extends BareText>(db: Database, readText: (path: string) => Note | undefined) {
  const readBatch = db.transaction((remaining: string[]) => {
    const batch: Note[] = [];
    for (let bytes = 0; bytes < BATCH_BYTES && remaining.length > 0; ) {
      const note = readText(remaining.pop() as string);
      if (note) batch.push(note);
      bytes += (note?.text.length ?? 0) + BYTES_FOR_A_ROW;
    }
    return batch;
  });

  return async function* (paths: Iterable<string>): AsyncGenerator<Note[]> {
    const deadline = performance.now() + BUDGET_MS;
    for (const remaining = [...paths].reverse(); remaining.length > 0; await letQueriesIn()) {
      if (performance.now() > deadline) {
        throw new VaultError("too_large", "This search reads too much. Simplify it, or narrow it with searchInPath.");
      }
      yield readBatch(remaining);
    }
  };
}
