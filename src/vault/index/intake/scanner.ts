import { isCanvasPath, isNotePath } from "../../paths.js";
import { decodeNote, revisionOf } from "../../store/note-bytes.js";
import { type Digest, digestOf } from "./digest.js";

export type EntryType = "note" | "attachment" | "folder";

export interface Version {
  path: string;
  type: EntryType;
  modified: number;
  created: number;
  size: number;
  /** Changes whenever the entry does. Null to have it read again. */
  stamp: string | null;
  /** For a note or a canvas. Absent when it could not be read as text; it is then found by its name alone. */
  content?: { revision: string; digest(): Digest };
}

export interface Survey {
  paths: Iterable<string>;
  stampAt(path: string): string | undefined;
  /** The folders that could not be listed, once `paths` has been gone through. */
  unlisted: string[];
  /** Only notes were looked for. */
  isOfNotes?: boolean;
}

/** Gives `undefined` only for what is gone. A note that cannot be read is tried again next time. */
export type VersionAt = (path: string) => Version | undefined;

/** A store as the index reads it: in bulk, on its own thread. */
export interface Scanner {
  /** What lies at or under a path. With `isThorough`, it never leaves out the files that are not notes. */
  survey(path: string, isThorough: boolean): Promise<Survey>;
  typesAt(paths: string[]): Promise<(EntryType | "unknown" | undefined)[]>;
  /** Hands the paths to `take` in one batch or more. `versionAt` does not wait, so it can serve in a transaction. */
  read(paths: string[], take: (batch: string[], versionAt: VersionAt) => Promise<void>): Promise<void>;
}

export const fileType = (path: string): EntryType => (isNotePath(path) ? "note" : "attachment");

export const hasText = (path: string): boolean => isNotePath(path) || isCanvasPath(path);

export function contentOf(path: string, bytes: Buffer): Version["content"] {
  const text = decodeNote(path, bytes);
  return { revision: revisionOf(bytes), digest: () => digestOf(path, text, bytes) };
}
