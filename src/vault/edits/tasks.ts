import { today } from "../dates/days.js";
import { VaultError } from "../errors.js";
import { addTasks, type TaskDraft, type TaskPlace } from "../tasks/add.js";
import type { TaskChange } from "../tasks/change.js";
import type { Checkbox } from "../tasks/checkboxes.js";
import { loadTaskSettings } from "../tasks/settings.js";
import type { TaskTarget } from "../tasks/targets.js";
import { type UpdatedTask, updateTasks } from "../tasks/update.js";
import type { Draft, OpenNote, Saved } from "../writes/draft.js";

export async function createTasks(
  draft: Draft,
  address: string,
  tasks: TaskDraft[],
  { revision, ...place }: TaskPlace & { revision?: string } = {},
): Promise<Saved & { added: Checkbox[] }> {
  const settings = await loadTaskSettings(draft.access.readConfig);
  const note = await draft.open(address, { revision, create: "periodic" });
  const { text, added } = addTasks(note.text, tasks, { ...place, path: note.path, settings, today: today() });
  return { ...note.save(text), added };
}

export type ChangedTask = Saved & UpdatedTask;

/** Applies one change to tasks in any number of notes. The results are in the order of `wanted`. */
export async function changeTasks(
  draft: Draft,
  wanted: { address: string; target: TaskTarget }[],
  change: TaskChange,
  { revision, noteId = (path) => path }: { revision?: string; noteId?: (path: string) => string } = {},
): Promise<ChangedTask[]> {
  const settings = await loadTaskSettings(draft.access.readConfig);
  const notes = new Map<string, { note: OpenNote; targets: TaskTarget[]; places: number[] }>();
  const opened = new Map<string, OpenNote>();
  for (const [place, { address, target }] of wanted.entries()) {
    const note = opened.get(address) ?? (await draft.open(address, { revision, create: "never" }));
    opened.set(address, note);
    const group = notes.get(note.path) ?? { note, targets: [], places: [] };
    group.targets.push(target);
    group.places.push(place);
    if (notes.set(note.path, group).size > 1 && revision !== undefined) {
      throw new VaultError("invalid_input", "revision names one note, but these tasks are in several. Leave it out.");
    }
  }
  const results: ChangedTask[] = [];
  for (const [path, { note, targets, places }] of notes) {
    const context = { path, noteId: noteId(path), settings, today: today() };
    const { text, updated } = updateTasks(note.text, targets, change, context);
    const saved = note.save(text);
    for (const [at, place] of places.entries()) results[place] = { ...saved, ...updated[at] };
  }
  return results;
}
