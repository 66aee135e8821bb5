import { listProperty } from "../note/frontmatter.js";
import { parseNote } from "../note/parse.js";
import { findInlineTags } from "../note/tags.js";
import { foldName } from "../paths.js";
import { checkTags } from "../tasks/tags.js";
import { cutSpans } from "./cut.js";
import { editListProperty } from "./edit.js";

const tagKey = (tag: string) => foldName(tag.replace(/^#/, ""));
/** Older notes have `tags: a, b` or `tags: [#a, #b]`, in which Obsidian sees no tag. A change makes a list of them. */
const splitTags = (written: string) => written.split(/[\s,[\]"']+/).filter(Boolean);

/** A caller's tags as the `tags` property holds them. One string may name several. */
export function tagNames(given: unknown): string[] {
  const names = typeof given === "string" ? splitTags(given) : [given].flat().map((tag) => String(tag));
  return checkTags(names).map((tag) => tag.slice(1));
}

/** Adds to the `tags` property, and removes from that and from the text. Removing `a` leaves `a/b`. */
export function editTags(text: string, add: string[], remove: string[]): { text: string; absent: string[] } {
  const edited = (from: string) => editListProperty(from, "tags", { add, remove, keyOf: tagKey, split: splitTags });
  if (remove.length === 0) return { text: edited(text), absent: [] };
  const note = parseNote(text);
  const unwanted = new Set(remove.map(tagKey));
  const inline = findInlineTags(note).filter(({ name }) => unwanted.has(tagKey(name)));
  const listed = listProperty(note.properties, "tags");
  const held = new Set([...listed.flatMap(splitTags), ...inline.map(({ name }) => name)].map(tagKey));
  // Asking for the lines refuses a note that is too long for its tags to be found.
  const result = cutSpans({ text, lineStarts: note.lineStarts }, inline);
  return { text: edited(result), absent: remove.filter((tag) => !held.has(tagKey(tag))) };
}
