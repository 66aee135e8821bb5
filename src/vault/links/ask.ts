import type { Area } from "../area.js";
import { VaultError } from "../errors.js";
import type { LinksRequest } from "../index/links/lists.js";
import type { Page } from "../index/links/page.js";
import type { LinksKind } from "../index/links/queries.js";
import type { SuggestionsRequest } from "../index/links/suggestions.js";
import type { IndexCall } from "../index/thread.js";
import { cleanPath, isNotePath } from "../paths.js";
import { PERIODS } from "../periodic/settings.js";
import { templatePlaces } from "../templates/places.js";
import type { VaultView } from "../view.js";

/** Any other name may start with `@`, as people's often do. */
const SPECIAL_ADDRESS = new RegExp(`^@(active|${PERIODS.join("|")})(:|$)`, "i");

interface Answer extends Page<object> {
  /** The file that `filePath` named. */
  path?: string;
  hint?: string;
}

interface Question extends Omit<LinksRequest & SuggestionsRequest, "path" | "templates"> {
  kind: LinksKind | "suggestions";
  filePath?: string;
  folder?: string;
}

/** Asks the index about a file's links. */
export function askLinks(vault: VaultView, { kind, filePath, folder, ...question }: Question) {
  /** The index knows most files. The store knows periodic notes and symlinks, and explains what is missing. */
  async function locate(call: IndexCall, area: Area, given: string): Promise<string> {
    const indexed = SPECIAL_ADDRESS.test(given) ? undefined : await call("fileNamed", area, cleanPath(nameIn(given)));
    return indexed ?? (await vault.readNote(nameIn(given))).path;
  }

  /** People link to notes that they have yet to write. `error` stands if nothing links to this one. */
  async function awaiting(call: IndexCall, area: Area, error: unknown): Promise<Answer> {
    if (kind !== "backlinks" || !(error instanceof VaultError) || error.code !== "not_found") throw error;
    const name = cleanPath(nameIn(filePath ?? ""));
    const page = await call("awaitingLinks", area, name, { ...question, path: undefined });
    if (page.total === 0) throw error;
    return { ...page, hint: `There is no ${name} yet, so these links to it are broken.` };
  }

  async function answer(call: IndexCall, area: Area): Promise<Answer> {
    const located = async (given?: string) => (given === undefined ? undefined : locate(call, area, given));
    const to = await located(question.to);
    if (kind !== "suggestions") {
      const listFor = (path?: string) => call("links", area, kind, { ...question, path, to });
      // An id from an earlier result need not be located first.
      const exact = await listFor(filePath);
      if (exact) return { path: filePath, ...exact };
      const path = await located(filePath);
      // The first indexing may not have reached the file.
      return { path, ...((await listFor(path)) ?? { items: [], total: 0 }) };
    }
    const path = await located(filePath);
    if (path !== undefined && !isNotePath(path)) {
      throw new VaultError("invalid_input", `${path} is not a note. Give a note's path, or text.`);
    }
    // Settings that cannot be read cost no more than a needless suggestion.
    const templates = await vault.withAccess((access) => templatePlaces(access.readConfig).catch(() => []));
    return { path, ...(await call("suggestions", area, { ...question, path, templates })) };
  }

  return vault.ask(folder, (call, area) => answer(call, area).catch((error) => awaiting(call, area, error)));
}

/** Models pass wikilinks as they find them in notes. */
function nameIn(given: string): string {
  return /^!?\[\[([^#|\]]*)(?:[#|\]].*)?\]\]$/.exec(given)?.[1] ?? given;
}
