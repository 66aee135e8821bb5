import type { Access } from "../access.js";
import { VaultError } from "../errors.js";
import { insertText } from "../note/insert.js";
import { parseNote } from "../note/parse.js";
import { joinPath } from "../paths.js";
import { renderFrontmatter } from "../properties/render.js";
import { tagNames } from "../properties/tags.js";
import type { Draft, Saved } from "../writes/draft.js";
import { requireCitedFile } from "./cited-file.js";
import type { Layout } from "./layout.js";
import { appendToLog } from "./log.js";
import { pageOf } from "./page.js";
import { roleOf } from "./places.js";
import { pageSeed } from "./seeds.js";
import { asciiSlugOf, slugOf } from "./slug.js";
import { linkTo, literal } from "./text.js";

interface Source {
  title: string;
  day: string;
  sourceType: string;
  content?: string;
  /** A note or attachment of the vault that is the source itself. */
  sourcePath?: string;
  summary?: string;
  url?: string;
  author?: string;
  tags?: string[];
  confidence?: string;
  slug?: string;
}

/** Writes the source's page and its entry in the log, and nothing else. */
export async function ingestSource(draft: Draft, layout: Layout, source: Source): Promise<Saved> {
  const { title, day, content = "", url } = source;
  const summary = source.summary || title;
  const original = source.sourcePath && (await requireCitedFile(draft.access, source.sourcePath));
  const frontmatter = renderFrontmatter({
    type: "source",
    source_type: source.sourceType,
    title,
    url,
    author: source.author || undefined,
    ingested_at: day,
    tags: [...new Set(tagNames(source.tags ?? []))],
    confidence: source.confidence,
    summary,
    source_path: original || undefined,
  });
  const head = [`> ${literal(summary)}\n`, original && `Raw source: ${linkTo(original)}\n`, pageSeed(layout, "source")];
  const start = frontmatter + head.filter(Boolean).join("\n");
  const text =
    content.trim() === "" ? start : insertText(parseNote(`${start}\n## Excerpt\n\n`), content, { mode: "append" }).text;
  const saved = (await draft.create(await freePath(draft.access, layout, source))).save(text);
  const body = [source.summary && literal(summary), url && `URL: ${literal(url)}`].filter(Boolean).join("\n\n");
  await appendToLog(draft, layout, { day, op: "ingest", title, body, links: [linkTo(saved.path)] });
  return saved;
}

async function freePath(access: Access, { places }: Layout, { title, slug }: Source): Promise<string> {
  const path = joinPath(places.source, `${slugOf(slug?.replace(/\.md$/i, "") || title)}.md`);
  if (roleOf(places, path) !== "source") {
    throw new VaultError("conflict", "The wiki keeps that name for a page of its own. Give another slug.");
  }
  const taken =
    (await access.entryIfAny(path))?.path ?? (slug ? undefined : await filedAs(access, places.source, title));
  if (taken === undefined) return path;
  const advice = "If it is this source, add to it with wiki_merge. If not, give another slug.";
  throw new VaultError("conflict", `${taken} already exists. ${advice}`);
}

/** The page that kObsidian made for this title, whose name may differ from ours. */
async function filedAs(access: Access, folder: string, title: string): Promise<string | undefined> {
  const name = asciiSlugOf(title);
  const note = name === "" ? undefined : await access.noteIfAny(joinPath(folder, name));
  if (!note) return undefined;
  return slugOf(pageOf(note.path, parseNote(note.text).properties).title) === slugOf(title) ? note.path : undefined;
}
