import { noteTitle } from "../vault/paths.js";
import { encodedPath } from "./note-urls.js";
import type { Resource } from "./offers.js";
import { pager } from "./paging.js";

const START = "vaultgate://note/";
const PAGE = 200;
/** The MCP SDK's client reads every page, and fails if there are more than 64. */
const MAX_PAGES = 60;

export const noteResource: Resource = {
  name: "note",
  title: "Note",
  description: "A note as it is stored. path is its path or id, or a periodic note such as @daily.",
  uri: `${START}{+path}`,
  read: async (path, { vault }) => (await vault.readNote(path)).text,

  /** One vault's notes only: some clients go through the whole list on connecting, which would index every vault. */
  async list(cursor, { vault }) {
    const [, pagesRead = "0", position = cursor] = /^(\d+)\.(.+)$/.exec(cursor ?? "") ?? [];
    const query = { limit: PAGE, cursor: position, vault: vault.id };
    const { offset, page } = pager(query);
    const request = { recursive: true, extension: "md", sort: "modified", offset, limit: PAGE } as const;
    const { entries, total } = await vault.listEntries(undefined, request);
    // The vault is always named, so a URI means the same whichever is selected.
    const listed = entries.map(({ path }) => ({
      uri: `${START}${encodedPath(vault.id)}:${encodedPath(path)}`,
      name: path,
      title: noteTitle(path),
    }));
    const { items, data } = page(listed, total, {});
    const pages = Number(pagesRead) + 1;
    return { items, nextCursor: data.nextCursor && pages < MAX_PAGES ? `${pages}.${data.nextCursor}` : undefined };
  },
};
