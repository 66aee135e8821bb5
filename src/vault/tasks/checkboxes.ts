import { lineText } from "../note/lines.js";
import type { ParsedNote } from "../note/parse.js";

/** A checkbox line. Whether it is a task, and what it says, depends on the settings: see `readTask`. */
export interface Checkbox {
  line: number;
  raw: string;
  /** Which of the identical lines this is, from 0. */
  occurrence: number;
  /** How many identical lines the note has, this one included. */
  twins: number;
  /** The nearest heading above. */
  heading?: string;
}

export function findCheckboxes(note: ParsedNote): Checkbox[] {
  const checkboxes: Checkbox[] = [];
  const counts = new Map<string, number>();
  let headingsAbove = 0;
  for (const { line, checkbox } of note.listItems) {
    if (checkbox === undefined) continue;
    while ((note.headings[headingsAbove]?.line ?? line) < line) headingsAbove++;
    const raw = lineText(note, line);
    const occurrence = counts.get(raw) ?? 0;
    counts.set(raw, occurrence + 1);
    checkboxes.push({ line, raw, occurrence, twins: 1, heading: note.headings[headingsAbove - 1]?.text });
  }
  for (const checkbox of checkboxes) checkbox.twins = counts.get(checkbox.raw) ?? 1;
  return checkboxes;
}
