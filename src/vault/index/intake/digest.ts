import { withPlainSpaces } from "../../../base/unicode.js";
import { mayHoldFence } from "../../note/fences.js";
import { inlineFields } from "../../note/fields.js";
import { findLinks, type Link } from "../../note/links.js";
import { findCanvasLinks } from "../../note/links-canvas.js";
import { type ParsedNote, parseNote } from "../../note/parse.js";
import { collectTags, findInlineTags } from "../../note/tags.js";
import { foldName, isNotePath } from "../../paths.js";
import { MAX_HEADINGS, searchedCanvas, searchedParts } from "../../search/searched-note.js";
import { countWords } from "../../search/word-count.js";
import { type Checkbox, findCheckboxes } from "../../tasks/checkboxes.js";

/** Of a tag, a key or a value. */
const MAX_CHARS = 1000;
export const MAX_TAGS = 10_000;
const MAX_FIELDS = 10_000;
const MAX_ALIASES = 100;

/** Parts a stored link's path from its fragment, since a decoded path may hold a `#`. */
export const BEFORE_FRAGMENT = "\0";

/** Each link's target, and its 0-based line. */
export type StoredLinks = [targets: string[], lines: number[]];

/** A table's columns after `note_id`. */
type Row = (string | number | null)[];

/** All that the index keeps of a note's or a canvas's text. It is plain data, so another thread can make it. */
export interface Digest {
  text: Uint8Array;
  layout: string;
  wordCount: number;
  mayHoldFence: boolean;
  links: Row;
  tags: Row[];
  properties: Row[];
  checkboxes: Checkbox[];
}

export function digestOf(path: string, stored: string, bytes: Buffer): Digest {
  const note = isNotePath(path) ? parseNote(stored) : undefined;
  const { text, layout } = note ? searchedParts(note, bytes) : searchedCanvas(stored);
  return {
    text,
    layout: JSON.stringify(layout),
    wordCount: countWords(text, layout.bodyStart),
    mayHoldFence: note !== undefined && mayHoldFence(stored),
    links: linksRow(note ? findLinks(note) : findCanvasLinks(stored), note),
    tags: note?.tags.length ? tagRows(note) : [],
    properties: note ? propertyRows(note) : [],
    checkboxes: note?.isOutlined ? findCheckboxes(note) : [],
  };
}

function linksRow(links: Link[], note: ParsedNote | undefined): Row {
  const targets = links.map(({ path, fragment }) => (fragment ? path + BEFORE_FRAGMENT + fragment : path));
  const stored: StoredLinks = [targets, links.map(({ line }) => line)];
  const hasKnownAnchors = note?.isOutlined && note.headings.length <= MAX_HEADINGS;
  const blocks = hasKnownAnchors ? JSON.stringify(note.blocks.map((block) => block.id)) : null;
  return [JSON.stringify(stored), JSON.stringify(note?.aliases.slice(0, MAX_ALIASES) ?? []), blocks];
}

function tagRows(note: ParsedNote): Row[] {
  const listed = new Set(collectTags(note.properties, []).map(foldName));
  const inline = new Set(findInlineTags(note).map(({ name }) => foldName(name)));
  return note.tags
    .slice(0, MAX_TAGS)
    .map((tag) => foldedAndSpelled(tag))
    .map(([tag, spelling]) => [tag, spelling, Number(listed.has(tag)), Number(inline.has(tag))]);
}

function propertyRows(note: ParsedNote): Row[] {
  const rows: Row[] = [];
  /** For each key so far, whether it last stood inline. All of the frontmatter comes first. */
  const wasInline = new Map<string, boolean>();
  const add = (writtenKey: string, text: string, isInline: boolean) => {
    const [key, keySpelling] = foldedAndSpelled(writtenKey);
    const [value, valueSpelling] = foldedAndSpelled(text, foldValue);
    const [isFirst, isFirstOfSyntax] = [Number(!wasInline.has(key)), Number(wasInline.get(key) !== isInline)];
    rows.push([key, value, Number(isInline), keySpelling, valueSpelling, isFirst, isFirstOfSyntax]);
    wasInline.set(key, isInline);
  };
  for (const [key, value] of Object.entries(note.properties)) {
    for (const text of propertyTexts(value)) add(key, text, false);
  }
  for (const { key, value } of inlineFields(note).slice(0, MAX_FIELDS)) add(key, value, true);
  return rows;
}

/** A value is asked for with ordinary spaces, whichever kind it was saved with. */
export function foldValue(value: string): string {
  return withPlainSpaces(foldName(value));
}

function foldedAndSpelled(whole: string, fold = foldName): [string, string | null] {
  const text = whole.slice(0, MAX_CHARS);
  const folded = fold(text);
  return [folded, folded === text ? null : text];
}

function propertyTexts(value: unknown): string[] {
  const items: unknown[] = Array.isArray(value) ? value : [value];
  const asText = (item: unknown) => (item && typeof item === "object" ? JSON.stringify(item) : String(item ?? ""));
  return items.length > 0 ? items.map(asText) : [""];
}
