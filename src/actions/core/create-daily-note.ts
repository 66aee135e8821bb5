import { z } from "zod";
import { WRITE } from "../../base/scopes.js";
import { ensurePeriodicNote } from "../../vault/edits/notes.js";
import { PERIODS } from "../../vault/periodic/notes.js";
import { defineAction, inputOf, shortText } from "../action.js";
import { writeOutput, writeResult } from "../write-result.js";

export const createDailyNote = defineAction({
  name: "create_daily_note",
  title: "Create a daily note",
  description: "Create a daily or other periodic note from the vault's template. One that exists is left as it is.",
  scope: WRITE,
  idempotent: true,
  input: inputOf({
    date: shortText.optional().describe("ISO or English; default today"),
    period: z.enum(PERIODS).default("daily"),
  }),
  output: writeOutput({ created: z.boolean() }),
  target: ({ period, date }) => (date ? `@${period}:${date}` : `@${period}`),
  run: ({ period, date }, context) =>
    context.write(async (draft) => {
      const saved = await ensurePeriodicNote(draft, period, date);
      return writeResult(saved, { created: saved.created });
    }),
});
