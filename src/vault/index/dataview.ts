import type { Database } from "../../base/database.js";
import type { LinkQueries } from "./link-queries.js";
import type { EngineHooks } from "./reconcile.js";

export function dataviewQueries(_parts: { db: Database; hooks: EngineHooks; links: LinkQueries }) {
  return {};
}
