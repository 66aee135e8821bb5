import type { Action } from "../action.js";

export const actions: Action[] = [];
