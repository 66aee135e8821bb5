import { VaultError } from "../errors.js";
import type { Span } from "./inline.js";
import { lineEnd, lineStart, lineText, withLineEnding } from "./lines.js";
import { type Element, type ParsedNote, parseNote } from "./parse.js";

/** A slide of a Marp deck. Its span is its text, without rulers and the blank lines around it, and may be empty. */
export interface Slide extends Span {
  /** From 1, as Marp numbers its pages. */
  number: number;
  line: number;
  /** Its first heading. */
  title?: string;
  /** The line of the ruler that opens it. The first slide has none, nor has one that a heading opens. */
  rulerLine?: number;
}

const LEVELS = [1, 2, 3, 4, 5, 6];
const LINK_DEFINITION = /^ {0,3}\[[^\]]+\]:[ \t]*\S+(?:[ \t]+["'(].*)?[ \t]*$/s;
const MAX_DIRECTIVES = 100;
/** YAML is slow to parse, so of a longer comment just the directive is read. */
const MOST_READ = 200;

/** Marpit ends a slide at each ruler outside quotes and lists, and before the headings that `headingDivider` names. */
export function findSlides(stored: ParsedNote): Slide[] {
  // Marp knows nothing of Obsidian's comments, and divides at a ruler inside one.
  const note = stored.text.includes("%%") ? parseNote(stored.text.replaceAll("%%", "%.")) : stored;
  const dividing = dividingLevels(note);
  const slides: Slide[] = [];
  function open(line: number, rulerLine?: number): Slide {
    const start = lineStart(note, line);
    slides.push({ number: slides.length + 1, line, start, end: start, rulerLine });
    return slides.at(-1) as Slide;
  }
  let slide = open(note.bodyLine);
  function take(line: number, lastLine: number): void {
    if (slide.start === slide.end) Object.assign(slide, { line, start: lineStart(note, line) });
    slide.end = lineEnd(note, lastLine);
  }

  let headingsSeen = 0;
  let showsAnything = false;
  for (const element of note.elements) {
    const { kind, line, lastLine } = element;
    const heading = kind === "heading" ? note.headings[headingsSeen++] : undefined;
    if (kind === "rule" || (heading && isRulerUnderDefinitions(note, element))) {
      if (lastLine > line) take(line, lastLine - 1);
      slide = open(lastLine + 1, lastLine);
    } else {
      if (heading && showsAnything && dividing.includes(heading.level)) slide = open(line);
      take(line, lastLine);
      slide.title ??= heading?.text;
    }
    showsAnything ||= !/^ *<(?:!--|style\b)/i.test(lineText(note, line)) && !areDefinitions(note, line, lastLine);
  }
  return slides;
}

export function findSlide(slides: Slide[], number: number): Slide {
  const slide = slides[number - 1];
  if (slide) return slide;
  throw new VaultError("not_found", `There is no slide ${number}. Give a number from 1 to ${slides.length}.`);
}

/** The shared parse reads link definitions as text, and so takes a ruler under them for a heading's underline. */
function isRulerUnderDefinitions(note: ParsedNote, { line, lastLine }: Element): boolean {
  return lastLine > line && lineText(note, lastLine).includes("---") && areDefinitions(note, line, lastLine - 1);
}

function areDefinitions(note: ParsedNote, first: number, last: number): boolean {
  for (let line = first; line <= last; line++) if (!LINK_DEFINITION.test(lineText(note, line))) return false;
  return true;
}

/** The directive stands in the frontmatter or in any HTML comment, and the last valid one holds for the whole deck. */
function dividingLevels(note: ParsedNote): number[] {
  const blocks = note.elements
    .filter(({ kind }) => kind === "html")
    .map(({ line, lastLine }) => ({ start: lineStart(note, line), end: lineEnd(note, lastLine) }));
  const comments = [...blocks, ...note.marks.filter(({ kind }) => kind === "literal")]
    .sort((a, b) => a.start - b.start)
    .map(({ start, end }) => note.text.slice(start, end).trim())
    .filter((text) => text.startsWith("<!--") && text.includes("headingDivider"))
    .slice(-MAX_DIRECTIVES)
    .map((text) => withLineEnding(text.slice(4).split("-->", 1)[0] as string, "\n").trim())
    .map((yaml) =>
      yaml.length > MOST_READ ? yaml.slice(yaml.lastIndexOf("headingDivider")).slice(0, MOST_READ) : yaml,
    )
    .map((yaml) => parseNote(`---\n${yaml}\n---\n`).properties);
  const given = [note.properties, ...comments].map(({ headingDivider }) => levelsOf(headingDivider));
  return given.findLast((levels) => levels !== undefined) ?? [];
}

function levelsOf(value: unknown): number[] | undefined {
  const asNumber = (item: unknown) => (typeof item === "object" ? 0 : Number.parseInt(String(item), 10));
  if (Array.isArray(value)) return value.map(asNumber);
  if (value === false || value === "false") return [];
  return LEVELS.includes(asNumber(value)) ? LEVELS.slice(0, asNumber(value)) : undefined;
}
