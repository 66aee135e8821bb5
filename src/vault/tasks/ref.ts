import { sha256 } from "../../base/secrets.js";
import { VaultError } from "../errors.js";
import type { Checkbox } from "./checkboxes.js";

export interface ParsedTaskRef {
  noteId: string;
  /** Names one line of the note: see `taskKey`. */
  key: string;
}

type Identity = Pick<Checkbox, "raw" | "occurrence" | "twins">;

const REF = /^(.+)#(t[0-9a-f]{10}(?:-\d+of\d+)?)$/s;

/**
 * A hash of the line, and for identical lines a place such as `-2of3`. Once one twin changes the count no longer
 * fits, so a repeated call fails instead of moving on to the next twin.
 */
export function taskKey({ raw, occurrence, twins }: Identity): string {
  return `t${sha256(raw).toString("hex", 0, 5)}${twins > 1 ? `-${occurrence + 1}of${twins}` : ""}`;
}

/** Such as `Garden.md#t3fa9c2d1e0`. It survives lines moving, and fails once the line itself has changed. */
export function taskRef(noteId: string, checkbox: Identity): string {
  return `${noteId}#${taskKey(checkbox)}`;
}

export function parseTaskRef(ref: string): ParsedTaskRef {
  const [, noteId, key] = REF.exec(ref.trimEnd()) ?? [];
  if (noteId && key) return { noteId, key };
  throw new VaultError(
    "invalid_input",
    "That is not a taskRef. Copy one whole from task_query; it looks like Garden.md#t3fa9c2d1e0.",
  );
}
