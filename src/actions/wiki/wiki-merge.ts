import { z } from "zod";
import { today } from "../../vault/dates/days.js";
import { wikiHeading } from "../../vault/wiki/config.js";
import { mergeIntoPage } from "../../vault/wiki/merge.js";
import { findNamesakes } from "../../vault/wiki/merge-target.js";
import { withTitlesLinked } from "../../vault/wiki/title-links.js";
import { defineAction, inputOf, shortText } from "../action.js";
import { gapsOutput } from "../paging.js";
import { revision, writeOutput, writeResult } from "../write-result.js";
import { addsUnless, layoutFor, name, passage, summary, wikiRoot } from "./shared.js";

export const wikiMerge = defineAction({
  name: "wiki_merge",
  title: "Add to a wiki page",
  description: "Add cited text to a wiki page, named by title (or alias) or by targetPath. A missing page is created.",
  ...addsUnless("replace"),
  idempotent: false,
  input: inputOf({
    title: name.optional(),
    targetPath: shortText.optional(),
    newSection: passage.describe("Markdown"),
    heading: wikiHeading.optional(),
    pageType: z.enum(["concept", "entity"]).optional(),
    entityKind: z.enum(["person", "place", "org", "work", "other"]).optional(),
    citationSource: shortText.optional().describe("A source page's path"),
    citationQuote: passage.optional(),
    summary,
    aliases: z.array(name).max(50).optional(),
    replace: z.boolean().optional().describe("Overwrite summary, aliases or kind"),
    revision,
    wikiRoot,
  }),
  output: writeOutput({ created: z.boolean(), heading: z.string(), ...gapsOutput }),
  target: (input) => input.targetPath ?? input.citationSource ?? input.wikiRoot,
  async run(input, context) {
    const layout = await layoutFor(context, input.wikiRoot);
    const { namesakes, gaps } = await findNamesakes(context.vault, layout, input);
    const merge = {
      ...input,
      day: today(),
      namesakes,
      newSection: await withTitlesLinked(context.vault, layout, input.newSection),
      targetPath: input.targetPath ? context.address(input.targetPath) : undefined,
      citationSource: input.citationSource && context.address(input.citationSource),
    };
    return context.write(async (draft) => {
      const { heading, ...saved } = await mergeIntoPage(draft, layout, merge);
      return writeResult(saved, { created: saved.created, heading, ...gaps });
    });
  },
});
