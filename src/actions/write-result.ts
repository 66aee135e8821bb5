import { z } from "zod";
import { hasTemplaterCode } from "../vault/templates/core.js";
import type { Saved } from "../vault/writes/draft.js";
import { shortText } from "./action.js";

export const filePath = shortText.describe("Note path or id, or @daily");
export const revision = z
  .string()
  .min(1)
  .max(100)
  .optional()
  .describe("Refuse if the note changed since this revision");

/** The output of a write, with more keys for `data`. */
export function writeOutput<Shape extends z.ZodRawShape>(more: Shape) {
  const data = z.object({
    filePath: z.string(),
    revision: z.string().optional(),
    writeId: z.string().optional(),
    dryRun: z.boolean().optional(),
    diff: z.string().optional(),
    truncated: z.boolean().optional(),
    notice: z.string().optional(),
    ...more,
  });
  return z.object({ resultPath: z.string(), data });
}

const TEMPLATER_NOTICE =
  "The template holds Templater code (<% %>), which was copied but not run. " +
  "Obsidian may run it and change the note, so fetch the note before relying on its text.";

export function writeResult<More extends object>({ path, revision, template = "" }: Saved, more: More) {
  const notice = hasTemplaterCode(template) ? { notice: TEMPLATER_NOTICE } : {};
  return { resultPath: path, data: { filePath: path, revision, ...more, ...notice } };
}
