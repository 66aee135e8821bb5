import { setImmediate as letQueriesIn } from "node:timers/promises";
import type { Database } from "../../../base/database.js";
import type { Area } from "../../area.js";
import type { QueryAnswer, QueryRequest } from "../../dataview/execute.js";
import type { LinkQueries } from "../links/queries.js";

export function dataviewQueries({ db, links }: { db: Database; links: LinkQueries }) {
  let loaded: Promise<(area: Area, request: QueryRequest) => Promise<QueryAnswer>> | undefined;
  let previous: Promise<unknown> = Promise.resolve();

  return {
    /** Queries take turns, so that their memory does not add up. The engine is loaded for the first. */
    dataview(area: Area, request: QueryRequest): Promise<QueryAnswer> {
      loaded ??= import("./library.js").then(({ queryRunner }) => queryRunner(db, links));
      const answer = Promise.all([loaded, previous.then(() => letQueriesIn())]).then(([run]) => run(area, request));
      previous = answer.catch(() => {});
      return answer;
    },
  };
}
