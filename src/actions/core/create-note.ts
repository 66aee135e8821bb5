import { z } from "zod";
import { WRITE } from "../../base/scopes.js";
import { createNote as create } from "../../vault/edits/notes.js";
import { VaultError } from "../../vault/errors.js";
import { defineAction, inputOf, shortText } from "../action.js";
import { writeOutput, writeResult } from "../write-result.js";

export const createNote = defineAction({
  name: "create_note",
  title: "Create a note",
  description: "Create a new note, and any folders it needs. Fails if it exists: then use append_note.",
  scope: WRITE,
  idempotent: true,
  input: inputOf({
    filePath: shortText.describe("Such as Projects/Plan.md; ending in / makes a folder"),
    content: z.string().optional(),
    template: shortText.optional().describe("A template's name or path; content follows it"),
    variables: z.record(z.string(), z.string()).optional().describe("Values for the template's {{names}}"),
  }),
  output: writeOutput({ unfilled: z.array(z.string()).optional() }),
  target: (input) => input.filePath,
  run: ({ filePath, vault: _, ...wanted }, context) =>
    context.write(async (draft) => {
      const address = context.address(filePath);
      if (!/[/\\]$/.test(address)) {
        const { unfilled, ...saved } = await create(draft, address, wanted);
        return writeResult(saved, unfilled.length > 0 ? { unfilled } : {});
      }
      if (Object.values(wanted).some(Boolean)) {
        throw new VaultError("invalid_input", "A path that ends in / makes a folder. Add the note's name to it.");
      }
      const path = `${await draft.createFolder(address)}/`;
      return { resultPath: path, data: { filePath: path } };
    }),
});
