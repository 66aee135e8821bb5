import { cleanPath, noteTitle } from "../../vault/paths.js";
import type { ActionContext } from "../action.js";
import type { FetchRequest } from "../core/fetch.js";
import { pageOf } from "./listing.js";
import { fenceFacts, fenceSummary } from "./note-views.js";

/** The fences of all the notes in a folder, or in the vault, by path. */
export async function folderFences(context: ActionContext, { address, part, window }: FetchRequest, language?: string) {
  const folder = cleanPath(address);
  const { fences, total, gaps } = await context.vault.ask(folder, (call, area) =>
    call("listFences", area, { language, offset: window.offset }),
  );
  const entries = fences.map(({ path, code, isCut, ...fence }) => ({
    list: "fences",
    item: { filePath: path, ...fenceFacts(fence), code },
    fullId: () => `${context.noteId(path)}#@fence:${fence.number}`,
    isCut,
  }));
  const id = context.noteId(`${folder}/`);
  const listing = { summary: fenceSummary(total, language), lists: ["fences"], entries, total, more: gaps };
  return {
    id,
    title: noteTitle(folder) || "/",
    url: context.noteUrl(folder),
    metadata: {},
    ...pageOf(`${id}#${part}`, listing, window),
  };
}
