import { VaultError } from "../errors.js";
import { checkClosed, parseFragment } from "./edit-section.js";
import { applySplices, type Splice, withoutOuterBlanks } from "./edit-splice.js";
import type { Span } from "./inline.js";
import { lineEnd, lineStart, lineText, withLineEnding } from "./lines.js";
import { type ParsedNote, parseNote } from "./parse.js";
import { findSlide, findSlides, type Slide } from "./slides.js";

/** A replacement with rulers inside makes several slides, and an empty one removes the slide. The others stay. */
export function replaceSlide(note: ParsedNote, number: number, replacement: string): string {
  const slides = findSlides(note);
  const slide = findSlide(slides, number);
  const content = withoutOuterRulers(withoutOuterBlanks(replacement));
  if (number < slides.length) checkClosed(content);

  const texts = textsOf(note, slides);
  const others = JSON.stringify([texts.slice(0, number - 1), texts.slice(number)]);
  const isRemoved = content === "" && slides.length > 1;
  for (const splice of isRemoved ? removals(note, slides, slide) : replacements(note, slide, content)) {
    const edited = parseNote(applySplices(note.text, [splice]));
    const found = textsOf(edited, findSlides(edited));
    const made = found.length - texts.length + 1;
    const kept = JSON.stringify([found.slice(0, number - 1), found.slice(number - 1 + made)]);
    if (edited.bodyLine === note.bodyLine && kept === others && (isRemoved ? made === 0 : made > 0)) return edited.text;
  }
  const divides = slides.slice(1).some(({ rulerLine }) => rulerLine === undefined);
  const advice = divides
    ? "This deck divides at headings, so start with a heading of the same level, and leave headingDivider as it is."
    : "Use find to change them together.";
  throw new VaultError("invalid_input", `That would change other slides, or the frontmatter, too. ${advice}`);
}

function textsOf(note: ParsedNote, slides: Slide[]): string[] {
  return slides.map(({ start, end }) => withLineEnding(note.text.slice(start, end), "\n"));
}

/** The slide's own rulers stay, so another at either end would make a blank slide. */
function withoutOuterRulers(content: string): string {
  const fragment = parseFragment(content);
  const own = fragment.elements.filter(({ kind }) => kind !== "rule");
  const [first, last] = [own[0], own.at(-1)];
  return first && last ? fragment.text.slice(lineStart(fragment, first.line), lineEnd(fragment, last.lastLine)) : "";
}

/** Tightest first. Straight under text a ruler would be an underline, and under HTML part of that. */
function replacements(note: ParsedNote, { start, end, line }: Slide, content: string): Splice[] {
  const lead = line < note.lineStarts.length || content === "" ? "" : "\n";
  const gaps = start === end && content !== "" ? ["\n", "\n\n"] : ["", "\n"];
  return gaps.map((gap) => ({ start, end, content: lead + content + gap }));
}

/** A slide goes with the ruler before it, or else with the one after it. */
function removals(note: ParsedNote, slides: Slide[], slide: Slide): Splice[] {
  const [previous, next] = [slides[slide.number - 2], slides[slide.number]];
  const cuts: Span[] = [];
  const topOf = ({ rulerLine, line }: Slide) => rulerLine ?? line;
  if (previous && next) cuts.push({ start: lineStart(note, topOf(slide)), end: lineStart(note, topOf(next)) });
  if (previous && !next) {
    const followsGap = previous.start < previous.end && lineText(note, topOf(slide) - 1) === "";
    cuts.push({ start: lineStart(note, topOf(slide) - (followsGap ? 1 : 0)), end: note.text.length });
  }
  if (next) cuts.push({ start: slide.start, end: next.start });
  return cuts.flatMap((cut) => ["", "\n"].map((content) => ({ ...cut, content })));
}
