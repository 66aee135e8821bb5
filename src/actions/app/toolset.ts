import type { Action } from "../action.js";
import { selectVault } from "../session/select-vault.js";
import { appRun } from "./app-run.js";
import { appStatus } from "./app-status.js";

export const actions: Action[] = [selectVault, appStatus, appRun];
