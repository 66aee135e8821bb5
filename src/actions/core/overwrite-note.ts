import { z } from "zod";
import { DANGEROUS_WRITE } from "../../base/scopes.js";
import { overwriteNote as overwrite } from "../../vault/edits/notes.js";
import { defineAction, inputOf } from "../action.js";
import { filePath, revision, writeOutput, writeResult } from "../write-result.js";

export const overwriteNote = defineAction({
  name: "overwrite_note",
  title: "Replace a note",
  description:
    "Replace all of a note, frontmatter included. First fetch the whole of it, past any truncation: " +
    "what content leaves out is removed. To add text use append_note.",
  scope: DANGEROUS_WRITE,
  idempotent: true,
  input: inputOf({ filePath, content: z.string(), revision: revision.unwrap().describe("data.revision from fetch") }),
  output: writeOutput({}),
  target: (input) => input.filePath,
  run: ({ filePath, content, revision }, context) =>
    context.write(async (draft) =>
      writeResult(await overwrite(draft, context.address(filePath), content, revision), {}),
    ),
});
