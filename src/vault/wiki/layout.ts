import type { Access } from "../access.js";
import { VaultError } from "../errors.js";
import { cleanPath, foldName, joinPath, withNoteExtension } from "../paths.js";
import type { Draft, OpenNote } from "../writes/draft.js";
import { readWikiConfig, type WikiConfig } from "./config.js";
import { OWN_FILES, type PageType, type Places } from "./places.js";

/** What the server's settings say of the wiki. */
export type WikiDefaults = WikiConfig & { configFile?: string };

export interface Layout {
  places: Places;
  staleDays: number;
  /** The index's section for each type of page. */
  indexHeadings: Record<PageType, string>;
  /** The section of each type of page that new text goes to. */
  pageHeadings: Record<PageType, string>;
}

/** A call's argument beats the vault's file, which beats the server's settings. */
export async function loadLayout(access: Access, defaults: WikiDefaults, asked: WikiConfig = {}): Promise<Layout> {
  const sources = [asked, await readWikiConfig(access.readConfig, defaults.configFile), defaults];
  const setting = <Key extends keyof WikiConfig>(key: Key) =>
    sources.find((source) => source[key] !== undefined)?.[key];
  const heading = (key: keyof NonNullable<WikiConfig["headings"]>) =>
    sources.find(({ headings }) => headings?.[key])?.headings?.[key];

  // The index knows paths as they are on disk: in that case and Unicode form, and with symlinks followed.
  const onDisk = async (path: string) => (await access.entryIfAny(path))?.path ?? cleanPath(path);
  const root = await onDisk(setting("root") ?? "wiki");
  const folder = (name: string) => onDisk(joinPath(root, name));
  const note = (name: string) => onDisk(joinPath(root, withNoteExtension(name)));
  const places = {
    root,
    source: await folder(setting("sourcesDir") ?? "Sources"),
    concept: await folder(setting("conceptsDir") ?? "Concepts"),
    entity: await folder(setting("entitiesDir") ?? "Entities"),
    index: await note(setting("indexFile") ?? "index"),
    log: await note(setting("logFile") ?? "log"),
    schema: await note(setting("schemaFile") ?? "wiki-schema"),
  };
  if (new Set(OWN_FILES.map((file) => foldName(places[file]))).size < OWN_FILES.length) {
    const problem = "The wiki's indexFile, logFile and schemaFile are not three different notes.";
    throw new VaultError("unavailable", `${problem} The owner has to repair its settings.`);
  }
  return {
    places,
    staleDays: setting("staleDays") ?? 180,
    indexHeadings: {
      source: heading("indexSources") ?? "Sources",
      concept: heading("indexConcepts") ?? "Concepts",
      entity: heading("indexEntities") ?? "Entities",
    },
    pageHeadings: {
      source: "Notes",
      concept: heading("conceptPage") ?? "Discussion",
      entity: heading("entityPage") ?? "Notable Facts",
    },
  };
}

/** It names no path, which may have come from the settings and be hidden. */
export function noWiki(lacking = "wiki"): VaultError {
  return new VaultError("not_found", `There is no ${lacking} here. Check vault and wikiRoot, or call wiki_init.`);
}

/** For a path that comes from the layout. A hidden one is refused first, since other errors would name it. */
export function openOrStart(draft: Draft, path: string, revision: string | undefined): Promise<OpenNote> {
  draft.access.checkWritable(path);
  return draft.open(path, { revision, create: "always" });
}
