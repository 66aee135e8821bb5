import { z } from "zod";
import { DANGEROUS_WRITE } from "../../base/scopes.js";
import { editNote as edit } from "../../vault/edits/notes.js";
import type { Edit } from "../../vault/note/edit.js";
import { type Action, defineAction, inputOf, shortText } from "../action.js";
import { filePath, revision, writeOutput, writeResult } from "../write-result.js";

export const oneEdit = z.strictObject({
  find: z.string().optional().describe("Exact text that occurs once"),
  heading: shortText.optional().describe("Its body, subsections too; with find, where to look"),
  blockId: shortText.optional(),
  replace: z.string().optional().describe("Empty removes"),
  all: z.boolean().optional().describe("Every match"),
  useRegex: z.boolean().optional(),
  addBlockId: shortText.optional().describe("Give the target this ^id"),
});

export const editNote = editNoteTaking(oneEdit, "exact text, a section or a block");

/** `targets` says what such an edit can replace. */
export function editNoteTaking(anEdit: z.ZodType<Edit>, targets: string): Action {
  return defineAction({
    name: "edit_note",
    title: "Edit a note",
    description:
      `Replace or remove ${targets}, leaving the rest as it is. Fetch the note first. ` +
      "Edits apply in order, all or none. Prefer this to overwrite_note.",
    scope: DANGEROUS_WRITE,
    idempotent: false,
    input: inputOf({ filePath, edits: z.array(anEdit).min(1).max(50), revision }),
    output: writeOutput({ replacements: z.number() }),
    target: (input) => input.filePath,
    run: ({ filePath, edits, revision }, context) =>
      context.write(async (draft) => {
        const { replacements, ...saved } = await edit(draft, context.address(filePath), edits, revision);
        return writeResult(saved, { replacements });
      }),
  });
}
