import { z } from "zod";
import { READ } from "../../base/scopes.js";
import { today } from "../../vault/dates/days.js";
import { MAX_STALE_DAYS } from "../../vault/wiki/config.js";
import { defineAction, inputOf } from "../action.js";
import { pageArguments, pageOutput, pager } from "../paging.js";
import { existingLayout, wikiRoot } from "./shared.js";

const text = z.string();
const listOf = <Shape extends z.ZodRawShape>(shape: Shape) => z.array(z.object(shape));

export const wikiLint = defineAction({
  name: "wiki_lint",
  title: "Check the wiki",
  description:
    "Report orphans, brokenLinks, stale pages, missingPages, tagSingletons and indexMismatch. limit is per list.",
  scope: READ,
  idempotent: true,
  input: inputOf({ staleDays: z.int().min(1).max(MAX_STALE_DAYS).optional(), ...pageArguments(25, 500), wikiRoot }),
  output: z.object({
    data: z.object({
      ...pageOutput,
      orphans: listOf({ path: text }),
      brokenLinks: listOf({ sourcePath: text, lineNumber: z.number(), brokenLink: text }),
      stale: listOf({ path: text, kind: text, dateField: text, ageDays: z.number().optional() }),
      missingPages: listOf({ sourcePath: text, target: text, suggestedKind: text }),
      tagSingletons: listOf({ tag: text, page: text }),
      indexMismatch: z.object({ missingFromIndex: z.array(text), staleEntries: z.array(text) }),
      totals: z.record(text, z.number()),
      pagesScanned: z.number(),
      staleDays: z.number(),
      mayBeOutdated: z.boolean().optional(),
    }),
  }),
  target: (input) => input.wikiRoot,
  async run(input, context) {
    const { places, staleDays } = await existingLayout(context, input.wikiRoot, { staleDays: input.staleDays });
    const { offset, page } = pager(input);
    const request = { today: today(), staleDays, offset, limit: input.limit };
    const { findings, totals, pagesScanned, gaps } = await context.vault.ask(undefined, (call, area) =>
      call("wikiLint", area, places, request),
    );
    // The lists are paged side by side, so that a long one cannot keep another off the first page.
    const lists: unknown[][] = Object.values(findings);
    const depth = Math.max(...lists.map((list) => list.length));
    const rows = Array.from({ length: depth }, (_, at) => lists.map((list) => list[at]));
    const { items, data } = page(rows, Math.max(...Object.values(totals)), gaps);
    for (const list of lists) list.splice(items.length);
    const { missingFromIndex, staleEntries, ...others } = findings;
    const total = Object.values(totals).reduce((sum, count) => sum + count);
    const indexMismatch = { missingFromIndex, staleEntries };
    // Elsewhere `stale` says that the answer may be out of date. Here it is the name of a finding.
    const { stale: mayBeOutdated, ...paging } = data;
    return { data: { pagesScanned, staleDays, totals, ...others, indexMismatch, ...paging, total, mayBeOutdated } };
  },
});
