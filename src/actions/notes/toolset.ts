import type { Action } from "../action.js";
import { deleteNote } from "./delete-note.js";
import { moveNote } from "./move-note.js";
import { setProperties } from "./set-properties.js";

export const actions: Action[] = [setProperties, moveNote, deleteNote];
