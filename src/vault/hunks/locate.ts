import { copiesOf, LONGEST_NEEDLE, onlyPlaceOf, ownLine } from "./landmarks.js";
import { isWholeLines, type Site } from "./sites.js";

const NEIGHBOURS = 3;

/** Where a change's added text starts in `text`, the plain text of a note edited since. Undefined unless certain. */
export function locate(site: Site, text: string): number | undefined {
  const { added, change } = site;
  if (!change.landmarks) return undefined;
  const { above, below, twins } = change.landmarks;
  const { head, tail } = ownLine(site);
  // Where each landmark, if it is still one, says that the added text starts.
  const byAbove = above === undefined ? undefined : shifted(onlyPlaceOf(above, text), above.length);
  const byBelow =
    below === undefined ? undefined : shifted(onlyPlaceOf(below, text), (tail === "" ? 1 : 0) - added.length);
  if (byAbove !== undefined && byAbove === byBelow) return holds(text, byAbove, added) ? byAbove : undefined;

  const fitsAbove = byAbove !== undefined && holds(text, byAbove, added + tail);
  const fitsBelow = byBelow !== undefined && holds(text, byBelow - head.length, head + added);
  if (fitsAbove && fitsBelow) return isRunOfCopies(site, text, byAbove, byBelow) ? byAbove : undefined;

  const copies = copiesOf(site, text);
  let place: number | undefined;
  if (fitsAbove || fitsBelow) {
    // When the lines between them are deleted, a twin comes to stand beside the landmark.
    const hadNothingBeyond = (fitsAbove ? site.below : site.above).trim() === "";
    if (twins === 0 || copies.length > twins || hadNothingBeyond) place = fitsAbove ? byAbove : byBelow;
  } else if (twins === 0 && copies.length === 1) {
    place = copies.find((at) => holds(text, at - head.length, head + added + tail) && !hasMoved(site, text, at));
  }
  if (place === undefined || place < (byAbove ?? place) || place > (byBelow ?? place)) return undefined;
  if (isWholeLines(site)) {
    // The added line may have been edited where it stood, and written again nearby.
    if (byAbove !== undefined && !fitsAbove && isEditOf(firstLine(added), firstLine(text.slice(byAbove)))) return;
    const upToBelow = byBelow === undefined || fitsBelow ? "" : text.slice(0, byBelow + added.length);
    if (isEditOf(lastLine(added), lastLine(upToBelow))) return undefined;
  }
  return isAlreadyRestored(site, text, place) ? undefined : place;
}

function shifted(offset: number | undefined, by: number): number | undefined {
  return offset === undefined ? undefined : offset + by;
}

function holds(text: string, offset: number, expected: string): boolean {
  return offset >= 0 && text.slice(offset, offset + expected.length) === expected;
}

/** Whether the same text was added again right beside ours, so that it makes no difference which copy goes. */
function isRunOfCopies({ removed, added }: Site, text: string, first: number, last: number): boolean {
  return removed === "" && first < last && holds(text, first + added.length, text.slice(first, last));
}

/** Whether a line that stood on one side of the change is now only on the other. */
function hasMoved(site: Site, text: string, place: number): boolean {
  const textAbove = text.slice(0, place);
  const textBelow = text.slice(place + site.added.length - 1);
  const crossed = (lines: string[], from: string, to: string) =>
    lines.some((line) => {
      const needle = `\n${line}\n`.slice(0, LONGEST_NEEDLE);
      return !from.includes(needle) && to.includes(needle);
    });
  const linesOf = (context: string) => context.split("\n").filter((line) => line.trim() !== "");
  return (
    crossed(linesOf(site.above).slice(-NEIGHBOURS), textAbove, textBelow) ||
    crossed(linesOf(site.below).slice(0, NEIGHBOURS), textBelow, textAbove)
  );
}

/** Whether `line` has all the words of `ours`, as a ticked or extended line does. */
function isEditOf(ours: string, line: string): boolean {
  const wordsOf = (text: string) => text.slice(0, LONGEST_NEEDLE).match(/[\p{L}\p{N}]+/gu) ?? [];
  const words = wordsOf(ours);
  const present = new Set(wordsOf(line));
  return words.length > 0 && words.every((word) => present.has(word));
}

/** Whether deleted text has been typed again at its place. */
function isAlreadyRestored({ above, removed, added, below }: Site, text: string, place: number): boolean {
  if (added !== "") return false;
  return (
    (holds(text, place, removed) && !below.startsWith(removed)) ||
    (holds(text, place - removed.length, removed) && !above.endsWith(removed))
  );
}

function firstLine(text: string): string {
  return text.slice(0, text.indexOf("\n") + 1);
}

function lastLine(text: string): string {
  return text.slice(text.lastIndexOf("\n", text.length - 2) + 1);
}
