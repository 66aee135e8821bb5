import { VaultError } from "../errors.js";
import { parseFragment, sectionBody } from "../note/edit-section.js";
import { insertText } from "../note/insert.js";
import { type ParsedNote, parseNote } from "../note/parse.js";
import { findHeading, fold } from "../note/sections.js";
import { noteTitle } from "../paths.js";
import { editListProperty, editProperties, headOf, holdsOnly } from "../properties/edit.js";
import { renderFrontmatter } from "../properties/render.js";
import type { Draft } from "../writes/draft.js";
import { requireCitedFile } from "./cited-file.js";
import type { Layout } from "./layout.js";
import { appendToLog } from "./log.js";
import { openPage, type Subject } from "./merge-target.js";
import { pageOf, titleOf } from "./page.js";
import type { PageType } from "./places.js";
import { headingsOf, pageSeed } from "./seeds.js";
import { linksTo, linkTo, quoted, wordingOf } from "./text.js";

const DATE_OR_TIME = /^\d[\d\s./:+TZ-]{5,40}$/;

interface Merge extends Subject {
  day: string;
  newSection: string;
  heading?: string;
  citationSource?: string;
  citationQuote?: string;
  summary?: string;
  aliases?: string[];
  /** Lets the summary, aliases and kind take the place of those that the page has. */
  replace?: boolean;
}

/** Adds cited text to a page, which is made if need be, and enters that in the log. */
export async function mergeIntoPage(draft: Draft, layout: Layout, merge: Merge) {
  const { day, citationSource } = merge;
  const { note, type } = await openPage(draft, layout, merge);
  const source = citationSource && (await requireCitedFile(draft.access, citationSource, layout.places.source));
  const start = note.text || newPage(layout, type, merge.title ?? noteTitle(note.path), day);
  const page = parseNote(start);
  const { named, newSection } = underItsHeading(page, merge);
  const heading = named ?? layout.pageHeadings[type];
  // A source's excerpt may repeat one of the page's own headings, which come first.
  const takesFirst = headingsOf(layout, type).includes(heading);
  let text = withSection(page, heading, cited({ ...merge, newSection }, note.path, source), takesFirst);
  text = withProperties(text, merge);
  if (source && source !== note.path && !linksTo(headOf(text), note.path, source, "sources")) {
    text = editListProperty(text, "sources", { add: [linkTo(source)] });
  }
  const saved = note.save(text);
  const title = titleOf(pageOf(saved.path, parseNote(headOf(text)).properties));
  const links = [...new Set([saved.path, source || saved.path])].map((path) => linkTo(path));
  await appendToLog(draft, layout, { day, op: "merge", title, links });
  return { ...saved, heading };
}

function newPage(layout: Layout, type: PageType, title: string, day: string): string {
  const kind = type === "entity" ? "other" : undefined;
  const properties = { type, kind, title, aliases: [], related: [], sources: [], updated: day, summary: title };
  return renderFrontmatter(properties) + pageSeed(layout, type);
}

/** Models often start with the heading. One that the page has says where the rest goes, and is not written twice. */
function underItsHeading(page: ParsedNote, { heading, newSection }: Merge) {
  const fragment = parseFragment(newSection);
  const [first] = fragment.headings;
  const known = heading === undefined ? page.headings.map(({ text }) => text) : [heading];
  const opens = first && first.line === fragment.elements[0]?.line && fold(first.text);
  const named = opens ? known.find((text) => fold(text) === opens) : undefined;
  if (!first || named === undefined) return { named: heading, newSection };
  return { named, newSection: fragment.text.slice(sectionBody(fragment, first).start) };
}

function cited({ newSection, citationQuote }: Merge, page: string, source: string | undefined): string {
  if (newSection.trim() === "") throw new VaultError("invalid_input", "newSection is empty. Give the text to add.");
  const quote = citationQuote?.trim() && quoted(citationQuote);
  const credit = source && (quote || !linksTo(newSection, page, source)) && `— ${linkTo(source)}`;
  const citation = [quote, credit].filter(Boolean).join("\n\n");
  // This closes a code block that the text leaves open, which would swallow the citation.
  return citation
    ? insertText(parseFragment(`${newSection.trimEnd()}\n`), citation, { mode: "append" }).text
    : newSection;
}

/** A heading that the page lacks is added at its end. */
function withSection(note: ParsedNote, heading: string, content: string, takesFirst: boolean): string {
  const name = takesFirst ? `${heading}[1]` : heading;
  try {
    findHeading(note, name);
  } catch (error) {
    if (!(error instanceof VaultError && error.code === "not_found")) throw error;
    const extended = insertText(note, `## ${heading}`, { mode: "append" }).text;
    return insertText(parseNote(extended), content, { mode: "append" }).text;
  }
  return insertText(note, content, { mode: "append", heading: name }).text;
}

function withProperties(text: string, { day, summary, entityKind, aliases, replace }: Merge): string {
  const { title } = pageOf("", parseNote(headOf(text)).properties);
  const holdsJust = (name: string, ...texts: string[]) =>
    holdsOnly(text, name, (value) => ["", ...texts].map(wordingOf).includes(wordingOf(value)));
  const clash =
    (summary && !holdsJust("summary", summary, title) && "summary") ||
    (entityKind && !holdsJust("kind", entityKind, "other") && "entityKind");
  if (clash && !replace) {
    throw new VaultError(
      "conflict",
      `The page has another ${clash} already. Leave ${clash} out, or pass replace: true.`,
    );
  }
  const updated = holdsOnly(text, "updated", (value) => DATE_OR_TIME.test(value)) ? day : undefined;
  const set = { updated, summary: summary || undefined, kind: entityKind, aliases: replace ? aliases : undefined };
  return editListProperty(editProperties(text, { set }), "aliases", { add: aliases });
}
