import { countLineBreaks } from "../hunks/hunk.js";
import { LONGEST_NEEDLE } from "../hunks/landmarks.js";
import { viewOf } from "./edit-view.js";

const MOST_LINES = 30;
const MOST_WORDS = 12;
const MOST_SEARCHED = 1_000_000;
const MARGIN = 120;

/** The text that a failed `find` most likely meant, and its line from 0. `find` is in the form of a view. */
export function nearestText(text: string, find: string): { text: string; line: number } | undefined {
  const searched = viewOf(text.slice(0, MOST_SEARCHED)).text;
  // In a long passage, the line to show is the one that was copied wrongly.
  const wrongLine = find
    .split("\n", MOST_LINES)
    .find((line) => /[\p{L}\p{N}]/u.test(line) && !searched.includes(line.slice(0, LONGEST_NEEDLE)));
  const words = (wrongLine ?? find).slice(0, LONGEST_NEEDLE).match(/[\p{L}\p{N}]{1,12}/gu) ?? [];
  const all = words.slice(0, MOST_WORDS);
  const half = Math.ceil(all.length / 2);
  const longest = words.toSorted((a, b) => b.length - a.length).slice(0, 3);
  for (const attempt of [all, all.slice(0, half), all.slice(half), ...longest.map((word) => [word])]) {
    if (attempt.length === 0 || (attempt !== all && attempt.join("").length < 4)) continue;
    // The same words, in any case and with any spacing or punctuation between them.
    const match = new RegExp(attempt.join("[^\\p{L}\\p{N}]{0,20}"), "iu").exec(searched);
    if (!match) continue;
    const end = match.index + match[0].length;
    const before = searched.slice(Math.max(0, match.index - MARGIN), match.index);
    const [after] = searched.slice(end, end + MARGIN).split("\n");
    return {
      text: before.slice(before.lastIndexOf("\n") + 1) + match[0] + after,
      line: countLineBreaks(searched.slice(0, match.index)),
    };
  }
  return undefined;
}
