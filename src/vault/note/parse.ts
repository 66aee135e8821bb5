import { VaultError } from "../errors.js";
import { findBodyLine, isFrontmatterFence, listProperty, readProperties } from "./frontmatter.js";
import { type Mark, type Span, scanInline } from "./inline.js";
import { isBlank, type Lines, lineEnd, lineStart, lineText, splitLines, withLineEnding } from "./lines.js";
import { type BlockToken, tokenize } from "./markdown.js";
import { findPassages } from "./prose.js";
import { collectTags, findInlineTags } from "./tags.js";

/** Whole lines, 0-based. `lastLine` is the last one that is not blank. */
export interface LineSpan {
  line: number;
  lastLine: number;
}

export interface Heading {
  text: string;
  level: number;
  line: number;
  /** The section runs from the heading to the next one of the same or a higher level. */
  start: number;
  end: number;
}

/** Spans the item's children too. In `- - a`, two items share a line. */
export interface ListItem extends LineSpan {
  checkbox?: string;
}

/** What a `^block-id` names: a list item with its children, or a top-level element. `end` is before the line break. */
export interface Block {
  id: string;
  line: number;
  start: number;
  end: number;
}

/** One of the top-level parts that the body is made of. */
export interface Element extends LineSpan {
  kind: "paragraph" | "heading" | "list" | "table" | "quote" | "rule" | "code" | "html" | "comment" | "math";
}

export interface ParsedNote extends Lines {
  /** After the BOM and the frontmatter. */
  bodyStart: number;
  bodyLine: number;
  /** JSON values; dates stay strings. */
  properties: Record<string, unknown>;
  tags: string[];
  aliases: string[];
  /** The body's paragraphs, headings and table cells. Outside tables they are whole lines, with any `>` or `-`. */
  passages: Span[];
  /** The tags, links, code and the like in the passages. Both lists are empty if the note is not outlined. */
  marks: Mark[];
  /** False for a note with too many lines to parse in bounded time and memory. Its lines and what follows then throw. */
  isOutlined: boolean;
  /** Those in quotes and lists start no section and are left out. */
  headings: Heading[];
  listItems: ListItem[];
  blocks: Block[];
  elements: Element[];
  /** The last element is a fence, comment or the like that would swallow whatever came after it. */
  endsUnclosed: boolean;
}

const ELEMENT_KINDS: Record<string, Element["kind"]> = {
  heading_open: "heading",
  bullet_list_open: "list",
  ordered_list_open: "list",
  table_open: "table",
  blockquote_open: "quote",
  hr: "rule",
  fence: "code",
  code_block: "code",
  html_block: "html",
  comment: "comment",
  math: "math",
};

const MAX_LINES = 200_000;
const OUTLINE_PARTS = ["lineStarts", "headings", "listItems", "blocks", "elements", "endsUnclosed"] as const;

/** Parsed after the body. It comes out as a paragraph of its own unless the body left something open. */
const PROBE = "\n\n.";

/** The one parse that the index, reads and edits share. It accepts any text. */
export function parseNote(text: string): ParsedNote {
  let lines = splitLines(text, MAX_LINES + 1);
  // Only frontmatter that is still open there is worth the memory for the remaining lines.
  if (isFrontmatterFence(lineText(lines, 0)) && findBodyLine(lines) === 0) lines = splitLines(text);
  const bodyLine = findBodyLine(lines);
  const properties = readProperties(lines, bodyLine);
  const bodyStart = lineStart(lines, bodyLine);
  const aliases = [...new Set(listProperty(properties, "aliases"))];
  const head = { text, bodyLine, bodyStart, properties, aliases, passages: [] as Span[], marks: [] as Mark[] };
  const tokens = lines.lineStarts.length <= MAX_LINES && tokenize(withLineEnding(text.slice(bodyStart), "\n") + PROBE);
  if (!tokens) return withoutOutline({ ...head, tags: collectTags(properties, []), isOutlined: false });
  const endsUnclosed = tokens.findLast((token) => token.level === 0)?.type !== "paragraph_open";
  if (!endsUnclosed) tokens.length -= 2;
  head.passages = findPassages(lines, bodyLine, tokens);
  for (const passage of head.passages) for (const mark of scanInline(text, passage)) head.marks.push(mark);
  const tags = collectTags(properties, findInlineTags(head));
  return Object.assign(
    head,
    { lineStarts: lines.lineStarts, tags, isOutlined: true, endsUnclosed },
    readOutline(lines, bodyLine, tokens),
  );
}

/** Asking for any part of the outline is refused: an edit that took it for empty could land in the wrong place. */
function withoutOutline(note: Omit<ParsedNote, (typeof OUTLINE_PARTS)[number]>): ParsedNote {
  const get = () => {
    const limit = `more than ${MAX_LINES.toLocaleString("en")} lines, or as many list items or table cells`;
    const advice = "It can still be searched, read by offset and overwritten. Write to another note.";
    throw new VaultError("too_large", `The text has ${limit}, which is too many to find a place in. ${advice}`);
  };
  for (const part of OUTLINE_PARTS) Object.defineProperty(note, part, { get });
  return note as ParsedNote;
}

function readOutline(note: Lines, bodyLine: number, tokens: BlockToken[]) {
  const headings: Heading[] = [];
  const listItems: ListItem[] = [];
  const blocks: Block[] = [];
  const elements: Element[] = [];
  const openItems: ListItem[] = [];

  for (const [index, token] of tokens.entries()) {
    if (!token.map) continue;
    const span = spanOf(note, bodyLine + token.map[0], bodyLine + token.map[1]);
    if (token.level === 0) elements.push({ kind: ELEMENT_KINDS[token.type] ?? "paragraph", ...span });
    while ((openItems.at(-1)?.lastLine ?? span.line) < span.line) openItems.pop();

    if (token.type === "heading_open") {
      headings.push(headingOf(note, span, token.tag, tokens[index + 1]?.content ?? ""));
    } else if (token.type === "list_item_open") {
      const item = token.checkbox === undefined ? span : { ...span, checkbox: token.checkbox };
      listItems.push(item);
      openItems.push(item);
    } else if (token.type === "inline" || token.type === "table_open") {
      const text = token.type === "inline" ? token.content : lineText(note, span.lastLine);
      const id = trailingBlockId(text);
      if (id === undefined) continue;
      const { line, lastLine } = openItems.at(-1) ?? namedElement(elements, text === `^${id}`);
      blocks.push({ id, line, start: lineStart(note, line), end: lineEnd(note, lastLine) });
    }
  }
  closeSections(headings);
  return { headings, listItems, blocks, elements };
}

function spanOf(note: Lines, line: number, nextLine: number): LineSpan {
  let lastLine = Math.min(nextLine, note.lineStarts.length) - 1;
  while (lastLine > line && isBlank(lineText(note, lastLine))) lastLine--;
  return { line, lastLine };
}

/** An underline makes a heading of the one line above it, not of the whole paragraph. */
function headingOf(note: Lines, span: LineSpan, tag: string, content: string): Heading {
  const line = Math.max(span.line, span.lastLine - 1);
  const text = content.slice(content.lastIndexOf("\n") + 1).trim();
  return { text, level: Number(tag.slice(1)), line, start: lineStart(note, line), end: note.text.length };
}

function closeSections(headings: Heading[]): void {
  const open: Heading[] = [];
  for (const heading of headings) {
    while ((open.at(-1)?.level ?? 0) >= heading.level) (open.pop() as Heading).end = heading.start;
    open.push(heading);
  }
}

function trailingBlockId(text: string): string | undefined {
  const caret = text.lastIndexOf("^");
  if (caret < 0 || !/(?:^|\s|\]\])$/.test(text.slice(Math.max(0, caret - 2), caret))) return undefined;
  return /^\^([A-Za-z0-9-]+)\s*$/.exec(text.slice(caret))?.[1];
}

/** An id in a paragraph of its own names the element before it. */
function namedElement(elements: Element[], standsAlone: boolean): LineSpan {
  const current = elements.at(-1) as Element;
  const first = standsAlone && current.kind === "paragraph" ? (elements.at(-2) ?? current) : current;
  return { line: first.line, lastLine: current.lastLine };
}
