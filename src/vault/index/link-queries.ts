import type { Database } from "../../base/database.js";
import type { ConfigReader } from "../config.js";
import type { searcher } from "./search.js";
import type { WordIndex } from "./word-index.js";

interface Parts {
  db: Database;
  words: WordIndex;
  search: ReturnType<typeof searcher>;
  readConfig: ConfigReader;
}

export type LinkQueries = ReturnType<typeof linkQueries>;

export function linkQueries(_parts: Parts) {
  return {};
}
