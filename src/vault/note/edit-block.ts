import { VaultError } from "../errors.js";
import { checkClosed, parseFragment } from "./edit-section.js";
import { applySplices, type Splice, withoutOuterBlanks } from "./edit-splice.js";
import type { Span } from "./inline.js";
import { isBlank, lineAt, lineEnd, lineStart, lineText } from "./lines.js";
import { type Block, type Element, type LineSpan, type ParsedNote, parseNote } from "./parse.js";

const ITEM_OPENING = /^([ \t>]*)((?:[-*+]|\d{1,9}[.)])(?:[ \t]+|$))(\[.\][ \t]+)?/u;
const OPENS_OTHER_BLOCK = /^[ \t>]*(?:$|```|~~~|\$\$|%%|<!--|\||#{1,6} )/;

/** A list item, or else a top-level element. */
type Holder = LineSpan & { kind: Element["kind"] | "item" };

/** The block's id stays, whether or not the replacement repeats it. A list item stays an item at the same depth. */
export function replaceBlock(note: ParsedNote, block: Block, replacement: string): string {
  let content = withoutOuterBlanks(replacement);
  if (content === "") {
    throw new VaultError("invalid_input", "An empty block cannot keep its id. To delete it, give its text as find.");
  }
  checkClosed(content);
  const lastLine = lineAt(note, block.end);
  const isItem = note.listItems.some((item) => item.line === block.line && item.lastLine === lastLine);
  if (isItem) content = asItem(content, lineText(note, block.line));

  const { start, end, id } = block;
  const edited = parseNote(applySplices(note.text, [{ start, end, content }]));
  if (edited.blocks.some((other) => other.id === id)) return edited.text;
  const idElement = note.elements.findLastIndex(({ line }) => line <= lastLine);
  if (!isItem && (note.elements[idElement] as Element).line > block.line) {
    // The id is a paragraph of its own, and stays where it is.
    const elementEnd = lineEnd(note, (note.elements[idElement - 1] as Element).lastLine);
    const isApart = isBlank(lineText(note, lineAt(note, elementEnd) + 1));
    return applySplices(note.text, [{ start, end: elementEnd, content: isApart ? content : `${content}\n` }]);
  }
  const firstText = edited.elements.find(({ kind, lastLine }) => lastLine >= block.line && kind !== "heading");
  const line = Math.max(block.line, firstText?.line ?? 0);
  const newLastLine = lineAt(edited, end + edited.text.length - note.text.length);
  const holder = holderOf(edited, line <= newLastLine ? line : block.line);
  if (holder.line >= block.line && holder.lastLine <= newLastLine) return withId(edited, holder, id);
  throw new VaultError(
    "invalid_input",
    "replace would join the text beside it, so the block could not keep its id. Use find to change both.",
  );
}

/** Gives an id to the block that holds `target`. */
export function addBlockId(note: ParsedNote, target: Span, name: string): string {
  const id = name.trim().replace(/^\^/, "");
  if (!/^[A-Za-z0-9-]{1,100}$/.test(id)) {
    throw new VaultError("invalid_input", "A block id is up to 100 Latin letters, digits and hyphens. Choose another.");
  }
  const taken = note.blocks.find((block) => block.id.toLowerCase() === id.toLowerCase());
  if (taken)
    throw new VaultError("conflict", `The block at line ${taken.line + 1} has the id "${id}". Choose another.`);

  const text = note.text.slice(target.start, target.end);
  const start = target.start + Math.max(0, text.search(/\S/));
  const holder = holderOf(note, lineAt(note, start));
  if (lineAt(note, target.start + text.trimEnd().length) > holder.lastLine) {
    throw new VaultError("invalid_input", "The text runs over several blocks. For addBlockId, find text in just one.");
  }
  return withId(note, holder, id);
}

function holderOf(note: ParsedNote, line: number): Holder {
  const holds = (span: LineSpan) => span.line <= line && line <= span.lastLine;
  const item = note.listItems.findLast(holds);
  const holder: Holder | undefined = item ? { ...item, kind: "item" } : note.elements.find(holds);
  if (holder && holder.kind !== "heading") return holder;
  throw new VaultError(
    "invalid_input",
    `Line ${line + 1} would be a heading, a property or blank, which takes no block id. Use a paragraph or list item.`,
  );
}

function withId(note: ParsedNote, holder: Holder, id: string): string {
  const names = (of: ParsedNote, block: Block) =>
    holder.kind === "item"
      ? block.line === holder.line && lineAt(of, block.end) === holder.lastLine
      : block.line <= holder.line && lineAt(of, block.end) >= holder.lastLine;
  const existing = note.blocks.find((block) => names(note, block));
  if (existing) {
    throw new VaultError(
      "conflict",
      `The block at line ${holder.line + 1} has the id "${existing.id}", and can have only one. Use that.`,
    );
  }
  const edited = parseNote(applySplices(note.text, [idSplice(note, holder, id)]));
  const isNamed = edited.blocks.some((block) => block.id === id && names(edited, block));
  if (isNamed && edited.blocks.length === note.blocks.length + 1) return edited.text;
  throw new VaultError(
    "invalid_input",
    `Obsidian would not read an id on the block at line ${holder.line + 1}. Use a paragraph or list item.`,
  );
}

/** An id ends a paragraph or an item's own text. Any other block is followed by its id, between blank lines. */
function idSplice(note: ParsedNote, holder: Holder, id: string): Splice {
  if (holder.kind === "paragraph" || holder.kind === "item") {
    const line = holder.kind === "item" ? lastOwnLine(note, holder) : holder.lastLine;
    const end = lineStart(note, line) + lineText(note, line).trimEnd().length;
    return { start: end, end, content: ` ^${id}` };
  }
  const end = lineEnd(note, holder.lastLine);
  return { start: end, end, content: `\n\n^${id}${isBlank(lineText(note, holder.lastLine + 1)) ? "" : "\n"}` };
}

/** The last line of the item's opening paragraph. */
function lastOwnLine(note: ParsedNote, item: LineSpan): number {
  const nextItem = note.listItems.find(({ line }) => line > item.line)?.line ?? note.lineStarts.length;
  const limit = Math.min(item.lastLine, nextItem - 1);
  let line = item.line;
  while (line < limit && !OPENS_OTHER_BLOCK.test(lineText(note, line + 1))) line++;
  return line;
}

/** Supplies what the replacement leaves out of the old item's indentation, marker and checkbox. */
function asItem(content: string, oldLine: string): string {
  const [opening = "", indent = "", marker = ""] = ITEM_OPENING.exec(oldLine) ?? [];
  const given = ITEM_OPENING.exec(content.split("\n", 1)[0] as string);
  if (given && given[1] !== "") return content;
  const [first, ...rest] = content.split("\n");
  const hasCheckbox = parseFragment(`- ${first}`).listItems[0]?.checkbox !== undefined;
  const firstPrefix = given ? indent : hasCheckbox ? indent + marker : opening;
  const prefix = given ? indent : indent + " ".repeat(marker.length);
  return [firstPrefix + first, ...rest.map((line) => (isBlank(line) ? prefix.trimEnd() : prefix + line))].join("\n");
}
