import type { Action } from "../action.js";
import { appendNote } from "./append-note.js";
import { createDailyNote } from "./create-daily-note.js";
import { createNote } from "./create-note.js";
import { createTask } from "./create-task.js";
import { editNote } from "./edit-note.js";
import { fetchNote } from "./fetch.js";
import { latestNote } from "./latest-note.js";
import { listNotes } from "./list-notes.js";
import { overwriteNote } from "./overwrite-note.js";
import { search } from "./search.js";
import { taskQuery } from "./task-query.js";
import { undoWrite } from "./undo-write.js";
import { updateTask } from "./update-task.js";

export { prompts } from "./prompts.js";

/** In the order in which they are published. */
export const actions: Action[] = [
  search,
  fetchNote,
  latestNote,
  listNotes,
  taskQuery,
  createTask,
  updateTask,
  appendNote,
  createNote,
  createDailyNote,
  undoWrite,
  editNote,
  overwriteNote,
];
