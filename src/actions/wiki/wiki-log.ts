import { z } from "zod";
import { WRITE } from "../../base/scopes.js";
import { appendToLog, LOG_OPS, referenceTo } from "../../vault/wiki/log.js";
import { withoutBrackets } from "../../vault/wiki/text.js";
import { defineAction, inputOf, shortText } from "../action.js";
import { writeOutput, writeResult } from "../write-result.js";
import { dayOf, layoutFor, name, passage, wikiRoot } from "./shared.js";

export const wikiLog = defineAction({
  name: "wiki_log",
  title: "Add to the wiki's log",
  description: "Add a dated log entry. wiki_ingest and wiki_merge log themselves.",
  scope: WRITE,
  idempotent: false,
  input: inputOf({
    op: z.enum(LOG_OPS).default("note"),
    title: name,
    body: passage.optional(),
    refs: z.array(shortText).max(100).optional().describe("Paths to link"),
    date: shortText.optional(),
    wikiRoot,
  }),
  output: writeOutput({ date: z.string() }),
  target: (input) => input.wikiRoot ?? input.refs?.[0],
  async run({ op, title, body, refs = [], date, wikiRoot }, context) {
    const [layout, day] = [await layoutFor(context, wikiRoot), await dayOf(date)];
    const links = refs.map((ref) => referenceTo(context.address(withoutBrackets(ref))));
    return context.write(async (draft) =>
      writeResult(await appendToLog(draft, layout, { day, op, title, body, links }), { date: day }),
    );
  },
});
