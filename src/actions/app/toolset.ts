import type { Action } from "../action.js";
import { appRun } from "./app-run.js";
import { appStatus } from "./app-status.js";

export const actions: Action[] = [appStatus, appRun];
