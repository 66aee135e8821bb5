import { posix } from "node:path";
import { z } from "zod";
import type { ConfigReader } from "../config.js";
import { VaultError } from "../errors.js";
import { cleanPath } from "../paths.js";

export const MAX_STALE_DAYS = 3650;
const MAX_PROBLEMS = 5;

/** Held to the rules for a caller's path. Their messages never repeat it, so they name no hidden folder. */
export const wikiPath = z
  .string()
  .trim()
  .min(1)
  .transform((given, context) => {
    try {
      return cleanPath(given);
    } catch (error) {
      context.addIssue((error as VaultError).message.replace(/\.$/, ""));
      return z.NEVER;
    }
  });

export const wikiFile = wikiPath.refine((path) => path !== "", "Give a file's name");

/** People write a heading with its #s as often as without. */
export const wikiHeading = z
  .string()
  .max(200)
  .transform((text) => text.replace(/\s+/g, " ").trim().replace(/^#+ /, ""))
  .refine((text) => /[^#]/.test(text), "Give a heading's text");

/** As in a call's arguments, `null` means absent. */
function withoutNulls<Schema extends z.ZodType>(schema: Schema) {
  const isObject = (given: unknown): given is object => given?.constructor === Object;
  return z.preprocess(
    (given) =>
      isObject(given) ? Object.fromEntries(Object.entries(given).filter(([, value]) => value !== null)) : given,
    schema,
  );
}

const headings = z.strictObject({
  indexSources: wikiHeading,
  indexConcepts: wikiHeading,
  indexEntities: wikiHeading,
  conceptPage: wikiHeading,
  entityPage: wikiHeading,
});

const wiki = z
  .strictObject({
    root: wikiPath,
    sourcesDir: wikiPath,
    conceptsDir: wikiPath,
    entitiesDir: wikiPath,
    indexFile: wikiFile,
    logFile: wikiFile,
    schemaFile: wikiFile,
    staleDays: z.preprocess(
      (days) => (typeof days === "string" ? Number(days) : days),
      z.int().min(1).max(MAX_STALE_DAYS),
    ),
    headings: withoutNulls(headings.partial()),
  })
  .partial();

const configFile = withoutNulls(z.strictObject({ $schema: z.string(), wiki: withoutNulls(wiki) }).partial());

/** What one source of settings says of the wiki. */
export type WikiConfig = z.output<typeof wiki>;

/** `file` is relative to the top of the vault. Errors give only its name, since its folder may be hidden. */
export async function readWikiConfig(readConfig: ConfigReader, file = ".kobsidian.json"): Promise<WikiConfig> {
  const name = posix.basename(file);
  const content = await readConfig(`/${file}`).catch((error) => {
    if (!(error instanceof VaultError)) throw error;
    throw new VaultError(error.code, error.message.split(file).join(name), { cause: error.cause });
  });
  const parsed = configFile.safeParse(content ?? {});
  if (parsed.success) return parsed.data.wiki ?? {};
  const problems = parsed.error.issues
    .slice(0, MAX_PROBLEMS)
    .map(({ path, message }) => `${path.length > 0 ? `${path.join(".")}: ` : ""}${message.slice(0, 200)}.`);
  throw new VaultError("unavailable", `${name} is not valid. ${problems.join(" ")} The owner has to repair it.`);
}
