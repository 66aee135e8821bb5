import { VaultError } from "../errors.js";
import { readLinkFormat } from "../links/link-path.js";
import { destinationOf, findEntry } from "../moving/destination.js";
import type { LinkIndex } from "../moving/link-index.js";
import { readLinkingFiles, tooLongAmong } from "../moving/linking-files.js";
import { relinker } from "../moving/relink.js";
import { isCanvasPath, isNotePath } from "../paths.js";
import { pathAfter } from "../writes/change.js";
import type { Draft } from "../writes/draft.js";

/** Its paths are those after the move. */
export interface Relinked {
  links: number;
  updated: string[];
  /** These have links that had to change, but the caller may not write them. */
  notUpdated: string[];
  /** Any links in these were not checked. */
  unreadable: string[];
}

/** Moves a note, another file or a folder, and with `index` keeps every link in sight leading where it led. */
export async function moveNote(draft: Draft, from: string, to: string, index: LinkIndex | undefined) {
  const { access } = draft;
  const entry = await findEntry(access, from);
  const path = await draft.move(entry, await destinationOf(access, entry, to));
  if (!index) return { entry, path };

  const { partial, unreadable = [] } = await index.catchUp();
  if (partial) {
    const reason = "The vault is still being indexed, so some links could be missed.";
    throw new VaultError("unavailable", `${reason} Nothing was moved; try again in a minute.`);
  }
  const moved = (each: string) => pathAfter([{ path: entry.path, movedTo: path }], each);
  const relinked = await followLinks(draft, index, await index.filesOf(entry), moved);
  const unchecked = new Set([...unreadable, ...(await tooLongAmong(access, await index.unoutlined()))]);
  return { entry, path, relinked: { ...relinked, unreadable: [...unchecked].map(moved) } };
}

async function followLinks(draft: Draft, index: LinkIndex, carried: string[], moved: (path: string) => string) {
  // A link can go astray in three ways: its file leaves, a file of its name arrives, or its own note moves.
  const own = carried.filter((path) => isNotePath(path) || isCanvasPath(path));
  const sources = new Set([...own, ...(await index.linkersOf([...carried, ...carried.map(moved)]))]);
  const linking = [];
  for await (const file of readLinkingFiles(draft.access, [...sources].sort())) {
    if (file.links.length > 0) linking.push(file);
  }
  const named = linking.flatMap(({ links }) => links.map((link) => link.path));
  const files = [...new Set([...carried, ...(await index.namesakesOf([...named, ...carried.map(moved)]))])];
  const relink = relinker({ files, moved, format: await readLinkFormat(draft.access.readConfig) });

  const outcome: Omit<Relinked, "unreadable"> = { links: 0, updated: [], notUpdated: [] };
  for (const file of linking) {
    const { text, count } = relink(file);
    if (count === 0) continue;
    if (draft.access.isWritable(file.path)) {
      draft.openStored(file).save(text);
      outcome.links += count;
      outcome.updated.push(moved(file.path));
    } else outcome.notUpdated.push(file.path);
  }
  return outcome;
}
