import { z } from "zod";
import { WRITE } from "../../base/scopes.js";
import { createTasks } from "../../vault/edits/tasks.js";
import { VaultError } from "../../vault/errors.js";
import { taskRef } from "../../vault/tasks/ref.js";
import { defineAction, inputOf, shortText } from "../action.js";
import { MAX_TASKS_PER_CALL, resolveFields, tags, taskFields, writtenLines } from "../task-fields.js";
import { revision, writeOutput, writeResult } from "../write-result.js";

export const createTask = defineAction({
  name: "create_task",
  title: "Add tasks",
  description:
    "Add a task (text) or several (tasks) to a note, by default today's daily note. The vault's task format is " +
    'applied for you. Dates are ISO or English, such as "next friday"; recurrence is like "every week", with a first date.',
  scope: WRITE,
  idempotent: false,
  input: inputOf({
    text: z.string().optional().describe("One line, with no checkbox or dates"),
    ...taskFields,
    tags,
    status: shortText.optional().describe("As in update_task; default incomplete"),
    tasks: z
      .array(z.strictObject({ text: z.string(), ...taskFields, tags }))
      .min(1)
      .max(MAX_TASKS_PER_CALL)
      .optional()
      .describe("Instead of text; fields beside it are their defaults"),
    filePath: shortText.default("@daily"),
    section: shortText.optional().describe("An existing heading to add under"),
    mode: z.enum(["append", "prepend"]).optional(),
    revision,
  }),
  output: writeOutput({
    taskRef: z.string().optional(),
    taskRefs: z.array(z.string()).optional(),
    lines: z.array(z.string()),
  }).extend({
    taskLineNumber: z.number(),
  }),
  target: (input) => input.filePath,
  async run({ text, tasks, filePath, section, mode, revision, vault: _, ...shared }, context) {
    const wanted = text === undefined ? tasks : !tasks && [{ text }];
    if (!wanted) throw new VaultError("invalid_input", "Give either text, for one task, or tasks, for several.");
    const drafts = await Promise.all(
      wanted
        .map((own) => ({ ...shared, ...own }))
        .map(async (task) => ({ ...task, ...(await resolveFields(task, undefined)) })),
    );
    return context.write(async (draft) => {
      const options = { section, mode, revision };
      const { added, ...saved } = await createTasks(draft, context.address(filePath), drafts, options);
      const refs = added.map((checkbox) => taskRef(context.noteId(saved.path), checkbox));
      const named = tasks ? { taskRefs: refs } : { taskRef: refs[0] };
      return {
        ...writeResult(saved, { ...named, lines: writtenLines(added) }),
        taskLineNumber: (added[0]?.line ?? 0) + 1,
      };
    });
  },
});
