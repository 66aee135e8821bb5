import { z } from "zod";
import { WRITE } from "../../base/scopes.js";
import { editBoard as edit } from "../../vault/kanban/edit.js";
import { BOARD_OPS, type BoardOperation } from "../../vault/kanban/operations.js";
import { defineAction, inputOf, shortText } from "../action.js";
import { resolveFields } from "../task-fields.js";
import { revision, writeOutput, writeResult } from "../write-result.js";

const operation = z.strictObject({
  op: z.enum(BOARD_OPS),
  card: z.string().max(10_000).optional().describe("A new card's text, or words from an existing one"),
  column: shortText.optional().describe("Where to; may be Archive"),
  from: shortText.optional().describe("The card's column, if unclear"),
  position: z.int().min(1).optional().describe("1 is the top"),
  date: shortText.optional().describe("none clears it"),
});

const outcome = z.object({
  card: z.string(),
  column: z.string(),
  position: z.number(),
  completed: z.boolean(),
  notice: z.string(),
});

export const editBoard = defineAction({
  name: "edit_board",
  title: "Edit a Kanban board",
  description:
    "Add, move, complete and date a Kanban board's cards, in order, all or none. A card keeps its sub-lines. " +
    "Read it with fetch, view board. To reword or delete a card use edit_note.",
  scope: WRITE,
  idempotent: false,
  input: inputOf({
    filePath: shortText,
    operations: z.array(operation).min(1).max(50),
    createIfMissing: z.boolean().optional(),
    revision,
  }),
  output: writeOutput({ items: z.array(outcome.partial()) }),
  target: (input) => input.filePath,
  async run({ filePath, operations, ...options }, context) {
    const dated: BoardOperation[] = [];
    for (const { date, ...rest } of operations) {
      dated.push({ ...rest, date: (await resolveFields({ dueDate: date }, null)).dueDate });
    }
    return context.write(async (draft) => {
      const { touched, ...saved } = await edit(draft, context.address(filePath), dated, options);
      return writeResult(saved, { items: touched });
    });
  },
});
