import type { Database } from "../../base/database.js";

/** Numbers that all the processes sharing an index agree on. Each is 0 at first. */
type Fact =
  /** Goes up by one with each transaction that writes or removes notes. */
  | "change"
  /** Goes up whenever an attachment comes or goes. */
  | "attachments"
  /** The change up to which the stored word lists are complete. */
  | "merged"
  /** 1 once the whole vault has been indexed. */
  | "complete";

export function factsOf(db: Database) {
  const select = db.prepare<[Fact], number>("SELECT value FROM facts WHERE name = ?").pluck();
  const save = db.prepare<[Fact, number]>("REPLACE INTO facts VALUES (?, ?)");
  return {
    get: (name: Fact): number => select.get(name) ?? 0,
    set: (name: Fact, value: number): void => void save.run(name, value),
  };
}
