import { z } from "zod";
import { WRITE } from "../../base/scopes.js";
import { wikiHeading } from "../../vault/wiki/config.js";
import { ingestSource } from "../../vault/wiki/ingest.js";
import { defineAction, inputOf, shortText } from "../action.js";
import { gapsOutput } from "../paging.js";
import { writeOutput, writeResult } from "../write-result.js";
import { findSubjects, proposeEdits } from "./proposals.js";
import { dayOf, layoutFor, line, name, summary, wikiRoot } from "./shared.js";

const names = z.array(name).max(20).optional();
const proposedEdit = z.object({
  action: z.string(),
  parameters: z.record(z.string(), z.unknown()),
  reason: z.string(),
});

export const wikiIngest = defineAction({
  name: "wiki_ingest",
  title: "File a source in the wiki",
  description:
    "Write a source's wiki page and log it. Then call each of data.proposedEdits that is right, in order: " +
    "they link it from the related pages and the index.",
  scope: WRITE,
  idempotent: true,
  input: inputOf({
    title: name,
    content: z.string().optional().describe("The source's text"),
    sourcePath: shortText.optional().describe("Or the vault file that holds it"),
    summary: summary.describe("One sentence"),
    relatedConcepts: names,
    relatedEntities: names.describe("People, places, organisations, works"),
    sourceType: z.enum(["article", "paper", "note", "transcript", "other"]).default("article"),
    url: shortText.optional(),
    author: line.optional(),
    tags: z.array(line).max(50).optional(),
    confidence: z.enum(["low", "medium", "high"]).optional(),
    slug: line.optional(),
    ingestedAt: shortText.optional(),
    indexHeading: wikiHeading.optional(),
    conceptHeading: wikiHeading.optional(),
    entityHeading: wikiHeading.optional(),
    wikiRoot,
  }),
  output: writeOutput({ proposedEdits: z.array(proposedEdit), ...gapsOutput }),
  target: (input) => input.sourcePath ?? input.wikiRoot,
  async run(input, context) {
    const layout = await layoutFor(context, input.wikiRoot);
    const { subjects, gaps } = await findSubjects(context.vault, layout, input);
    const sourcePath = input.sourcePath && context.address(input.sourcePath);
    const source = { ...input, sourcePath, day: await dayOf(input.ingestedAt) };
    return context.write(async (draft) => {
      const saved = await ingestSource(draft, layout, source);
      const proposal = proposeEdits(draft.access, layout, subjects, {
        ...input,
        path: saved.path,
        vault: context.vault.id,
      });
      return writeResult(saved, { ...proposal, ...gaps });
    });
  },
});
