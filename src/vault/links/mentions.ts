import type { Mark, Span } from "../note/inline.js";
import type { ParsedNote } from "../note/parse.js";
import { proseSpans } from "../note/prose.js";
import { isUnspaced } from "../search/letters.js";
import { searchedForm, wordsOf } from "../search/words.js";

const MAX_NAME_CHARS = 120;
/** A word that is tried more often than this without standing alone is given up. */
const MAX_TRIES = 1000;
const DECORATION = /\p{Extended_Pictographic}|\ufe0f|\u200d/gu;
const BLANK = "\0";
const INLINE_COMMENT = /%%.*?%%/g;
/** A link in a heading would break the links to that heading. */
const HEADING = /^#{1,6} .*/gm;
const IN_WORD = /[\p{L}\p{N}\p{M}]/u;
/** What joins a name to more of a file name, an address or a handle: `Oak.md`, `trees/Oak`, `@Oak`. */
const [JOINED_BEFORE, JOINED_AFTER] = [/(?:@|[\p{L}\p{N}][./_-])$/u, /^[./_@-][\p{L}\p{N}]/u];

/** A title or an alias, as it is looked for in text. */
export interface Name {
  needle: string;
  /** As search spells them. */
  words: string[];
}

/** Leaves out the names that text would hold by chance: a number, or a letter or two. */
export function namesWorthFinding(written: string[]): Name[] {
  const needles = written
    .filter((name) => name.length <= MAX_NAME_CHARS)
    .map((name) => levelled(searchedForm(name).replace(DECORATION, "")).trim());
  return [...new Set(needles)]
    .map((needle) => ({ needle, words: wordsOf(needle) }))
    .filter(
      ({ needle, words: [first] }) => first && needle.length > (isUnspaced(first) ? 1 : 2) && !/^[\d.]+$/.test(needle),
    );
}

/** The note's text, each character in its place, with what a reader does not see and the given marks blanked out. */
export function readableText(note: ParsedNote, without: Mark["kind"][]): string {
  let text = "";
  for (const { start, end } of proseSpans(note, ["markdown", "definition", "url", "html", ...without])) {
    text += blanked(note.text.slice(text.length, start), /.+/g) + note.text.slice(start, end);
  }
  return blanked(text, INLINE_COMMENT);
}

/** Finds names in the note's plain words: not in headings, links, tags, code or comments. No two finds overlap. */
export function mentionFinder(note: ParsedNote): (name: Name) => Span[] {
  const { text } = note;
  const plain = levelled(blanked(readableText(note, ["wikilink", "tag"]), HEADING));
  const isTaken = new Uint8Array(text.length);
  const joins = (inner: string, outer = "") => IN_WORD.test(outer) && !isUnspaced(inner) && !isUnspaced(outer);

  return ({ needle }) => {
    const found: Span[] = [];
    let start = plain.indexOf(needle);
    for (let tries = 0; start >= 0 && tries < MAX_TRIES; tries++, start = plain.indexOf(needle, start + 1)) {
      const end = start + needle.length;
      if (isTaken.subarray(start, end).includes(1)) continue;
      if (joins(text[start] as string, text[start - 1]) || joins(text[end - 1] as string, text[end])) continue;
      if (JOINED_BEFORE.test(text.slice(Math.max(0, start - 2), start)) || JOINED_AFTER.test(text.slice(end, end + 2)))
        continue;
      // A field's key is not a mention.
      if (/^[*_]{0,2}::/.test(text.slice(end, end + 4))) continue;
      isTaken.fill(1, start, end);
      found.push({ start, end });
    }
    return found;
  };
}

function blanked(text: string, unwanted: RegExp): string {
  return text.replace(unwanted, (part) => BLANK.repeat(part.length));
}

/** In lower case, with dashes and underscores as spaces, and as long as before: only İ would grow. */
function levelled(text: string): string {
  return text
    .replaceAll("İ", "i")
    .toLowerCase()
    .replace(/[_\u00a0-]/g, " ")
    .replaceAll("’", "'");
}
