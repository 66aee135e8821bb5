import { createRequire } from "node:module";
import { BOM } from "../note/lines.js";
import { splitsPair } from "./hunk.js";
import { LONGEST_NEEDLE } from "./landmarks.js";
import { type Difference, inner, LONG_LINE, trimLines, trimWords } from "./trim.js";

const require = createRequire(import.meta.url);

/** Myers' algorithm takes the square of the edits, or their product with the length, so both are limited. */
const MOST_EDITS = 1200;
const LONGEST_COMPARED = 40_000;
const MOST_SPLITS = 2000;
/** Changes in a line that are nearer than this count as one. */
const NEAR = 32;
/** Lines that were split or joined are taken whole, up to this length. */
const SHORT_PASSAGE = 400;

const HEADING = /^#{1,6} /m;
const LINES = /[^\n]*\n|[^\n]+/g;
const WORDS = /\r\n|[\p{L}\p{N}\p{M}]+|./gsu;

/** What is left for one comparison. When it runs out, differences come out coarser. */
interface Budget {
  edits: number;
  splits: number;
  searched: number;
}

/** In order, and never touching. */
export function differencesBetween(before: string, after: string): Difference[] {
  const whole = { at: 0, removed: before, added: after };
  const bom = before.startsWith(BOM) && after.startsWith(BOM) ? 1 : 0;
  const budget = { edits: MOST_EDITS, splits: MOST_SPLITS, searched: 12 * after.length };
  return keepHeadingsStill(joinNear(compare(inner(whole, bom, 0), budget), after, 1), after);
}

/**
 * A task that moved past a heading can be told as the heading moving past the task, often in fewer lines. Undoing
 * that would carry whatever has been written beside the task since into the other section.
 */
function keepHeadingsStill(differences: Difference[], after: string): Difference[] {
  const result = [...differences];
  for (let index = 1; index < result.length; index++) {
    const [first, second] = result.slice(index - 1, index + 1) as [Difference, Difference];
    const isMove = first.removed === second.added && first.added === second.removed;
    if (!isMove || (first.removed !== "" && first.added !== "")) continue;
    const moved = first.removed + first.added;
    const passed = after.slice(first.at + first.added.length, second.at);
    if (passed.length > LONG_LINE || !HEADING.test(moved) || HEADING.test(passed)) continue;
    const [removed, added] = first.added === "" ? ["", passed] : [passed, ""];
    result[index - 1] = { at: first.at, removed, added };
    result[index] = { at: first.at + added.length + moved.length, removed: added, added: removed };
  }
  return result;
}

function compare(stretch: Difference, budget: Budget): Difference[] {
  const rest = trimLines(stretch);
  const { removed, added } = rest;
  if (removed === added) return [];
  if (removed === "" || added === "") return [rest];
  if (removed.length + added.length > LONGEST_COMPARED) {
    return splitAtSharedText(rest, budget)?.flatMap((half) => compare(half, budget)) ?? [rest];
  }
  return myers(rest, LINES, budget)?.flatMap((lines) => narrow(lines, budget)) ?? [rest];
}

/** Lets a few changes that are far apart in a large note be found one by one. */
function splitAtSharedText({ at, removed, added }: Difference, budget: Budget): Difference[] | undefined {
  for (const share of [0.5, 0.25, 0.75]) {
    if (budget.splits-- <= 0 || budget.searched <= 0) return undefined;
    const middle = Math.floor(removed.length * share);
    let cut = middle + removed.slice(middle, middle + LONG_LINE).indexOf("\n") + 1;
    if (splitsPair(removed, cut)) cut++;
    if (cut === 0 || cut + LONGEST_NEEDLE > removed.length) continue;
    const needle = removed.slice(cut - 1, cut - 1 + LONGEST_NEEDLE);
    // Where text repeats, the match that is meant is the one near the same place.
    const near = Math.max(0, cut - 1 + Math.min(0, added.length - removed.length));
    const ahead = added.indexOf(needle, near);
    const newCut = (ahead >= 0 ? ahead : added.slice(0, near + needle.length).indexOf(needle)) + 1;
    budget.searched -= ahead >= 0 ? ahead - near : added.length;
    if (newCut === 0) continue;
    return [
      { at, removed: removed.slice(0, cut), added: added.slice(0, newCut) },
      { at: at + newCut, removed: removed.slice(cut), added: added.slice(newCut) },
    ];
  }
  return undefined;
}

/** Narrows replaced lines to the words that changed, so that the rest of a paragraph stays the owner's to edit. */
function narrow(lines: Difference, budget: Budget): Difference[] {
  const { removed, added } = lines;
  if (removed === "" || added === "") return [lines];
  // A last line that only gained or lost its line break has not changed.
  const [shorter, longer] = removed.length < added.length ? [removed, added] : [added, removed];
  if (!shorter.endsWith("\n") && longer.startsWith(shorter) && /^\r?\n/.test(longer.slice(shorter.length))) {
    return [splitsPair(longer, shorter.length) ? lines : inner(lines, shorter.length, 0)];
  }
  const oldLines = tokens(removed, LINES);
  const newLines = tokens(added, LINES);
  if (oldLines.length !== newLines.length)
    return shorter.length > SHORT_PASSAGE ? changedWords(lines, budget) : [lines];
  let at = lines.at;
  return newLines.flatMap((line, index) => {
    const pair = { at, removed: oldLines[index] as string, added: line };
    at += line.length;
    return pair.removed === line ? [] : changedWords(pair, budget);
  });
}

/** Lines that were mostly rewritten stay whole. */
function changedWords(lines: Difference, budget: Budget): Difference[] {
  const rest = trimWords(lines);
  const mayHoldSeveral = Math.min(rest.removed.length, rest.added.length) > NEAR;
  const words = (mayHoldSeveral && myers(rest, WORDS, budget)) || [rest];
  const joined = joinNear(words, lines.added, NEAR, lines.at);
  const kept = joined.reduce((length, { added }) => length - added.length, lines.added.length);
  return 2 * kept >= Math.min(lines.removed.length, lines.added.length) ? joined : [lines];
}

function myers(stretch: Difference, token: RegExp, budget: Budget): Difference[] | undefined {
  const removed = tokens(stretch.removed, token);
  const added = tokens(stretch.added, token);
  if (removed.length === 1 && added.length === 1) return [stretch];
  if (budget.edits <= 0) return undefined;
  const { diffArrays } = require("diff") as typeof import("diff");
  const runs = diffArrays(removed, added, { maxEditLength: budget.edits });
  if (!runs) {
    budget.edits = 0;
    return undefined;
  }
  const differences: Difference[] = [];
  let at = stretch.at;
  for (const run of runs) {
    const text = run.value.join("");
    if (run.added || run.removed) {
      budget.edits -= run.count;
      differences.push({ at, removed: run.removed ? text : "", added: run.added ? text : "" });
    }
    if (!run.removed) at += text.length;
  }
  return joinNear(differences, stretch.added, 1, stretch.at);
}

function tokens(text: string, token: RegExp): string[] {
  return text.match(token) ?? [];
}

/** `text` is the new version, from the offset `start` of the note. */
function joinNear(differences: Difference[], text: string, distance: number, start = 0): Difference[] {
  const joined: Difference[] = [];
  for (const next of differences) {
    const last = joined.at(-1);
    const between = last ? text.slice(last.at + last.added.length - start, next.at - start) : "";
    if (last && between.length < distance) {
      last.removed += between + next.removed;
      last.added += between + next.added;
    } else {
      joined.push({ ...next });
    }
  }
  return joined;
}
