import type { VaultError } from "../../../src/vault/errors.js";
import { parseNote } from "../../../src/vault/note/parse.js";
import { addTasks, type TaskDraft } from "../../../src/vault/tasks/add.js";
import { findCheckboxes } from "../../../src/vault/tasks/checkboxes.js";
import { parseTaskRef, taskRef } from "../../../src/vault/tasks/ref.js";
import { DEFAULT_TASK_SETTINGS, type TaskSettings } from "../../../src/vault/tasks/settings.js";
import { type TaskChange, updateTasks } from "../../../src/vault/tasks/update.js";

export const TODAY = "2027-01-15";

export function context(settings: Partial<TaskSettings> = {}) {
  return { noteId: "A.md", path: "A.md", today: TODAY, settings: { ...DEFAULT_TASK_SETTINGS, ...settings } };
}

/** A target for each of the note's checkboxes. */
export function targetsIn(text: string) {
  return findCheckboxes(parseNote(text)).map((checkbox) => ({ ref: parseTaskRef(taskRef("A.md", checkbox)) }));
}

/** The note after a change to its first checkbox. */
export function update(text: string, change: TaskChange, settings?: Partial<TaskSettings>): string {
  return updateTasks(text, targetsIn(text).slice(0, 1), change, context(settings)).text;
}

export function complete(text: string, settings?: Partial<TaskSettings>): string {
  return update(text, { status: "completed" }, settings);
}

/** The line that a draft becomes. */
export function added(draft: TaskDraft, settings?: Partial<TaskSettings>): string {
  return addTasks("", [draft], context(settings)).text.trimEnd();
}

/** `code: message` of the error that `run` throws. */
export function refusal(run: () => unknown): string {
  try {
    run();
  } catch (error) {
    return `${(error as VaultError).code}: ${(error as VaultError).message}`;
  }
  return "not refused";
}
