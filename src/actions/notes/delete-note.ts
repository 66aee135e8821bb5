import { z } from "zod";
import { DANGEROUS_WRITE } from "../../base/scopes.js";
import { deleteNote as remove } from "../../vault/edits/delete.js";
import { linkIndexOf } from "../../vault/moving/link-index.js";
import { defineAction, inputOf, shortText } from "../action.js";
import { gapsOutput } from "../paging.js";
import { revision, writeOutput } from "../write-result.js";
import { listed, shownPath } from "./listed.js";

const DIVERTED_NOTICE = "The diverted links now lead to another file of the same name.";

export const deleteNote = defineAction({
  name: "delete_note",
  title: "Delete to the trash",
  description:
    "Move a note, attachment or folder to the vault's trash; undo_write brings it back. " +
    "Links to it are counted, not changed.",
  scope: DANGEROUS_WRITE,
  idempotent: false,
  input: inputOf({ filePath: shortText.describe("Path or id; a folder ends in /"), revision }),
  output: writeOutput({
    files: z.number().optional(),
    brokenLinks: z.number().optional(),
    divertedLinks: z.number().optional(),
    linkedFrom: z.array(z.string()).optional(),
    ...gapsOutput,
  }),
  target: (input) => input.filePath,
  async run({ filePath, revision }, context) {
    const index = await linkIndexOf(context.vault);
    return context.write(async (draft) => {
      const { entry, lost, gaps } = await remove(draft, context.address(filePath), index, revision);
      const data = {
        filePath: shownPath(entry),
        files: entry.kind === "folder" ? lost?.files : undefined,
        brokenLinks: lost?.broken,
        ...(lost?.diverted ? { divertedLinks: lost.diverted, notice: DIVERTED_NOTICE } : {}),
        linkedFrom: listed(lost?.linkedFrom ?? []),
        ...gaps,
      };
      return { resultPath: data.filePath, data };
    });
  },
});
