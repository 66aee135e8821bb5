import type { Hunk, Landmarks } from "./hunk.js";
import type { Site } from "./sites.js";

/** V8's search skips ahead by a needle's last 250 characters only, and can go quadratic on a longer one. */
export const LONGEST_NEEDLE = 240;

/** Each change takes a few searches of the note. This limits the changes times the note's length. */
const MOST_SURVEYED = 60_000_000;
const MOST_COPIES = 1000;
/** Inside a line, a few words can be a landmark. */
const PHRASES = [12, 24, 48, 96];
const OWN_LINE_REACH = 100;

export function canSurvey(hunks: Hunk[], length: number): boolean {
  return hunks.reduce((count, { changes }) => count + changes.length, 0) * length <= MOST_SURVEYED;
}

/** `text` is the plain text of the note as written. */
export function landmarksOf(site: Site, text: string): Landmarks {
  const isLandmark = (needle: string) => needle.trim() !== "" && onlyPlaceOf(needle, text) !== undefined;
  const { head, tail } = ownLine(site);
  const above = site.above.slice(-LONGEST_NEEDLE);
  // A landmark that starts a line includes the line break before it.
  const below = (tail === "" ? `\n${site.below}` : site.below).slice(0, LONGEST_NEEDLE);
  const upwards = reaches(above.split("").reverse(), head.length).map((length) =>
    wholeCharacters(above.slice(-length)),
  );
  const downwards = reaches(below.split(""), tail.length).map((length) => wholeCharacters(below.slice(0, length)));
  const landmarks: Landmarks = { twins: Math.max(0, copiesOf(site, text).length - 1) };
  const landmarkAbove = upwards.find(isLandmark);
  const landmarkBelow = downwards.find(isLandmark);
  if (landmarkAbove) landmarks.above = landmarkAbove;
  if (landmarkBelow) landmarks.below = landmarkBelow;
  return landmarks;
}

/** The rest of the changed lines, from the line break before them to the one that ends them. */
export function ownLine({ above, removed, added, below }: Site): { head: string; tail: string } {
  const endsLine = [removed, added].every((text) => (above + text.slice(-1)).endsWith("\n"));
  return {
    head: above.slice(above.lastIndexOf("\n")).slice(-OWN_LINE_REACH),
    tail: endsLine ? "" : below.slice(0, below.indexOf("\n") + 1).slice(0, OWN_LINE_REACH),
  };
}

/** Where the added text would start, at each place that opens as the changed lines do. Blank lines are not counted. */
export function copiesOf(site: Site, text: string): number[] {
  const { head, tail } = ownLine(site);
  const needle = (head + site.added.slice(0, LONGEST_NEEDLE) + tail).slice(0, LONGEST_NEEDLE);
  return needle.trim() === "" ? [] : placesOf(needle, text, MOST_COPIES).map((at) => at + head.length);
}

export function onlyPlaceOf(needle: string, text: string): number | undefined {
  const places = placesOf(needle, text, 2);
  return places.length === 1 ? places[0] : undefined;
}

/** Half of a surrogate pair is not JSON that every reader takes. */
function wholeCharacters(text: string): string {
  return text.replace(/^\p{Surrogate}|\p{Surrogate}$/gu, "");
}

function placesOf(needle: string, text: string, most: number): number[] {
  const places: number[] = [];
  while (places.length < most) {
    const at = text.indexOf(needle, (places.at(-1) ?? -1) + 1);
    if (at < 0) break;
    places.push(at);
  }
  return places;
}

/** The lengths worth trying, given the characters that lead away from a change: phrases, then line by line. */
function reaches(characters: string[], inOwnLine: number): number[] {
  const lines = characters.flatMap((character, at) => (character === "\n" ? [at + 1] : []));
  const lengths = [...PHRASES.filter((length) => length < inOwnLine), ...lines.slice(0, 6), characters.length];
  return [...new Set(lengths)];
}
