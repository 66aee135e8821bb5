import { canvasStrings } from "../canvas/json-text.js";
import { listProperty } from "../note/frontmatter.js";
import type { Heading, ParsedNote } from "../note/parse.js";
import { searchedForm } from "./words.js";

/** Properties that name a note, and those that say what it is about. */
const NAMING = ["title"];
const SUMMING_UP = ["description", "summary", "subject", "keywords"];
/** Of a canvas: cards, the labels of groups and arrows, and the names of what it shows. */
const SHOWN_ON_CANVAS = ["text", "label", "file", "url"];
/** A layout is read at every search that finds its note, so it stays small however large the note is. */
const MAX_NAMES = 100;
export const MAX_HEADINGS = 5000;
export const MAX_HEADING_CHARS = 500;
const MAX_SUMMARY_CHARS = 10_000;

/** What search keeps of a note's parse. Offsets are bytes into its searched form. */
export interface Layout {
  bodyStart: number;
  aliases: string[];
  /** Its description and tags. */
  summary: string;
  headings: Heading[];
}

export interface SearchedNote extends Layout {
  path: string;
  /** Its searched form, in UTF-8. */
  text: Buffer;
}

export function searchedParts(note: ParsedNote, bytes: Buffer): { text: Buffer; layout: Layout } {
  const searched = searchedForm(note.text);
  const text = searched === note.text ? bytes : Buffer.from(searched);
  const headings = note.isOutlined && note.headings.length <= MAX_HEADINGS ? note.headings : [];
  // Both forms have the same lines, and headings come in order, so one pass finds them all.
  let [line, offset] = [0, 0];
  const startOfLine = (wanted: number) => {
    for (; line < wanted; line++) offset = text.indexOf(0x0a, offset) + 1 || text.length;
    return offset;
  };
  const bodyStart = startOfLine(note.bodyLine);
  const starts = new Map(headings.map((heading) => [heading.start, startOfLine(heading.line)]));
  const moved = (start: number) => starts.get(start) ?? text.length;
  const values = (keys: string[]) => keys.flatMap((key) => listProperty(note.properties, key));
  const layout = {
    bodyStart,
    aliases: [...note.aliases, ...values(NAMING)].slice(0, MAX_NAMES).map(searchedForm),
    summary: searchedForm([...values(SUMMING_UP), ...note.tags].join("\n").slice(0, MAX_SUMMARY_CHARS)),
    headings: headings.map((heading) => ({
      ...heading,
      text: heading.text.slice(0, MAX_HEADING_CHARS),
      start: moved(heading.start),
      end: moved(heading.end),
    })),
  };
  return { text, layout };
}

export function searchedCanvas(json: string): { text: Buffer; layout: Layout } {
  const shown = canvasStrings(json).filter(({ key }) => SHOWN_ON_CANVAS.includes(key));
  const text = Buffer.from(searchedForm(shown.map(({ value }) => value).join("\n\n")));
  return { text, layout: { bodyStart: 0, aliases: [], summary: "", headings: [] } };
}
