import { BOM, lineEnding } from "../note/lines.js";
import type { Hunk } from "./hunk.js";
import { canSurvey } from "./landmarks.js";
import { locate } from "./locate.js";
import { plainText, type Site, sitesOf, withLf } from "./sites.js";

const BARE_LF = /(?<!\r)\n/;

/**
 * Takes back a write and keeps what was edited since. Undefined if the written text has changed or its place is
 * uncertain. `unchanged` says that the note is exactly as the write left it.
 */
export function revertHunks(current: string, hunks: Hunk[], { unchanged }: { unchanged: boolean }): string | undefined {
  if (hunks.length === 0) return current;
  return unchanged ? revertInPlace(current, hunks) : revertAmongEdits(current, hunks);
}

function revertInPlace(current: string, hunks: Hunk[]): string | undefined {
  let result = "";
  let copied = 0;
  for (const hunk of hunks) {
    let at = hunk.offset;
    for (const { above, removed, added } of hunk.changes) {
      at += above.length;
      if (current.slice(at, at + added.length) !== added) return undefined;
      result += current.slice(copied, at) + removed;
      at += added.length;
      copied = at;
    }
  }
  return result + current.slice(copied);
}

function revertAmongEdits(current: string, hunks: Hunk[]): string | undefined {
  // The note may have grown since it was surveyed.
  if (!canSurvey(hunks, current.length / 2)) return undefined;
  const text = plainText(current);
  const sites = hunks.flatMap(sitesOf);
  const lacksBreak = text.length > 1 && !current.endsWith("\n");
  const stored = lacksBreak ? current + (current.endsWith("\r") ? "\r\n" : lineEnding(current)) : current;
  const storedOffset = offsetsInto(stored);
  const dress = endingsSince(hunks, current);

  let result = "";
  let copied = 0;
  let previousEnd = 1;
  let endsWithoutBreak = lacksBreak;
  for (const site of sites) {
    const place = locate(site, text);
    if (place === undefined || place < previousEnd) return undefined;
    const [start, end] = withBlankLines(site, text, place);
    result += stored.slice(copied, storedOffset(Math.max(start, previousEnd))) + dress(site);
    copied = storedOffset(end);
    previousEnd = end;
    if (end === text.length && site.unterminated?.after === lacksBreak) endsWithoutBreak = site.unterminated.before;
  }
  result += stored.slice(copied);
  if (!endsWithoutBreak || !result.endsWith("\n")) return result;
  return result.slice(0, result.endsWith("\r\n") ? -2 : -1);
}

/** The blank lines that came with the added ones go too, unless they now set off text that has joined it since. */
function withBlankLines(site: Site, text: string, place: number): [number, number] {
  let start = place;
  let end = place + site.added.length;
  const isText = (character: string | undefined) => character !== undefined && character !== "\n";
  const isJoinedBelow = isText(text[end]) && !isText(site.below[0]);
  const isJoinedAbove = isText(text[start - 2]) && !isText(site.above.at(-2));
  for (let left = isJoinedBelow ? 0 : site.blankAbove; left > 0 && text[start - 2] === "\n"; left--) start--;
  for (let left = isJoinedAbove ? 0 : site.blankBelow; left > 0 && text[end] === "\n"; left--) end++;
  return [start, end];
}

/** Turns rising offsets in the plain text into offsets in the stored one. */
function offsetsInto(stored: string): (offset: number) => number {
  let shift = stored.startsWith(BOM) ? 0 : -1;
  let crlf = stored.indexOf("\r\n");
  return (offset) => {
    for (; crlf >= 0 && crlf < offset + shift; crlf = stored.indexOf("\r\n", crlf + 2)) shift++;
    return offset + shift;
  };
}

/** Gives the text to put back: as it was stored, unless an editor has converted the note's line endings since. */
function endingsSince(hunks: Hunk[], current: string): (site: Site) => string {
  const written = hunks.map(({ changes, below }) => changes.map(({ above, added }) => above + added).join("") + below);
  const had = (ending: RegExp) => written.some((passage) => ending.test(passage));
  const hasCrlf = current.includes("\r\n");
  const hasLf = BARE_LF.test(current);
  const isConverted = hasCrlf ? !hasLf && had(BARE_LF) : hasLf && had(/\r\n/);
  const ending = lineEnding(current);
  // At the end of a note, a site's text may differ from the stored one by a line break.
  return ({ change, removed }) =>
    isConverted || removed !== withLf(change.removed) ? removed.replaceAll("\n", ending) : change.removed;
}
