import type { Figures } from "./figures.js";
import type { Options } from "./options.js";
import type { Vault } from "./vault.js";

/** What every part of a run shares. */
export interface Run {
  options: Options;
  vault: Vault;
  queries: string[];
  figures: Figures;
  /** A new, empty folder for one server's state. */
  newState(): string;
}
