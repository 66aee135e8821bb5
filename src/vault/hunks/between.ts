import { differencesBetween } from "./compare.js";
import { countLineBreaks, type Hunk, splitsPair } from "./hunk.js";
import { canSurvey, landmarksOf } from "./landmarks.js";
import { plainText, sitesOf } from "./sites.js";
import { LONG_LINE } from "./trim.js";

const CONTEXT_LINES = 3;

/** What a write changed, with a few lines around it. `before` is empty for a new note. */
export function hunksBetween(before: string, after: string): Hunk[] {
  const hunks: Hunk[] = [];
  let changeEnd = 0;
  let passageEnd = 0;
  for (const { at, removed, added } of differencesBetween(before, after)) {
    const start = contextStart(after, at);
    let hunk = hunks.at(-1);
    if (!hunk || start > passageEnd) {
      const line = (hunk?.line ?? 1) + countLineBreaks(after.slice(hunk?.offset ?? 0, start));
      hunk = { offset: start, line, changes: [], below: "" };
      if (isInsideLine(after, start)) hunk.cutAbove = true;
      hunks.push(hunk);
      changeEnd = start;
    }
    hunk.changes.push({ above: after.slice(changeEnd, at), removed, added });
    changeEnd = at + added.length;
    passageEnd = contextEnd(after, changeEnd, removed);
    hunk.below = after.slice(changeEnd, passageEnd);
    if (isInsideLine(after, passageEnd)) hunk.cutBelow = true;
    else delete hunk.cutBelow;
  }
  if (canSurvey(hunks, after.length)) {
    const text = plainText(after);
    for (const site of hunks.flatMap(sitesOf)) site.change.landmarks = landmarksOf(site, text);
  }
  return hunks;
}

/** Whole lines as far as they fit. A line is cut only when there would be no other context. */
function contextStart(text: string, offset: number): number {
  const limit = Math.max(0, offset - LONG_LINE);
  const lines = text.slice(limit, offset).split("\n");
  if (limit > 0 && lines.length <= 2) return splitsPair(text, limit) ? limit + 1 : limit;
  const whole = lines.slice(limit > 0 ? 1 : 0).slice(-CONTEXT_LINES - 1);
  return offset - whole.join("\n").length;
}

function contextEnd(text: string, offset: number, removed: string): number {
  const limit = Math.min(text.length, offset + LONG_LINE);
  const lines = text.slice(offset, limit).split("\n");
  const restOfLine = isInsideLine(text, offset) || /[^\n]/.test(removed.slice(-1)) ? 1 : 0;
  const wanted = CONTEXT_LINES + restOfLine;
  if (limit === text.length && lines.length <= wanted) return limit;
  const whole = lines.slice(0, -1).slice(0, wanted);
  if (whole.length <= restOfLine) return splitsPair(text, limit) ? limit - 1 : limit;
  return offset + whole.join("\n").length + 1;
}

function isInsideLine(text: string, offset: number): boolean {
  return offset > 0 && offset < text.length && text[offset - 1] !== "\n";
}
