import { BOM } from "../note/lines.js";
import type { Change, Hunk } from "./hunk.js";

/** As much of a change's surroundings as is used to find it. */
const REACH = 1000;

/** A change and its surroundings as they read in `plainText`, where editors' ways of saving make no difference. */
export interface Site {
  change: Change;
  above: string;
  removed: string;
  added: string;
  below: string;
  /** Blank lines that were added around new lines. They count as surroundings, since later text may come between. */
  blankAbove: number;
  blankBelow: number;
  /** For a change at the very end: whether the note lacked its final line break. */
  unterminated?: { before: boolean; after: boolean };
}

/** No BOM or CRLF, and a line break on both sides of every line. */
export function plainText(text: string): string {
  return terminated(`\n${withLf(text.startsWith(BOM) ? text.slice(1) : text)}`);
}

export function withLf(text: string): string {
  return text.replaceAll("\r\n", "\n");
}

export function sitesOf(hunk: Hunk): Site[] {
  const written = hunk.changes.map(({ above, added }) => above + added).join("") + hunk.below;
  const first = hunk.offset === 0 && written.startsWith(BOM) ? 1 : 0;
  let end = 0;
  return hunk.changes.map((change) => {
    const start = end + change.above.length;
    end = start + change.added.length;
    const site: Site = {
      change,
      above: `\n${withLf(written.slice(Math.max(first, start - REACH), start))}`,
      removed: withLf(change.removed),
      added: withLf(change.added),
      below: withLf(written.slice(end, end + REACH)),
      blankAbove: 0,
      blankBelow: 0,
    };
    return withoutBlankEdges(site.below === "" ? atEndOfNote(site) : { ...site, below: terminated(site.below) });
  });
}

/** Whether the change only added or removed whole lines, or replaced them. */
export function isWholeLines({ above, removed, added }: Site): boolean {
  return [above, above + removed.slice(-1), above + added.slice(-1)].every((text) => text.endsWith("\n"));
}

function terminated(text: string): string {
  return text.endsWith("\n") ? text : `${text}\n`;
}

/** Gives both versions their final line break, which stays with the line that it ends. */
function atEndOfNote(site: Site): Site {
  const lacksBreak = (text: string) => !(site.above + text.slice(-1)).endsWith("\n");
  const unterminated = { before: lacksBreak(site.removed), after: lacksBreak(site.added) };
  const removed = site.removed + (unterminated.before ? "\n" : "");
  const added = site.added + (unterminated.after ? "\n" : "");
  if (!removed.startsWith("\n") || !added.startsWith("\n")) return { ...site, removed, added, unterminated };
  return { ...site, above: `${site.above}\n`, removed: removed.slice(1), added: added.slice(1), unterminated };
}

function withoutBlankEdges(site: Site): Site {
  const { above, removed, added, below } = site;
  const blankAbove = added.search(/[^\n]/);
  if (removed !== "" || blankAbove < 0 || !isWholeLines(site)) return site;
  let end = added.length;
  while (added[end - 2] === "\n") end--;
  return {
    ...site,
    above: above + added.slice(0, blankAbove),
    added: added.slice(blankAbove, end),
    below: added.slice(end) + below,
    blankAbove,
    blankBelow: added.length - end,
  };
}
