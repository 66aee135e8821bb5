import { normalized } from "../../base/unicode.js";
import { VaultError } from "../errors.js";
import type { Block, Heading, ParsedNote } from "./parse.js";

const MAX_LISTED = 30;
const MAX_QUOTED = 120;

/** Ways to compare a heading's text, strictest first. The first that finds anything decides. */
const SPELLINGS: ((text: string) => string)[] = [
  (text) => text,
  fold,
  // "Tasks" finds "✅ **Tasks**:", and a link's fragment finds the heading whose punctuation it had to drop.
  (text) => fold(text.replace(/[*_`~=[\]:|^\\\p{Extended_Pictographic}]|\ufe0f|\u200d/gu, " ")) || text,
];

/** Takes `Hens`, `## Hens` or `Farm#Hens`. `Hens[2]` is the second of several that match. */
export function findHeading(note: ParsedNote, heading: string): Heading {
  const query = heading.trim();
  const chosen = matchByOccurrence(note.headings, query);
  if (chosen) return chosen;
  const matches = matchHeadings(note.headings, query);
  if (matches.length > 1) throw ambiguousHeading(note, query, matches);
  if (matches[0]) return matches[0];
  const known = listed(note.headings, ({ level, text }) => quoted(`${"#".repeat(level)} ${text}`));
  const advice = known ? `Use one of: ${known}.` : "It has no headings, so leave the heading out.";
  throw new VaultError("not_found", `The note has no heading ${quoted(query)}. ${advice}`);
}

/** A name by which `findHeading` finds just this heading, if it has one that is short enough to quote. */
export function nameOfHeading(headings: Heading[], heading: Heading): string | undefined {
  if (heading.text === "" || heading.text.length > MAX_QUOTED) return undefined;
  // Without its #s, a name that starts like this would be taken for a block id or a view.
  const name = /^[#^@]/.test(heading.text) ? `${"#".repeat(heading.level)} ${heading.text}` : heading.text;
  const matches = matchHeadings(headings, name);
  const chosen = matches.length > 1 ? numbered(headings, name, matches.indexOf(heading)) : name;
  return (matchByOccurrence(headings, chosen) ?? matches[0]) === heading ? chosen : undefined;
}

export function findBlock(note: ParsedNote, id: string): Block {
  const name = id.trim().replace(/^#?\^/, "");
  const exact = note.blocks.filter((block) => block.id === name);
  const matches = exact.length > 0 ? exact : note.blocks.filter((block) => fold(block.id) === fold(name));
  if (matches.length > 1) {
    const lines = listed(matches, (block) => String(block.line + 1));
    throw new VaultError(
      "ambiguous",
      `The blocks at lines ${lines} share the id ${quoted(name)}. Use a heading instead, or give each its own id.`,
    );
  }
  if (matches[0]) return matches[0];
  const known = listed(note.blocks, (block) => quoted(block.id));
  const advice = known ? `Use one of: ${known}.` : "It has no block ids, so use a heading or leave the id out.";
  throw new VaultError("not_found", `The note has no block ${quoted(name)}. ${advice}`);
}

function matchHeadings(headings: Heading[], query: string): Heading[] {
  const level = /^#{1,6}(?=\s|$)/.exec(query)?.[0].length ?? 0;
  const name = query.slice(level).trim();
  // The whole name comes first, because a heading such as "C# notes" looks like a path.
  const paths = [[name], name.split("#").flatMap((part) => part.trim() || [])];
  for (const spell of SPELLINGS) {
    for (const path of paths) {
      const matches = matchPath(headings, path.map(spell), spell);
      const atLevel = matches.filter((heading) => heading.level === level);
      if (matches.length > 0) return atLevel.length > 0 ? atLevel : matches;
    }
  }
  return [];
}

/** As in Obsidian's links, a path may skip levels. */
function matchPath(headings: Heading[], path: string[], spell: (text: string) => string): Heading[] {
  const parents: { end: number; matched: number }[] = [];
  return headings.filter((heading) => {
    while ((parents.at(-1)?.end ?? Number.POSITIVE_INFINITY) <= heading.start) parents.pop();
    const matched = parents.at(-1)?.matched ?? 0;
    const isNext = spell(heading.text) === path[matched];
    const isLast = matched === path.length - 1;
    parents.push({ end: heading.end, matched: isNext && !isLast ? matched + 1 : matched });
    return isNext && isLast;
  });
}

function matchByOccurrence(headings: Heading[], query: string): Heading | undefined {
  const suffix = /\[(\d{1,9})\]$/.exec(query);
  if (!suffix || isHeadingText(headings, query)) return undefined;
  return matchHeadings(headings, query.slice(0, suffix.index).trim())[Number(suffix[1]) - 1];
}

function isHeadingText(headings: Heading[], query: string): boolean {
  const name = query.replace(/^#{1,6} /, "");
  return headings.some((heading) => heading.text === name);
}

/** A heading that is really called "Log[2]" keeps that name, and the second "Log" becomes "Log[02]". */
function numbered(headings: Heading[], name: string, index: number): string {
  let number = String(index + 1);
  while (number.length < 9 && isHeadingText(headings, `${name}[${number}]`)) number = `0${number}`;
  return `${name}[${number}]`;
}

function ambiguousHeading(note: ParsedNote, query: string, matches: Heading[]): VaultError {
  const choices = listed(matches, (heading, index) => {
    const parent = note.headings.findLast(({ start, end }) => start < heading.start && heading.start < end);
    const under = parent ? `, under ${quoted(parent.text)}` : "";
    return `${quoted(numbered(note.headings, query, index))} (line ${heading.line + 1}${under})`;
  });
  return new VaultError("ambiguous", `${matches.length} headings match ${quoted(query)}. Use one of: ${choices}.`);
}

export function fold(text: string): string {
  return normalized(text).toLowerCase().replace(/\s+/g, " ").trim();
}

function listed<Item>(items: Item[], describe: (item: Item, index: number) => string): string {
  const shown = items.slice(0, MAX_LISTED).map(describe).join(", ");
  return items.length > MAX_LISTED ? `${shown} and ${items.length - MAX_LISTED} more` : shown;
}

function quoted(text: string): string {
  return `"${text.length > MAX_QUOTED ? `${text.slice(0, MAX_QUOTED)}…` : text}"`;
}
