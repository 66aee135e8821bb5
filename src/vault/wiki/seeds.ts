import { posix } from "node:path";
import type { Layout } from "./layout.js";
import { PAGE_TYPES, type PageType } from "./places.js";

export const NO_PAGES = "_None yet._";

export const LOG_SEED = `# Wiki Log

What was done to this wiki and when, oldest first. New entries go at the end, and old ones stay as they are.
`;

export function indexSeed({ indexHeadings }: Layout): string {
  const sections = PAGE_TYPES.map((type) => `## ${indexHeadings[type]}\n\n${NO_PAGES}\n`);
  const about = "Every page of this wiki. `wiki_reindex` keeps the lists, and leaves other text alone.\n";
  return ["# Wiki Index\n", about, ...sections].join("\n");
}

export function headingsOf({ pageHeadings }: Layout, type: PageType): string[] {
  const headings = {
    source: ["TL;DR", "Key Points", "Open Questions", pageHeadings.source],
    concept: ["Definition", pageHeadings.concept, "Related"],
    entity: ["Overview", pageHeadings.entity, "Related"],
  };
  return [...new Set(headings[type])];
}

/** The empty sections of a new page. */
export function pageSeed(layout: Layout, type: PageType): string {
  return headingsOf(layout, type)
    .map((heading) => `## ${heading}\n`)
    .join("\n");
}

export function schemaSeed(layout: Layout): string {
  const at = (place: keyof Layout["places"]) => posix.relative(`/${layout.places.root}`, `/${layout.places[place]}`);
  const about = (type: PageType) =>
    `In \`${at(type) || "."}/\`, with the sections ${headingsOf(layout, type).join(", ")}.`;
  return `# Wiki Schema

The rules for whoever writes in this wiki, person or model. They are yours to change: add what the wiki is for, what
does not belong in it, and which tags to use.

## Writing

- Say where each claim comes from, with a link to its source page.
- Where sources disagree, keep both views and say so.
- Look for an existing page before starting one, and give a page's other names as aliases.

## Source pages

One for each thing that was read, made by \`wiki_ingest\`. ${about("source")}

| Property | Value |
| --- | --- |
| type | source |
| source_type | article, paper, note, transcript or other |
| title, summary | One line each |
| ingested_at | YYYY-MM-DD |
| tags | A list |
| url, author, source_path | Where it came from, if known |
| confidence | low, medium or high, if judged |

## Concept and entity pages

They gather what the sources say about one subject, and grow through \`wiki_merge\`.

- A concept is an idea or a topic. ${about("concept")}
- An entity is someone or something with a name. ${about("entity")}

| Property | Value |
| --- | --- |
| type | concept or entity |
| kind | For an entity: person, place, org, work or other |
| title, summary | One line each |
| aliases | A list of other names |
| related, sources | Lists of links |
| updated | YYYY-MM-DD |

## Upkeep

- \`${at("index")}\` lists each page by title, with its summary. \`wiki_reindex\` brings it up to date.
- \`${at("log")}\` has a heading for each event: \`## [YYYY-MM-DD] op | title\`. Ingests and merges are entered for you.
  Enter a query, lint, note or decision with \`wiki_log\`.
- \`wiki_query\` finds pages, and \`wiki_lint\` finds what needs mending.
`;
}
