import type { Action } from "../action.js";
import { links } from "./links.js";
import { vaultReport } from "./vault-report.js";

export const actions: Action[] = [links, vaultReport];
