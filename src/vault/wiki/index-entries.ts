import { lineEnd, lineStart, lineText } from "../note/lines.js";
import { findLinks, type Link } from "../note/links.js";
import { type Heading, type ListItem, type ParsedNote, parseNote } from "../note/parse.js";
import { fold } from "../note/sections.js";
import { noteTitle } from "../paths.js";
import { type Page, titleOf } from "./page.js";
import { labelOf, linkTo, literal } from "./text.js";

export const DASH = " — ";
export const COUNT = / \(\d{1,9}\)$/;

/** An unindented bullet of the wiki's index that starts with a link. Its lines include any nested under it. */
export interface Entry extends ListItem {
  bullet: string;
  link: Link;
  /** What follows the link on its first line. */
  rest: string;
  /** Entries that follow each other with nothing between them have the same run. */
  run: number;
}

export interface IndexNote extends ParsedNote {
  links: Link[];
}

export interface Section {
  heading: Heading;
  /** Those under its subheadings too. */
  entries: Entry[];
}

export function parseIndex(text: string): IndexNote {
  const note = parseNote(text);
  return Object.assign(note, { links: findLinks(note) });
}

export function findSection(note: IndexNote, name: string): Section | undefined {
  const named = note.headings.filter(({ text }) => [text, text.replace(COUNT, "")].map(fold).includes(fold(name)));
  const heading = named.find(({ level }) => level === 2) ?? named[0];
  if (!heading) return undefined;
  const linkAt = new Map(note.links.map((link) => [link.start, link]));
  const entries: Entry[] = [];
  for (const item of note.listItems) {
    const start = lineStart(note, item.line);
    const bullet = start > heading.start && start < heading.end && /^[-*+] +/.exec(lineText(note, item.line))?.[0];
    const link = bullet ? linkAt.get(start + bullet.length) : undefined;
    if (!bullet || !link || link.isEmbed) continue;
    const above = entries.at(-1);
    const follows = above && note.text.slice(lineEnd(note, above.lastLine), start).trim() === "";
    const rest = note.text.slice(link.end, lineEnd(note, item.line)).trimEnd();
    entries.push({ ...item, bullet, link, rest, run: follows ? above.run : item.line });
  }
  return { heading, entries };
}

export function summaryPart({ summary }: Page): string {
  return summary && DASH + literal(summary);
}

export function entryFor(page: Page, bullet = "- "): string {
  return bullet + linkTo(page.path, titleOf(page)) + summaryPart(page);
}

export function shownTitle({ link }: Entry): string {
  return link.label ?? noteTitle(link.path);
}

export function labelFor(page: Page): string {
  return labelOf(titleOf(page));
}

let collator: Intl.Collator | undefined;

/** In one order wherever the server runs, so that two of them do not reorder each other's work. */
export function compareTitles(a: string, b: string): number {
  collator ??= new Intl.Collator("en");
  return collator.compare(a, b);
}
