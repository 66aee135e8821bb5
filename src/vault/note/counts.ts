import { findFences } from "./fences.js";
import { lineText } from "./lines.js";
import { findLinks } from "./links.js";
import type { ParsedNote } from "./parse.js";

const UNSPACED = String.raw`\p{Script=Han}\p{Script=Hiragana}\p{Script=Katakana}`;
const LETTER = String.raw`(?![${UNSPACED}])[\p{L}\p{N}]`;
/** A Chinese or Japanese character is a word. So is a run of other letters and digits, with its marks and joiners. */
const WORD_START = new RegExp(String.raw`[${UNSPACED}]|(?<!(?:${LETTER}|\p{M})['’.,_-]?)${LETTER}`, "gu");

/** Words and characters are those of the body, markup and code included. Lines are the whole note's. */
export function countText(note: ParsedNote) {
  const body = note.text.slice(note.bodyStart);
  const count = (pattern: RegExp) => {
    let found = 0;
    for (const _ of body.matchAll(pattern)) found++;
    return found;
  };
  const lines = note.lineStarts.length;
  return {
    words: count(WORD_START),
    characters: body.length - count(/\r\n|[\u{10000}-\u{10ffff}]/gu),
    lines: lineText(note, lines - 1) === "" ? lines - 1 : lines,
    headings: note.headings.length,
    links: findLinks(note).length,
    checkboxes: note.listItems.filter(({ checkbox }) => checkbox !== undefined).length,
    fences: findFences(note).length,
  };
}
