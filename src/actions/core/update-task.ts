import { z } from "zod";
import { WRITE } from "../../base/scopes.js";
import { parseDay } from "../../vault/dates/parse.js";
import { type ChangedTask, changeTasks } from "../../vault/edits/tasks.js";
import { VaultError } from "../../vault/errors.js";
import type { Checkbox } from "../../vault/tasks/checkboxes.js";
import { readTask } from "../../vault/tasks/facts.js";
import { parseTaskRef, taskRef } from "../../vault/tasks/ref.js";
import { type ActionContext, defineAction, inputOf, shortText } from "../action.js";
import { MAX_TASKS_PER_CALL, resolveFields, tags, taskFields, writtenLines } from "../task-fields.js";
import { listedTask, listedTaskOutput } from "../task-formats.js";
import { revision, writeOutput, writeResult } from "../write-result.js";

const input = inputOf({
  taskRef: shortText.optional().describe("From task_query"),
  taskRefs: z.array(shortText).min(1).max(MAX_TASKS_PER_CALL).optional().describe("The same change for each"),
  filePath: shortText.optional(),
  taskText: shortText.optional().describe("Words of one task in filePath"),
  status: shortText.optional().describe("completed, incomplete, in-progress, cancelled, or a custom status symbol"),
  doneDate: shortText.optional().describe("If not completed today"),
  newText: z.string().optional(),
  ...taskFields,
  shiftDays: z
    .int()
    .min(-3660)
    .max(3660)
    .optional()
    .describe("Move each task's own dates; other dates count from today"),
  addTags: tags,
  removeTags: tags,
  targetSection: shortText.optional().describe("Move under this heading"),
  revision,
});

export const updateTask = defineAction({
  name: "update_task",
  title: "Update tasks",
  description:
    "Complete, reschedule, reword or move tasks, named by taskRef, taskRefs, or filePath and taskText. " +
    '"none" clears a field. Completing a recurring task adds the next one. A changed task gets a new taskRef.',
  scope: WRITE,
  idempotent: false,
  input,
  output: writeOutput({
    taskRef: z.string().optional(),
    lines: z.array(z.string()),
    deleted: z.boolean().optional(),
    nextTask: listedTaskOutput.optional(),
    taskRefs: z.array(z.string().nullable()).optional(),
    nextTaskRefs: z.array(z.string()).optional(),
  }).extend({ taskLineNumber: z.number().optional() }),
  target(input) {
    const ref = input.taskRef ?? input.taskRefs?.[0];
    return ref === undefined ? input.filePath : parseTaskRef(ref).noteId;
  },
  async run(input, context) {
    const { taskRef: _ref, taskRefs, filePath, taskText, revision, vault: _vault, ...fields } = input;
    if (Object.keys(fields).length === 0) {
      throw new VaultError("invalid_input", "Nothing to change. Give status, newText, a date or another field.");
    }
    const wanted = targetsOf(input, context);
    const doneDate = fields.doneDate === undefined ? undefined : await parseDay(fields.doneDate, new Date(), "past");
    const change = { ...fields, ...(await resolveFields(fields, null)), doneDate };
    const refOf = (path: string, task: Checkbox) => taskRef(context.noteId(path), task);
    return context.write(async (draft) => {
      const changed = await changeTasks(draft, wanted, change, { revision, noteId: context.noteId });
      const [first] = changed as [ChangedTask];
      // With taskText, filePath is where the task was found, so there is nothing to compare.
      const named = filePath && !taskText && (await context.vault.readNote(context.address(filePath))).path;
      if (named && changed.some(({ path }) => path !== named)) {
        throw new VaultError("invalid_input", `The taskRef is not in ${named}. Leave filePath out.`);
      }
      const notice = [...new Set(changed.flatMap((each) => each.notice ?? []))].join(" ") || undefined;
      const lines = writtenLines(changed.flatMap(({ task }) => task ?? []));
      if (taskRefs) {
        return writeResult(first, {
          lines,
          notice,
          taskRefs: changed.map(({ path, task }) => (task ? refOf(path, task) : null)),
          nextTaskRefs: changed.flatMap(({ path, next }) => (next ? [refOf(path, next)] : [])),
        });
      }
      const { path, task, next } = first;
      const facts = next && readTask(next.raw, path, await context.vault.taskSettings());
      const nextTask = next && facts && listedTask(refOf(path, next), { path, checkbox: next, facts });
      const fate = task ? { taskRef: refOf(path, task) } : { deleted: true };
      return { ...writeResult(first, { ...fate, lines, nextTask, notice }), taskLineNumber: task && task.line + 1 };
    });
  },
});

/** Unlike a path, a ref with no prefix is from the default vault, and another may well have the same line. */
function addressOfRef(noteId: string, context: ActionContext): string {
  const address = context.address(noteId);
  if (address !== noteId || context.vaults.noteId(context.vault.id, address) === noteId) return address;
  const advice = "Pass refs as task_query gave them, those of one vault in each call.";
  throw new VaultError("invalid_input", `The task in ${noteId} is not in the vault ${context.vault.id}. ${advice}`);
}

function targetsOf({ taskRef, taskRefs, filePath, taskText }: z.output<typeof input>, context: ActionContext) {
  if ([taskRef, taskRefs, taskText].filter((way) => way !== undefined).length === 1) {
    const refs = (taskRef === undefined ? taskRefs : [taskRef])?.map(parseTaskRef);
    if (refs) return refs.map((ref) => ({ address: addressOfRef(ref.noteId, context), target: { ref } }));
    if (filePath && taskText) return [{ address: context.address(filePath), target: { taskText } }];
  }
  throw new VaultError("invalid_input", "Name the task in one way: taskRef, taskRefs, or filePath with taskText.");
}
