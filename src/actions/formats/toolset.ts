import type { Action } from "../action.js";
import { dataviewQuery } from "./dataview-query.js";
import { editBoard } from "./edit-board.js";
import { editCanvas } from "./edit-canvas.js";
import { editNote } from "./edit-note.js";
import { fetchWithViews } from "./fetch.js";

export const actions: Action[] = [fetchWithViews, editNote, dataviewQuery, editCanvas, editBoard];
