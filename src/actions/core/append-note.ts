import { z } from "zod";
import { WRITE } from "../../base/scopes.js";
import { appendToNote } from "../../vault/edits/notes.js";
import { defineAction, inputOf, shortText } from "../action.js";
import { filePath, revision, writeOutput, writeResult } from "../write-result.js";

export const appendNote = defineAction({
  name: "append_note",
  title: "Add to a note",
  description:
    "Add Markdown to a note, at its end or start, under a heading or beside a block. Nothing is replaced. " +
    "@daily and other periodic notes are created if need be. For to-dos use create_task.",
  scope: WRITE,
  idempotent: false,
  input: inputOf({
    filePath,
    content: z.string(),
    mode: z.enum(["append", "prepend"]).default("append"),
    heading: shortText.optional().describe("An existing heading to add under. A new one goes in content"),
    blockId: shortText.optional(),
    createIfMissing: z.boolean().optional(),
    revision,
  }),
  output: writeOutput({ created: z.boolean(), lineNumber: z.number() }),
  target: (input) => input.filePath,
  run: ({ filePath, ...addition }, context) =>
    context.write(async (draft) => {
      const { line, ...saved } = await appendToNote(draft, context.address(filePath), addition);
      return writeResult(saved, { created: saved.created, lineNumber: line + 1 });
    }),
});
