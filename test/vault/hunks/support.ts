import { hunksBetween } from "../../../src/vault/hunks/between.js";
import type { Hunk } from "../../../src/vault/hunks/hunk.js";
import { revertHunks } from "../../../src/vault/hunks/revert.js";

/** The hunks as history gives them back. */
export function stored(before: string, after: string): Hunk[] {
  return JSON.parse(JSON.stringify(hunksBetween(before, after)));
}

export function undo(before: string, after: string, current: string): string | undefined {
  return revertHunks(current, stored(before, after), { unchanged: current === after });
}

export function numbered(count: number, word = "line"): string {
  return Array.from({ length: count }, (_, index) => `${word} ${index}\n`).join("");
}
