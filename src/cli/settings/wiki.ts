import { z } from "zod";
import { MAX_STALE_DAYS, wikiFile, wikiHeading, wikiPath } from "../../vault/wiki/config.js";
import type { WikiDefaults } from "../../vault/wiki/layout.js";
import { wholeNumber } from "./values.js";

const folder = (example: string) => wikiPath.optional().describe(`a folder in the wiki's own, such as ${example}`);
const note = (example: string) => wikiFile.optional().describe(`a note in the wiki's folder, such as ${example}`);
const heading = (example: string) => wikiHeading.optional().describe(`a heading, such as ${example}`);

export const WIKI_SETTINGS = {
  KOBSIDIAN_WIKI_ROOT: wikiPath.optional().describe("a folder from the top of the vault, such as wiki"),
  KOBSIDIAN_WIKI_SOURCES_DIR: folder("Sources"),
  KOBSIDIAN_WIKI_CONCEPTS_DIR: folder("Concepts"),
  KOBSIDIAN_WIKI_ENTITIES_DIR: folder("Entities"),
  KOBSIDIAN_WIKI_INDEX_FILE: note("index.md"),
  KOBSIDIAN_WIKI_LOG_FILE: note("log.md"),
  KOBSIDIAN_WIKI_SCHEMA_FILE: note("wiki-schema.md"),
  KOBSIDIAN_WIKI_STALE_DAYS: wholeNumber(1, MAX_STALE_DAYS)
    .optional()
    .describe(`days from 1 to ${MAX_STALE_DAYS}, such as 180`),
  KOBSIDIAN_WIKI_INDEX_SOURCES_HEADING: heading("Sources"),
  KOBSIDIAN_WIKI_INDEX_CONCEPTS_HEADING: heading("Concepts"),
  KOBSIDIAN_WIKI_INDEX_ENTITIES_HEADING: heading("Entities"),
  KOBSIDIAN_WIKI_CONCEPT_PAGE_HEADING: heading("Discussion"),
  KOBSIDIAN_WIKI_ENTITY_PAGE_HEADING: heading("Notable Facts"),
  KOBSIDIAN_VAULT_CONFIG_FILE: z
    .string()
    .transform((path) => path.replaceAll("\\", "/"))
    .refine((path) => !/^\/|:|(^|\/)\.\.(\/|$)/.test(path))
    .optional()
    .describe("a file from the top of the vault, such as .kobsidian.json"),
};

export function wikiDefaultsOf(settings: z.output<z.ZodObject<typeof WIKI_SETTINGS>>): WikiDefaults {
  return {
    root: settings.KOBSIDIAN_WIKI_ROOT,
    sourcesDir: settings.KOBSIDIAN_WIKI_SOURCES_DIR,
    conceptsDir: settings.KOBSIDIAN_WIKI_CONCEPTS_DIR,
    entitiesDir: settings.KOBSIDIAN_WIKI_ENTITIES_DIR,
    indexFile: settings.KOBSIDIAN_WIKI_INDEX_FILE,
    logFile: settings.KOBSIDIAN_WIKI_LOG_FILE,
    schemaFile: settings.KOBSIDIAN_WIKI_SCHEMA_FILE,
    staleDays: settings.KOBSIDIAN_WIKI_STALE_DAYS,
    headings: {
      indexSources: settings.KOBSIDIAN_WIKI_INDEX_SOURCES_HEADING,
      indexConcepts: settings.KOBSIDIAN_WIKI_INDEX_CONCEPTS_HEADING,
      indexEntities: settings.KOBSIDIAN_WIKI_INDEX_ENTITIES_HEADING,
      conceptPage: settings.KOBSIDIAN_WIKI_CONCEPT_PAGE_HEADING,
      entityPage: settings.KOBSIDIAN_WIKI_ENTITY_PAGE_HEADING,
    },
    configFile: settings.KOBSIDIAN_VAULT_CONFIG_FILE,
  };
}
