import { z } from "zod";
import { editNoteTaking, oneEdit } from "../core/edit-note.js";
import { nameOrNumber } from "./arguments.js";

export const editNote = editNoteTaking(
  oneEdit.extend({
    fence: nameOrNumber.describe("Number or ^id; replace is the code inside"),
    slide: z.int().min(1).optional().describe("Number; rulers in replace add slides"),
  }),
  "exact text, a section, a block, a fence's code or a Marp slide",
);
