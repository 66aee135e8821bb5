import { applySplices, type Splice } from "../note/edit-splice.js";
import { lineEnd, lineStart } from "../note/lines.js";
import {
  compareTitles,
  DASH,
  type Entry,
  type IndexNote,
  labelFor,
  type Section,
  shownTitle,
  summaryPart,
} from "./index-entries.js";
import type { Page } from "./page.js";
import { NO_PAGES } from "./seeds.js";
import { labelOf, linkTo, wordingOf } from "./text.js";

/** By the path in a link: the page that it leads to, or that the page is gone. Other links are absent. */
export type Targets = Map<string, Page | "gone">;

interface Refreshed {
  entry: Entry;
  title: string;
  /** All its lines as they should be; nothing if it should go. */
  text?: string;
  /** Whether that takes away any of its words. */
  drops: boolean;
}

/**
 * Brings a section's entries up to date. Only a rebuild takes words away or sorts; otherwise entries just gain a
 * summary that they lack. `outdated` counts those that a rebuild removes or rewords.
 */
export function refreshEntries(note: IndexNote, { entries }: Section, targets: Targets, rebuild: boolean) {
  const all = entries.flatMap((entry) => {
    const target = targets.get(entry.link.path);
    return target && isInOurForm(entry) ? refreshed(note, entry, target) : [];
  });
  const replace = (entry: Entry, content: string): Splice[] =>
    content === textOf(note, entry) ? [] : [{ ...spanOf(note, entry), content }];
  const outdated = all.filter(({ drops }) => drops).length;
  if (!rebuild) {
    const additions = all.flatMap(({ entry, text = "", drops }) => (drops ? [] : replace(entry, text)));
    return { text: applySplices(note.text, additions), outdated };
  }
  const sorted = all
    .filter(({ text }) => text !== undefined)
    .sort((a, b) => a.entry.run - b.entry.run || compareTitles(a.title, b.title));
  let next = 0;
  const splices = all.flatMap(({ entry, text }, place) => {
    if (text !== undefined) return replace(entry, sorted[next++]?.text as string);
    if (place === 0 && sorted.length === 0 && all.length === entries.length) return replace(entry, NO_PAGES);
    return { start: lineStart(note, entry.line), end: lineStart(note, entry.lastLine + 1), content: "" };
  });
  return { text: applySplices(note.text, splices), outdated };
}

function spanOf(note: IndexNote, { line, lastLine }: Entry) {
  return { start: lineStart(note, line), end: lineEnd(note, lastLine) };
}

function textOf(note: IndexNote, entry: Entry): string {
  const { start, end } = spanOf(note, entry);
  return note.text.slice(start, end);
}

/** A line in any other form was written by the owner, and a link may lead to one that has a block id. */
function isInOurForm({ link, rest }: Entry): boolean {
  return !link.fragment && (rest === "" || rest.startsWith(DASH)) && !/ \^[\w-]+$/.test(rest);
}

function refreshed(note: IndexNote, entry: Entry, target: Page | "gone"): Refreshed {
  const { bullet, link, rest, line, lastLine } = entry;
  const asItIs = { entry, title: shownTitle(entry), text: textOf(note, entry), drops: false };
  if (target === "gone") return line === lastLine ? { ...asItIs, text: undefined, drops: true } : asItIs;
  const label = target.title !== "" && link.kind === "wikilink" && link.label;
  const isRetitled = !!label && wordingOf(labelOf(label)) !== wordingOf(labelFor(target));
  // Words after the summary are the owner's. kObsidian writes a summary without escapes.
  const hasSummary = [summaryPart(target), DASH + target.summary].some((part) =>
    wordingOf(rest).startsWith(wordingOf(part)),
  );
  if (!isRetitled && hasSummary) return asItIs;
  const text =
    bullet +
    (isRetitled ? linkTo(target.path, target.title) : note.text.slice(link.start, link.end)) +
    (hasSummary ? rest : summaryPart(target)) +
    note.text.slice(lineEnd(note, line), lineEnd(note, lastLine));
  return { entry, title: isRetitled ? labelFor(target) : asItIs.title, text, drops: isRetitled || rest !== "" };
}
