import { VaultError } from "../errors.js";
import { parseFragment } from "./edit-section.js";
import { withoutOuterBlanks } from "./edit-splice.js";
import { findBodyLine, isFrontmatterFence } from "./frontmatter.js";
import { isBlank, lineEnding, lineStart, lineText, splitLines, withLineEnding, withoutBom } from "./lines.js";
import { type Element, type ParsedNote, parseNote } from "./parse.js";
import {
  type InsertMode,
  isBlankBeside,
  type Placement,
  placeAtBlock,
  placeInNote,
  placeInSection,
} from "./placement.js";
import { findBlock, findHeading } from "./sections.js";

export interface InsertTarget {
  mode: InsertMode;
  heading?: string | undefined;
  blockId?: string | undefined;
}

const LIST_MARKER = /^[ \t]*(?:[-*+]|\d{1,9}[.)])(?:[ \t]|$)/;

/**
 * Adds `content` at one point and changes no other byte. The blank lines and closing fences that keep it and its
 * neighbours reading as they would alone are added with it. `line` is its first line in the new text.
 */
export function insertText(note: ParsedNote, content: string, target: InsertTarget): { text: string; line: number } {
  const lines = contentLines(content);
  const added = parseFragment(lines.join("\n"));
  const place = findPlace(note, target, endsInList(added));
  const opening = linesBefore(note, place, added);
  const inserted = [...opening, ...lines, ...linesAfter(note, place, added)];

  const ending = lineEnding(note.text);
  const offset = lineStart(note, place.line);
  // After a lone CR, an inserted LF would be read as the second half of a CRLF.
  const lineBreak = note.text[offset - 1] === "\r" && opening[0] === "" ? "\r\n" : ending;
  const text =
    note.text.slice(0, offset) +
    (place.line < note.lineStarts.length ? "" : ending) +
    inserted.map((line) => (line === "" ? place.prefix.trimEnd() : place.prefix + line) + lineBreak).join("") +
    note.text.slice(offset);

  const line = place.line + opening.length;
  if (line > 0 && findBodyLine(splitLines(text)) !== findBodyLine(note)) {
    throw new VaultError(
      "invalid_input",
      'The note opens with an unclosed "---", so a "---" line would turn its text into properties. Write "***" instead.',
    );
  }
  return { text, line };
}

/** Without the blank lines at either end, since spacing is decided here. */
function contentLines(content: string): string[] {
  const text = withoutOuterBlanks(withLineEnding(withoutBom(content), "\n"));
  if (text === "") throw new VaultError("invalid_input", "The content is empty. Give the text to add.");
  return text.split("\n");
}

function findPlace(note: ParsedNote, { mode, heading, blockId }: InsertTarget, isList: boolean): Placement {
  if (heading !== undefined && blockId !== undefined) {
    throw new VaultError("invalid_input", "Give a heading or a blockId, not both.");
  }
  if (heading !== undefined) return placeInSection(note, mode, findHeading(note, heading));
  if (blockId !== undefined) return placeAtBlock(note, mode, findBlock(note, blockId));
  return placeInNote(note, mode, isList);
}

function linesBefore(note: ParsedNote, place: Placement, added: ParsedNote): string[] {
  if (place.line === 0) return opensFrontmatterByAccident(added) ? [""] : [];
  if (!place.above) return [];
  if (note.endsUnclosed && !place.below) return [closerOf(note), ""];
  return isBlankBeside(note, place.line - 1, place) || follows(note, place, added) ? [] : [""];
}

function linesAfter(note: ParsedNote, place: Placement, added: ParsedNote): string[] {
  if (!place.below) return [];
  const closer = added.endsUnclosed ? [closerOf(added)] : [];
  const joinsList = place.below.kind === "list" && endsInList(added);
  return joinsList || isBlankBeside(note, place.line, place) ? closer : [...closer, ""];
}

/** Whether the new text belongs on the very next line after what stands above it. */
function follows(note: ParsedNote, { above, line, prefix }: Placement, added: ParsedNote): boolean {
  const firstLine = lineText(added, 1);
  const firstKind = added.elements[0]?.kind;
  switch (above?.kind) {
    case "heading":
      return firstKind !== "heading" && firstKind !== "table";
    case "list":
      // A blank line after an empty item would end it, and turn its children into code.
      return (
        LIST_MARKER.test(firstLine) || (prefix !== "" && isBlank(lineText(note, line - 1).replace(LIST_MARKER, "")))
      );
    case "quote":
      return prefix.includes(">") && LIST_MARKER.test(firstLine);
    case "table":
      return firstKind === "paragraph" && /^ *\|/.test(firstLine) && lineText(note, above.lastLine).includes("|");
    default:
      return false;
  }
}

/** An indented item, read alone, is code; beside a list it is a child. */
function endsInList(added: ParsedNote): boolean {
  const last = added.elements.at(-1) as Element;
  return last.kind === "list" || (last.kind === "code" && LIST_MARKER.test(lineText(added, last.line)));
}

/** A complete block of properties at the top of a note is meant as one. Any other `---` is a rule. */
function opensFrontmatterByAccident(added: ParsedNote): boolean {
  return isFrontmatterFence(lineText(added, 1)) && Object.keys(parseNote(added.text.slice(1)).properties).length === 0;
}

/** The line that ends the note's unclosed last element (CommonMark sections 4.5 and 4.6). */
function closerOf(note: ParsedNote): string {
  const opener = lineText(note, (note.elements.at(-1) as Element).line).trimStart();
  const mirrored = /^(?:`+|~+|%%|\$\$)/.exec(opener)?.[0];
  if (mirrored) return mirrored;
  if (opener.startsWith("<!--")) return "-->";
  if (opener.startsWith("<?")) return "?>";
  if (opener.startsWith("<![")) return "]]>";
  return opener.startsWith("<!") ? ">" : `</${/\w+/.exec(opener)?.[0]}>`;
}
