import { z } from "zod";
import { DANGEROUS_WRITE, WRITE } from "../../base/scopes.js";
import { ITEM_TYPES } from "../../vault/canvas/operations.js";
import { editCanvas as edit } from "../../vault/edits/canvas.js";
import { VaultError } from "../../vault/errors.js";
import { defineAction, inputOf, shortText } from "../action.js";
import { revision, writeOutput, writeResult } from "../write-result.js";
import { nameOrNumber } from "./arguments.js";

const FARTHEST = 1e7;

const name = shortText.optional();
const side = z.enum(["top", "right", "bottom", "left"]).optional();
const end = z.enum(["none", "arrow"]).optional();
const coordinate = z.int().min(-FARTHEST).max(FARTHEST).optional();
const length = z.int().min(1).max(FARTHEST).optional();

const operation = z.strictObject({
  op: z.enum(["add", "update", "remove"]),
  id: name.describe("On add, optional: a name for later operations"),
  type: z.enum(ITEM_TYPES).optional().describe("Needed only for a group"),
  text: z.string().optional().describe("Markdown"),
  file: name,
  subpath: name,
  url: name,
  label: name.describe("Of a group or edge"),
  color: nameOrNumber.describe('"1" to "6", or #hex'),
  near: name.describe("Place beside this node, or in this group"),
  x: coordinate,
  y: coordinate,
  width: length,
  height: length,
  fromNode: name,
  toNode: name,
  fromSide: side,
  toSide: side,
  fromEnd: end,
  toEnd: end,
  background: name,
  backgroundStyle: z.enum(["cover", "ratio", "repeat"]).optional(),
});

export const editCanvas = defineAction({
  name: "edit_canvas",
  title: "Edit a canvas",
  description:
    "Add, update or remove a canvas's nodes and edges, in order, all or none. Leave out x, y, sizes and sides " +
    "to have them chosen. Removing a node removes its edges. update, remove and url need dangerous-write. " +
    "Read it with fetch, view canvas.",
  scope: WRITE,
  otherScope: DANGEROUS_WRITE,
  mayDestroy: true,
  idempotent: false,
  input: inputOf({
    filePath: shortText,
    operations: z.array(operation).max(100).optional(),
    createIfMissing: z.boolean().optional(),
    revision,
  }),
  output: writeOutput({ created: z.boolean(), items: z.array(z.looseObject({ id: z.string() })) }),
  target: (input) => input.filePath,
  basis: async ({ operations = [] }) => ({
    scope: operations.every(({ op }) => op === "add") ? WRITE : DANGEROUS_WRITE,
  }),
  run: ({ filePath, operations = [], ...options }, context) =>
    context.write(async (draft) => {
      if (operations.length === 0 && !options.createIfMissing) {
        throw new VaultError("invalid_input", "Give operations, or createIfMissing for an empty canvas.");
      }
      const { touched, ...saved } = await edit(draft, context.address(filePath), operations, options);
      return writeResult(saved, { created: saved.created, items: touched.map((item) => ({ ...item })) });
    }),
});
