import { z } from "zod";
import { DANGEROUS_WRITE } from "../../base/scopes.js";
import { moveNote as move, type Relinked } from "../../vault/edits/move.js";
import { linkIndexOf } from "../../vault/moving/link-index.js";
import { defineAction, inputOf, shortText } from "../action.js";
import { writeOutput } from "../write-result.js";
import { listed, shownPath } from "./listed.js";

const paths = z.array(z.string()).optional();

export const moveNote = defineAction({
  name: "move_note",
  title: "Move or rename",
  description:
    "Move or rename a note, attachment, canvas or folder. Links to it and from it are updated in the same write. " +
    "Never replaces a file.",
  scope: DANGEROUS_WRITE,
  idempotent: false,
  input: inputOf({
    from: shortText.describe("Path or id; a folder may end in /"),
    to: shortText.describe("The whole new path, folder included, or a folder to move into: Archive/, or / for the top"),
    updateLinks: z.boolean().optional().describe("false leaves links as is"),
  }),
  output: writeOutput({
    from: z.string(),
    linksUpdated: z.number().optional(),
    filesUpdated: z.number().optional(),
    updated: paths,
    notUpdated: paths,
    unreadable: paths,
  }),
  target: (input) => input.from,
  async run({ from, to, updateLinks }, context) {
    const index = updateLinks === false ? undefined : await linkIndexOf(context.vault);
    return context.write(async (draft) => {
      const { entry, path, relinked } = await move(draft, context.address(from), context.address(to.trim()), index);
      const filePath = shownPath({ ...entry, path });
      return { resultPath: filePath, data: { filePath, from: shownPath(entry), ...(relinked && report(relinked)) } };
    });
  },
});

function report({ links, updated, notUpdated, unreadable }: Relinked) {
  const notices = [
    notUpdated.length > 0 &&
      `Links had to change in ${notUpdated.length} more (notUpdated), which this connection may not write.`,
    unreadable.length > 0 && "Any links in the unreadable files were not checked.",
  ].filter(Boolean);
  return {
    linksUpdated: links,
    filesUpdated: updated.length,
    updated: listed(updated),
    notUpdated: listed(notUpdated),
    unreadable: listed(unreadable),
    notice: notices.length > 0 ? `${notices.join(" ")} Tell the owner; undo_write takes the move back.` : undefined,
  };
}
