import { z } from "zod";
import { wikiHeading } from "../../vault/wiki/config.js";
import { planReindex } from "../../vault/wiki/reindex.js";
import { defineAction, inputOf } from "../action.js";
import { gapsOutput } from "../paging.js";
import { revision, writeOutput, writeResult } from "../write-result.js";
import { addsUnless, layoutFor, wikiRoot } from "./shared.js";

const OUTDATED = "Some entries are for deleted pages or have an old title or summary. rebuild: true mends them.";

export const wikiReindex = defineAction({
  name: "wiki_reindex",
  title: "Update the wiki's index",
  description: "Add unlisted pages to the wiki's index. The owner's own text in it stays.",
  ...addsUnless("rebuild"),
  idempotent: true,
  input: inputOf({
    rebuild: z.boolean().optional().describe("Also drop dead entries, refresh summaries, sort"),
    includeCounts: z.boolean().optional(),
    indexHeading: wikiHeading.optional(),
    revision,
    wikiRoot,
  }),
  output: writeOutput({ pages: z.number(), added: z.number(), outdated: z.number(), ...gapsOutput }),
  target: (input) => input.wikiRoot,
  async run({ wikiRoot, indexHeading, ...options }, context) {
    const layout = await layoutFor(context, wikiRoot, { headings: { indexSources: indexHeading } });
    const plan = await planReindex(context.vault, layout, options);
    return context.write(async (draft) => {
      const { saved, gaps, ...counts } = await plan(draft);
      const notice = counts.outdated > 0 && !options.rebuild && { notice: OUTDATED };
      return writeResult(saved, { ...counts, ...gaps, ...notice });
    });
  },
});
