import type { Database } from "../../../base/database.js";
import { inlineFields } from "../../note/fields.js";
import type { Link } from "../../note/links.js";
import type { ParsedNote } from "../../note/parse.js";
import { collectTags, findInlineTags } from "../../note/tags.js";
import { foldName } from "../../paths.js";
import { MAX_HEADINGS } from "../../search/searched-note.js";

/** Of a tag, a key or a value. */
const MAX_CHARS = 1000;
export const MAX_TAGS = 10_000;
const MAX_FIELDS = 10_000;
const MAX_ALIASES = 100;

/** Parts a stored link's path from its fragment, since a decoded path may hold a `#`. */
export const BEFORE_FRAGMENT = "\0";

/** Each link's target, and its 0-based line. */
export type StoredLinks = [targets: string[], lines: number[]];

/** Stores a file's links and, if it is a note, its tags, properties and inline fields. */
export function metadataRows(db: Database) {
  const insertLinks = db.prepare("INSERT INTO links VALUES (?, ?, ?, ?)");
  const insertTag = db.prepare("INSERT OR IGNORE INTO tags VALUES (?, ?, ?, ?, ?)");
  const insertProperty = db.prepare("INSERT OR IGNORE INTO properties VALUES (?, ?, ?, ?, ?, ?, ?, ?)");

  function addTags(id: number, note: ParsedNote): void {
    const listed = new Set(collectTags(note.properties, []).map(foldName));
    const inline = new Set(findInlineTags(note).map(({ name }) => foldName(name)));
    for (const [tag, spelling] of note.tags.slice(0, MAX_TAGS).map(foldedAndSpelled)) {
      insertTag.run(id, tag, spelling, Number(listed.has(tag)), Number(inline.has(tag)));
    }
  }

  function addProperties(id: number, note: ParsedNote): void {
    /** For each key so far, whether it last stood inline. All of the frontmatter comes first. */
    const wasInline = new Map<string, boolean>();
    const add = (writtenKey: string, text: string, isInline: boolean) => {
      const [key, keySpelling] = foldedAndSpelled(writtenKey);
      const [value, valueSpelling] = foldedAndSpelled(text);
      const [isFirst, isFirstOfSyntax] = [Number(!wasInline.has(key)), Number(wasInline.get(key) !== isInline)];
      insertProperty.run(id, key, value, Number(isInline), keySpelling, valueSpelling, isFirst, isFirstOfSyntax);
      wasInline.set(key, isInline);
    };
    for (const [key, value] of Object.entries(note.properties)) {
      for (const text of propertyTexts(value)) add(key, text, false);
    }
    for (const { key, value } of inlineFields(note).slice(0, MAX_FIELDS)) add(key, value, true);
  }

  return (id: number, links: Link[], note: ParsedNote | undefined): void => {
    const targets = links.map(({ path, fragment }) => (fragment ? path + BEFORE_FRAGMENT + fragment : path));
    const stored: StoredLinks = [targets, links.map(({ line }) => line)];
    const hasKnownAnchors = note?.isOutlined && note.headings.length <= MAX_HEADINGS;
    const blocks = hasKnownAnchors ? JSON.stringify(note.blocks.map((block) => block.id)) : null;
    insertLinks.run(id, JSON.stringify(stored), JSON.stringify(note?.aliases.slice(0, MAX_ALIASES) ?? []), blocks);
    if (!note) return;
    if (note.tags.length > 0) addTags(id, note);
    addProperties(id, note);
  };
}

function foldedAndSpelled(whole: string): [string, string | null] {
  const text = whole.slice(0, MAX_CHARS);
  const folded = foldName(text);
  return [folded, folded === text ? null : text];
}

function propertyTexts(value: unknown): string[] {
  const items: unknown[] = Array.isArray(value) ? value : [value];
  const asText = (item: unknown) => (item && typeof item === "object" ? JSON.stringify(item) : String(item ?? ""));
  return items.length > 0 ? items.map(asText) : [""];
}
