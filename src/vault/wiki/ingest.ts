import type { Access } from "../access.js";
import { resolveAddress } from "../address.js";
import { VaultError } from "../errors.js";
import { insertText } from "../note/insert.js";
import { parseNote } from "../note/parse.js";
import { joinPath } from "../paths.js";
import { renderFrontmatter } from "../properties/render.js";
import { checkTags } from "../tasks/tags.js";
import type { Draft, Saved } from "../writes/draft.js";
import type { Layout } from "./layout.js";
import { appendToLog } from "./log.js";
import { pageOf } from "./page.js";
import { roleOf } from "./places.js";
import { pageSeed } from "./seeds.js";
import { asciiSlugOf, slugOf } from "./slug.js";
import { linkTo, literal, withoutBrackets } from "./text.js";

export interface Source {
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
  const original = source.sourcePath && (await requireFile(draft.access, [source.sourcePath]));
  const frontmatter = renderFrontmatter({
    type: "source",
    source_type: source.sourceType,
    title,
    url,
    author: source.author || undefined,
    ingested_at: day,
    tags: [...new Set(checkTags(source.tags).map((tag) => tag.slice(1)))],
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

/** The real path of the first of these addresses that is a note or an attachment. */
export async function requireFile(access: Access, addresses: [string, ...string[]]): Promise<string> {
  const plain = addresses.map((address) => withoutBrackets(address).replace(/\|.*/s, ""));
  for (const address of [...addresses, ...plain]) {
    const entry = await access.entryIfAny(address);
    const path = entry?.kind === "file" ? entry.path : (await resolveAddress(access, address)).note?.path;
    if (path !== undefined) return path;
  }
  throw await access.notFound(addresses[0]);
}

async function freePath(access: Access, { places }: Layout, { title, slug }: Source): Promise<string> {
  const pathFor = (name: string) => joinPath(places.source, `${name}.md`);
  const path = pathFor(slugOf(slug?.replace(/\.md$/i, "") || title));
  const taken = (await access.entryIfAny(path)) ?? (slug ? undefined : await filedBefore());
  if (!taken && roleOf(places, path) === "source") return path;
  const advice = "If it is this source, add to it with wiki_merge. If not, give another slug.";
  throw new VaultError("conflict", taken ? `${taken.path} already exists. ${advice}` : "Give another slug.");

  async function filedBefore() {
    const note = asciiSlugOf(title) === "" ? undefined : await access.noteIfAny(pathFor(asciiSlugOf(title)));
    return note && slugOf(pageOf(note.path, parseNote(note.text).properties).title) === slugOf(title)
      ? note
      : undefined;
  }
}
