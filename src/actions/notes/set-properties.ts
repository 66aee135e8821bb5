import { z } from "zod";
import { DANGEROUS_WRITE } from "../../base/scopes.js";
import { setProperties as set } from "../../vault/edits/properties.js";
import { defineAction, inputOf, shortText } from "../action.js";
import { filePath, revision, writeOutput, writeResult } from "../write-result.js";

const names = z.array(z.string().min(1).max(200)).max(50).optional();

/** An inline field is text, but models send a rating as a number. */
const fieldValue = z.preprocess(
  (value) => (typeof value === "number" || typeof value === "boolean" ? String(value) : value),
  shortText,
);

const oneField = z.strictObject({
  key: z.string().min(1).max(200),
  value: fieldValue.optional(),
  op: z.enum(["set", "add", "remove"]).optional().describe("set (default) changes or adds it"),
  lineNumber: z.int().min(1).optional().describe("The line that has it, or is to get it"),
  syntax: z.enum(["full-line", "bracket", "paren"]).optional().describe("Of a new field"),
  insertAt: z.enum(["start", "end"]).optional().describe("Of a new field"),
});

const FIELDS_EXAMPLE = 'Give a list of at most 50, such as [{"key":"rating","value":"5"}]';

const BROKEN_NOTICE =
  "The note's frontmatter is not valid YAML, so Obsidian shows none of its properties. " +
  "Fetch it, and set the faulty property again to mend it.";

export const setProperties = defineAction({
  name: "set_properties",
  title: "Set properties",
  description: "Change a note's frontmatter properties, tags and Dataview inline fields, leaving the rest as it is.",
  scope: DANGEROUS_WRITE,
  idempotent: false,
  input: inputOf({
    filePath,
    set: z
      .record(z.string(), z.unknown())
      .optional()
      .describe('Such as {"done":true,"due":"2031-02-03","up":["[[Note]]"]}. Replaces a whole list'),
    unset: names.describe("Properties to remove"),
    unsetOthers: z.boolean().optional().describe("Remove all properties not in set"),
    addTags: names.describe("To the tags property"),
    removeTags: names.describe("From the tags property and the text"),
    fields: z.array(oneField, { error: FIELDS_EXAMPLE }).max(50).optional().describe("Inline fields, key:: value"),
    revision,
  }),
  output: writeOutput({ absent: z.array(z.string()).optional() }),
  target: (input) => input.filePath,
  run: ({ filePath, vault: _, ...changes }, context) =>
    context.write(async (draft) => {
      const { absent, isBroken, ...saved } = await set(draft, context.address(filePath), changes);
      return writeResult(saved, { ...(absent.length > 0 && { absent }), ...(isBroken && { notice: BROKEN_NOTICE }) });
    }),
});
