import { listProperty } from "../note/frontmatter.js";
import { collectTags } from "../note/tags.js";
import { foldName, noteTitle } from "../paths.js";
import { asciiSlugOf, slugOf } from "./slug.js";
import { clipped, oneLine, wordingOf } from "./text.js";

export const MAX_TITLE_CHARS = 300;
export const MAX_SUMMARY_CHARS = 1000;
const MAX_LISTED = 100;

/** What a page's properties say of it. Texts are one line, and empty if absent. */
export interface Page {
  path: string;
  title: string;
  summary: string;
  aliases: string[];
  tags: string[];
  ingested_at: string;
  updated: string;
}

export const PAGE_PROPERTIES = ["title", "summary", "aliases", "tags", "ingested_at", "updated"];

export function pageOf(path: string, properties: Record<string, unknown>): Page {
  const line = (name: string, most: number) => clipped(oneLine(listProperty(properties, name).join(", ")), most);
  const few = (items: string[]) => items.slice(0, MAX_LISTED).map((item) => clipped(item, MAX_TITLE_CHARS));
  const [title, summary] = [line("title", MAX_TITLE_CHARS), line("summary", MAX_SUMMARY_CHARS)];
  return {
    path,
    title,
    // Every page has the property, so one with nothing to say yet repeats its title.
    summary: wordingOf(summary) === wordingOf(title) ? "" : summary,
    aliases: few(listProperty(properties, "aliases")),
    tags: few(collectTags(properties, [])),
    ingested_at: line("ingested_at", 40),
    updated: line("updated", 40),
  };
}

export function titleOf({ title, path }: Page): string {
  return title || noteTitle(path);
}

/** Gives the pages that go by a name. A file name beats a title, which beats an alias. */
export function pageFinder(pages: Page[]): (name: string) => string[] {
  const ways = [
    (page: Page) => [noteTitle(page.path)],
    (page: Page) => (page.title ? [page.title] : []),
    (page: Page) => page.aliases,
  ].map((namesOf) => {
    const bySlug = new Map<string, Page[]>();
    for (const page of pages) {
      for (const slug of new Set(namesOf(page).map(slugOf))) {
        if (!bySlug.get(slug)?.push(page)) bySlug.set(slug, [page]);
      }
    }
    return bySlug;
  });
  return (name) => {
    const slug = slugOf(name);
    const named = ways.find((bySlug) => bySlug.has(slug))?.get(slug);
    const found = named ?? ways[0]?.get(asciiSlugOf(name))?.filter((page) => wasNamed(page, name)) ?? [];
    return found.map(({ path }) => path);
  };
}

/**
 * kObsidian names the pages for "Web" and "Web 搜索" alike, and gives them no title. Where its name has lost more than
 * a Latin letter, the summary has to bear it out: that of a stub starts with the name.
 */
function wasNamed({ title, summary }: Page, name: string): boolean {
  const losesMeaning = /[+#]|[^\P{L}\p{Script=Latin}]/u.test(name);
  return title === "" && (!losesMeaning || foldName(summary).startsWith(foldName(oneLine(name))));
}
