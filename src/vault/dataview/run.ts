import type { Duration } from "luxon";
import type { Budget } from "./budget.js";
import type { QuerySettings } from "./settings.js";
import type { Expression } from "./syntax.js";
import type { Fields, Value } from "./values.js";

/** What expressions can reach in one run of a query. */
export interface Run {
  budget: Budget;
  settings: QuerySettings;
  /** The note that the query stands in; empty if there is none. */
  origin: string;
  /** The file that a link written in the query leads to. */
  resolve(linkPath: string): string | undefined;
  pageAt(path: string): Fields | undefined;
  /** The values of expressions that are the same for every row. */
  fixed: Map<Expression, Value>;
  differences: Map<string, Duration | null>;
  /** How many lambdas are being called within one another. */
  depth: number;
}
