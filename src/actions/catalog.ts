import type { Action } from "./action.js";
import { appendNote } from "./core/append-note.js";
import { createDailyNote } from "./core/create-daily-note.js";
import { createNote } from "./core/create-note.js";
import { createTask } from "./core/create-task.js";
import { editNote } from "./core/edit-note.js";
import { fetchNote } from "./core/fetch.js";
import { latestNote } from "./core/latest-note.js";
import { listNotes } from "./core/list-notes.js";
import { overwriteNote } from "./core/overwrite-note.js";
import { search } from "./core/search.js";
import { taskQuery } from "./core/task-query.js";
import { undoWrite } from "./core/undo-write.js";
import { updateTask } from "./core/update-task.js";

/** In the order in which they are published. */
export const ACTIONS: readonly Action[] = [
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
