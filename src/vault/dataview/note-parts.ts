import { inlineFields } from "../note/fields.js";
import { findBodyLine, listProperty, type Properties, readProperties } from "../note/frontmatter.js";
import { isTagName } from "../note/inline.js";
import { lineAt, lineText, splitLines } from "../note/lines.js";
import { findLinks, type Link } from "../note/links.js";
import { type ListItem, type ParsedNote, parseNote } from "../note/parse.js";
import { findInlineTags } from "../note/tags.js";
import { foldName } from "../paths.js";
import { linkFragment, TAG } from "./literals.js";
import type { WrittenLink } from "./values.js";

export type WrittenField = [key: string, value: string];

/** A list item, with only what it has. Lines are 0-based, and end before its first child. */
export interface Item {
  line: number;
  lastLine: number;
  symbol: string;
  status?: string;
  text: string;
  /** The line of its list's first item. */
  list: number;
  /** Places in the note's items. */
  parent?: number;
  children?: number[];
  heading?: string;
  blockId?: string;
  fields?: WrittenField[];
  tags?: string[];
  links?: WrittenLink[];
}

/** What queries read of a note, as JSON that depends on its text alone. Most queries need one part, or none. */
export interface NoteParts {
  properties: Properties;
  inline: WrittenField[];
  tags: string[];
  links: WrittenLink[];
  items: Item[];
}

/** A note in the index. Its line breaks are `\n`. */
export interface StoredNote {
  frontmatter(): string;
  text(): string;
  /** The tags in its body, folded; `undefined` if the index may not hold them all. */
  inlineTags(): string[] | undefined;
}

const TAG_LIKE = new RegExp(TAG.source, "g");
const ITEM_START = /^[\s>]*([-*+]|\d{1,9}[.)])\s*/;
const SHORTHAND = /([📅📆🗓✅➕🛫⏳⌛])\ufe0f?\s{0,9}(\d{4}-\d\d-\d\d)/gu;
const SHORTHAND_KEYS: Record<string, string> = {
  "✅": "completion",
  "➕": "created",
  "🛫": "start",
  "⏳": "scheduled",
  "⌛": "scheduled",
};

/** The fields that an emoji can stand for. */
export const SHORTHAND_NAMES = new Set(["due", ...Object.values(SHORTHAND_KEYS)]);

export const PART_READERS: { [Name in keyof NoteParts]: (stored: StoredNote) => NoteParts[Name] } = {
  properties(stored) {
    const lines = splitLines(stored.frontmatter());
    return readProperties(lines, findBodyLine(lines));
  },

  inline(stored) {
    const text = stored.text();
    if (!text.includes("::") && text.search(SHORTHAND) < 0) return [];
    const note = parseNote(text);
    const items = outline(note);
    const outsideItems = shareOutFields(note, items);
    // A task's fields are its own. Those of other list items are also the note's, and Dataview lists them first.
    const inItems = items.flatMap(({ status, fields = [] }) => (status === undefined ? fields : []));
    return inItems.concat(outsideItems);
  },

  tags(stored) {
    const properties = PART_READERS.properties(stored);
    const listed = [...listProperty(properties, "tag"), ...listProperty(properties, "tags")]
      .flatMap((tags) => tags.split(/[\s,]+/))
      .map((tag) => tag.replace(/^#/, ""))
      .filter(isTagName);
    const inline = spelledInOrder(stored) ?? findInlineTags(parseNote(stored.text())).map(({ name }) => name);
    return [...new Set([...inline, ...listed])].map((tag) => `#${tag}`);
  },

  links: (stored) => linksOf(parseNote(stored.text())).map(writtenLink),

  items(stored) {
    const note = parseNote(stored.text());
    const items = outline(note);
    if (items.length === 0) return items;
    const itemAt = itemsByLine(items);
    shareOutFields(note, items);
    for (const { start, name } of findInlineTags(note)) addTo(itemAt.get(lineAt(note, start)), "tags", `#${name}`);
    for (const link of linksOf(note)) addTo(itemAt.get(link.line), "links", writtenLink(link));
    for (const { line, id } of note.blocks) {
      const item = itemAt.get(line);
      if (item?.line === line) item.blockId = id;
    }
    return items;
  },
};

/** Gives each item its fields, with those that the Tasks plugin's emoji stand for. Returns the rest of the note's. */
function shareOutFields(note: ParsedNote, items: Item[]): WrittenField[] {
  const itemAt = itemsByLine(items);
  const rest: WrittenField[] = [];
  for (const { line, key, value } of inlineFields(note)) {
    if (itemAt.has(line)) addTo(itemAt.get(line), "fields", [key, value]);
    else rest.push([key, value]);
  }
  for (const item of items) {
    for (const [, sign = "", day = ""] of item.text.matchAll(SHORTHAND)) {
      addTo(item, "fields", [SHORTHAND_KEYS[sign] ?? "due", day]);
    }
  }
  return rest;
}

/**
 * The index has a note's tags, but not their order or all their spellings. The text gives those without a parse, unless
 * they depend on which of the look-alikes are tags and which stand in code or links.
 */
function spelledInOrder(stored: StoredNote): string[] | undefined {
  const known = stored.inlineTags();
  if (!known?.length) return known;
  const folded = new Set(known);
  const found: string[] = [];
  for (const match of stored.text().match(TAG_LIKE) ?? []) {
    const name = match.slice(1);
    // The underscore may close an emphasis.
    if (name.endsWith("_")) return undefined;
    if (name !== found.at(-1) && folded.has(foldName(name))) found.push(name);
  }
  return found.length === folded.size && new Set(found.map(foldName)).size === folded.size ? found : undefined;
}

function addTo<Key extends "fields" | "tags" | "links" | "children">(
  item: Item | undefined,
  key: Key,
  value: NonNullable<Item[Key]>[number],
): void {
  if (!item) return;
  item[key] ??= [];
  (item[key] as unknown[]).push(value);
}

/** Embeds come last. */
function linksOf(note: ParsedNote): Link[] {
  return findLinks(note).sort((a, b) => Number(a.isEmbed) - Number(b.isEmbed));
}

function writtenLink({ path, fragment, label, isEmbed }: Link): WrittenLink {
  const display = label ?? [path, ...(fragment?.split("#") ?? [])].filter(Boolean).join(" > ");
  return { path, fragment: firstFragment(fragment), display, isEmbed: isEmbed || undefined };
}

/** Dataview keeps only the first heading of `Note#Heading#Subheading`. */
export function firstFragment(fragment: string | undefined): string | undefined {
  return fragment && linkFragment(fragment.split("#")[0] as string);
}

function itemsByLine(items: Item[]): Map<number, Item> {
  const itemAt = new Map<number, Item>();
  for (const item of items) for (let line = item.line; line <= item.lastLine; line++) itemAt.set(line, item);
  return itemAt;
}

function outline(note: ParsedNote): Item[] {
  if (!note.isOutlined) return [];
  // Of `- - a`, only the outer item is one.
  const spans = note.listItems.filter(({ line }, at, all) => all[at - 1]?.line !== line);
  const items: Item[] = [];
  const open: number[] = [];
  let [headingsAbove, elementsAbove, list] = [0, 0, -1];
  for (const [at, span] of spans.entries()) {
    while (open.length > 0 && (spans[open.at(-1) as number] as ListItem).lastLine < span.line) open.pop();
    while ((note.headings[headingsAbove]?.line ?? span.line) < span.line) headingsAbove++;
    for (; (note.elements[elementsAbove]?.line ?? span.line + 1) <= span.line; elementsAbove++) list = span.line;
    const parent = open.at(-1);
    const heading = note.headings[headingsAbove - 1]?.text.slice(0, 500);
    const lastLine = Math.min(span.lastLine, (spans[at + 1]?.line ?? Number.POSITIVE_INFINITY) - 1);
    items.push({ ...ownText(note, span, lastLine), list, parent, heading: heading && linkFragment(heading) });
    if (parent !== undefined) addTo(items[parent], "children", at);
    open.push(at);
  }
  return items;
}

function ownText(note: ParsedNote, { line, checkbox }: ListItem, lastLine: number) {
  const first = lineText(note, line);
  const [start = "", symbol = "-"] = ITEM_START.exec(first) ?? [];
  const lines = [first.slice(start.length + (checkbox === undefined ? 0 : checkbox.length + 2)).trim()];
  const indent = start.includes(">") ? /^[\s>]*/ : /^/;
  for (let next = line + 1; next <= lastLine; next++) lines.push(lineText(note, next).replace(indent, "").trim());
  while (lines.length > 1 && lines.at(-1) === "") lines.pop();
  return { line, lastLine: line + lines.length - 1, symbol, status: checkbox, text: lines.join("\n").trim() };
}
