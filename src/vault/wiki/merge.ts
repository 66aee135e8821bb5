import { VaultError } from "../errors.js";
import { insertText } from "../note/insert.js";
import { parseNote } from "../note/parse.js";
import { findHeading } from "../note/sections.js";
import { foldName, noteTitle } from "../paths.js";
import { editListProperty, editProperties } from "../properties/edit.js";
import { renderFrontmatter } from "../properties/render.js";
import type { Draft } from "../writes/draft.js";
import { requireCitedFile } from "./cited-file.js";
import type { Layout } from "./layout.js";
import { appendToLog } from "./log.js";
import { openPage, type Subject } from "./merge-target.js";
import { pageOf, titleOf } from "./page.js";
import type { PageType } from "./places.js";
import { headingsOf, pageSeed } from "./seeds.js";
import { linksTo, linkTo, oneLine, quoted } from "./text.js";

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
  const heading = merge.heading ?? layout.pageHeadings[type];
  // A source's excerpt may repeat one of the page's own headings, which come first.
  const takesFirst = headingsOf(layout, type).includes(heading);
  let text = withSection(start, heading, cited(merge, note.path, source), takesFirst);
  text = withProperties(text, merge);
  if (source && source !== note.path && !linksTo(text, note.path, source, "sources")) {
    text = editListProperty(text, "sources", { add: [linkTo(source)] });
  }
  const saved = note.save(text);
  const title = titleOf(pageOf(saved.path, parseNote(text).properties));
  const links = [...new Set([saved.path, source || saved.path])].map((path) => linkTo(path));
  await appendToLog(draft, layout, { day, op: "merge", title, links });
  return { ...saved, heading };
}

function newPage(layout: Layout, type: PageType, title: string, day: string): string {
  const kind = type === "entity" ? "other" : undefined;
  const properties = { type, kind, title, aliases: [], related: [], sources: [], updated: day, summary: title };
  return renderFrontmatter(properties) + pageSeed(layout, type);
}

function cited({ newSection, citationQuote }: Merge, page: string, source: string | undefined): string {
  if (newSection.trim() === "") throw new VaultError("invalid_input", "newSection is empty. Give the text to add.");
  const quote = citationQuote?.trim() && quoted(citationQuote);
  const credit = source && (quote || !linksTo(newSection, page, source)) && `— ${linkTo(source)}`;
  const citation = [quote, credit].filter(Boolean).join("\n\n");
  // This closes a code block that the text leaves open, which would swallow the citation.
  return citation
    ? insertText(parseNote(`\n${newSection.trimEnd()}\n`), citation, { mode: "append" }).text
    : newSection;
}

/** A heading that the page lacks is added at its end. */
function withSection(text: string, heading: string, content: string, takesFirst: boolean): string {
  const note = parseNote(text);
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
  const { properties } = parseNote(text);
  const clash =
    (summary && !holdsOnly(properties, "summary", [summary, pageOf("", properties).title]) && "summary") ||
    (entityKind && !holdsOnly(properties, "kind", [entityKind, "other"]) && "entityKind");
  if (clash && !replace) {
    throw new VaultError(
      "conflict",
      `The page has another ${clash} already. Leave ${clash} out, or pass replace: true.`,
    );
  }
  const set = { updated: day, summary: summary || undefined, kind: entityKind, aliases: replace ? aliases : undefined };
  return editListProperty(editProperties(text, { set }), "aliases", { add: aliases });
}

/** Whether a property is empty or one of these texts, so that setting it loses nothing. */
function holdsOnly(properties: Record<string, unknown>, name: string, texts: string[]): boolean {
  return Object.entries(properties)
    .flatMap(([key, value]) => (foldName(key) === name ? (value ?? []) : []))
    .every((value) => typeof value === "string" && ["", ...texts].includes(oneLine(value)));
}
