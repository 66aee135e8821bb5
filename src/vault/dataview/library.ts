import type { Checkbox } from "../tasks/checkboxes.js";
import type { NoteParts } from "./note-parts.js";

export interface NoteEntry {
  path: string;
  created: number;
  modified: number;
  size: number;
  /** Null when its text could not be read. */
  revision: string | null;
}

/** The notes as one caller sees them. One that is out of sight is in no answer. */
export interface Library {
  at(path: string): NoteEntry | undefined;
  /** The notes in a folder, whatever its case; for the empty one, all. */
  under(folder: string): NoteEntry[];
  /** With this tag, which has no `#`, or one nested in it. */
  tagged(tag: string): NoteEntry[];
  hasCheckboxes(path: string): boolean;
  /** None if the note has changed since it was listed. */
  checkboxAt(note: NoteEntry, line: number): Checkbox | undefined;
  read<Name extends keyof NoteParts>(note: NoteEntry, part: Name): NoteParts[Name];
  /** False if the note is known, without being read, to have no field of this name in this part. */
  mayHave(note: NoteEntry, part: "properties" | "inline", name: string): boolean;
  /** Only the paths and fragments of its links. */
  targetsIn(path: string): { path: string; fragment: string | undefined }[];
  /** The file that a link leads to from `source`. */
  follow(linkPath: string, source: string): string | undefined;
  /** The notes that link to a file, or that hold this broken link. */
  linkingTo(path: string): string[];
  linkedFrom(path: string): string[];
}
