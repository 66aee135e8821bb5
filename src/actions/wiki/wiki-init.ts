import { z } from "zod";
import { planInit } from "../../vault/wiki/init.js";
import { defineAction, inputOf } from "../action.js";
import { writeOutput } from "../write-result.js";
import { addsUnless, layoutFor, wikiRoot } from "./shared.js";

export const wikiInit = defineAction({
  name: "wiki_init",
  title: "Set up the wiki",
  description: "Create whatever the wiki lacks: folders, index, log and schema page.",
  ...addsUnless("force"),
  idempotent: true,
  input: inputOf({ force: z.boolean().optional().describe("Replace the index and schema page"), wikiRoot }),
  output: writeOutput({ wikiRoot: z.string(), created: z.array(z.string()), reseeded: z.array(z.string()) }),
  target: (input) => input.wikiRoot,
  async run(input, context) {
    const layout = await layoutFor(context, input.wikiRoot);
    const { root, schema } = layout.places;
    const plan = await planInit(context.vault, layout, input.force);
    return context.write(async (draft) => ({
      resultPath: schema,
      data: { filePath: schema, wikiRoot: root, ...(await plan(draft)) },
    }));
  },
});
