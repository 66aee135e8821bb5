import type { Action } from "../action.js";
import { wikiIngest } from "./wiki-ingest.js";
import { wikiInit } from "./wiki-init.js";
import { wikiLint } from "./wiki-lint.js";
import { wikiLog } from "./wiki-log.js";
import { wikiMerge } from "./wiki-merge.js";
import { wikiQuery } from "./wiki-query.js";
import { wikiReindex } from "./wiki-reindex.js";

export { prompts } from "./prompts.js";
export { resources } from "./resources.js";

export const actions: Action[] = [wikiInit, wikiIngest, wikiQuery, wikiLint, wikiMerge, wikiLog, wikiReindex];
