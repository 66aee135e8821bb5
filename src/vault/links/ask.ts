import type { Area } from "../area.js";
import { VaultError } from "../errors.js";
import type { LinksRequest } from "../index/link-lists.js";
import type { LinksKind } from "../index/link-queries.js";
import type { SuggestionsRequest } from "../index/link-suggestions.js";
import type { IndexCall } from "../index/thread.js";
import { cleanPath, isNotePath } from "../paths.js";
import { templatePlaces } from "../templates/places.js";
import type { VaultView } from "../view.js";

interface Question extends Omit<LinksRequest & SuggestionsRequest, "path" | "templates"> {
  kind: LinksKind | "suggestions";
  filePath?: string;
  folder?: string;
}

/** Asks the index about a file's links. The answer's `path` is that of the file that `filePath` named. */
export function askLinks(vault: VaultView, { kind, filePath, folder, ...question }: Question) {
  /** The index knows most files. The store knows periodic notes and symlinks, and explains what is missing. */
  async function locate(call: IndexCall, area: Area, given: string): Promise<string> {
    const named = /^!?\[\[([^#|\]]*).*\]\]$/.exec(given)?.[1] ?? given;
    const indexed = given.startsWith("@") ? undefined : await call("fileNamed", area, cleanPath(named));
    return indexed ?? (await vault.readNote(named)).path;
  }

  return vault.ask(folder, async (call, area) => {
    const path = filePath === undefined ? undefined : await locate(call, area, filePath);
    const to = question.to === undefined ? undefined : await locate(call, area, question.to);
    const request = { ...question, path, to };
    if (kind !== "suggestions") return { path, ...(await call("links", area, kind, request)) };
    if (path !== undefined && !isNotePath(path)) {
      throw new VaultError("invalid_input", `${path} is not a note. Give a note's path, or text.`);
    }
    // Settings that cannot be read cost no more than a needless suggestion.
    const templates = await vault.withAccess((access) => templatePlaces(access.readConfig).catch(() => []));
    return { path, ...(await call("suggestions", area, { ...request, templates })) };
  });
}
