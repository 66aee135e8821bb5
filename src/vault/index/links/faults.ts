import type { Database } from "../../../base/database.js";
import { fold } from "../../note/sections.js";
import { MAX_HEADING_CHARS } from "../../search/searched-note.js";
import type { VaultFile } from "./catalog.js";

/** What a broken link names that is not there. */
export type Missing = "file" | "heading" | "block";

/** Obsidian passes over punctuation when it looks for a heading, since a link cannot hold all of it. */
const PUNCTUATION = /[!-&(-,./:-@[-^`{-~]/g;

/** Tells what, if anything, is missing for a link that leads to `file`. Call it in a transaction. */
export function faultFinder(db: Database) {
  const selectAnchors = db
    .prepare<[number], [string, string]>(`
      SELECT layout -> 'headings', blocks FROM links JOIN texts USING (note_id) JOIN notes ON id = note_id
      WHERE note_id = ? AND blocks IS NOT NULL AND revision IS NOT NULL`)
    .raw();
  const verdicts = new WeakMap<
    VaultFile,
    { version: number; anchors?: Set<string>; of: Map<string, Missing | null> }
  >();

  /** None are known for a canvas, or for a note that could not be read or outlined. */
  function anchorsOf(id: number): Set<string> | undefined {
    const row = selectAnchors.get(id);
    if (!row) return undefined;
    const [headings, blocks]: [{ text: string }[], string[]] = [JSON.parse(row[0]), JSON.parse(row[1])];
    return new Set([...headings.map(({ text }) => headingKey(text)), ...blocks.map((block) => fold(`^${block}`))]);
  }

  return (file: VaultFile | undefined, fragment: string | undefined): Missing | undefined => {
    if (!file) return "file";
    if (fragment === undefined || file.id === undefined) return undefined;
    let known = verdicts.get(file);
    if (known?.version !== file.version) {
      known = { version: file.version, anchors: anchorsOf(file.id), of: new Map() };
      verdicts.set(file, known);
    }
    if (known.anchors && !known.of.has(fragment)) known.of.set(fragment, missingAmong(known.anchors, fragment));
    return known.of.get(fragment) ?? undefined;
  };
}

function missingAmong(anchors: Set<string>, fragment: string): Missing | null {
  // Footnotes are not indexed.
  if (fragment.startsWith("[^")) return null;
  if (fragment.startsWith("^")) return anchors.has(fold(fragment)) ? null : "block";
  return fragment.split("#").every((part) => part === "" || anchors.has(headingKey(part))) ? null : "heading";
}

function headingKey(text: string): string {
  return fold(text.slice(0, MAX_HEADING_CHARS).replace(PUNCTUATION, " "));
}
