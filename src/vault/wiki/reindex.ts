import type { Access } from "../access.js";
import { timeLimit } from "../note/edit-steps.js";
import { withNoteExtension } from "../paths.js";
import type { VaultView } from "../view.js";
import type { Draft } from "../writes/draft.js";
import { type ReindexOptions, withBookkeeping, withEntries } from "./index-add.js";
import { findSection, parseIndex } from "./index-entries.js";
import { refreshEntries, type Targets } from "./index-refresh.js";
import { type Layout, openOrStart } from "./layout.js";
import { isPageType, PAGE_TYPES, type Places, roleOf } from "./places.js";
import { indexSeed } from "./seeds.js";

/**
 * Gives a plan that updates the wiki's index. The work is done ahead, so that no other write waits for the search
 * index, and again only if the note has changed by then.
 */
export async function planReindex(vault: VaultView, layout: Layout, options: ReindexOptions & { revision?: string }) {
  const update = (text: string) => reindexed(vault, layout, text || indexSeed(layout), options);
  const seen = (await vault.withAccess((access) => access.noteIfAny(layout.places.index)))?.text ?? "";
  const ahead = await update(seen);
  return async (draft: Draft) => {
    const index = await openOrStart(draft, layout.places.index, options.revision);
    const { text, ...counts } = index.text === seen ? ahead : await update(index.text);
    return { saved: index.save(text), ...counts };
  };
}

/** The text of the wiki's index, brought up to date. Whatever is not an entry stays as it is. */
export async function reindexed(vault: VaultView, layout: Layout, text: string, options: ReindexOptions = {}) {
  const { places, indexHeadings } = layout;
  let note = parseIndex(text);
  const linkPaths = [...new Set(note.links.map(({ path }) => path))];
  const { pages, leadTo, gaps } = await vault.ask(undefined, (call, area) =>
    call("wikiCatalog", area, places, linkPaths),
  );
  const byPath = new Map(pages.map((page) => [page.path, page]));
  const targets: Targets = new Map();
  await vault.withAccess(async (access) => {
    for (const [at, linkPath] of linkPaths.entries()) {
      const path = leadTo[at];
      const target = path === undefined ? (await isGone(access, places, linkPath)) && "gone" : byPath.get(path);
      if (target) targets.set(linkPath, target);
    }
  });

  const checkTime = timeLimit("The wiki's index is too long to update. Move the rest of its text to another note.");
  const become = (changed: string) => {
    checkTime();
    if (changed !== note.text) note = parseIndex(changed);
  };
  const listed = new Set(leadTo);
  const counts = { pages: pages.length, added: 0, outdated: 0 };
  for (const type of PAGE_TYPES) {
    const section = findSection(note, indexHeadings[type]);
    if (section) {
      const refreshed = refreshEntries(note, section, targets, options.rebuild ?? false);
      become(refreshed.text);
      counts.outdated += refreshed.outdated;
    }
    const missing = pages.filter(({ path }) => !listed.has(path) && roleOf(places, path) === type);
    become(withEntries(note, indexHeadings[type], missing));
    become(withBookkeeping(note, indexHeadings[type], options));
    counts.added += missing.length;
  }
  return { text: note.text, ...counts, gaps };
}

/** The vault itself is asked, since the search index can be behind. A bare name may be a page that is only planned. */
async function isGone(access: Access, places: Places, linkPath: string): Promise<boolean> {
  if (!isPageType(roleOf(places, linkPath))) return false;
  return access.entryIfAny(withNoteExtension(linkPath)).then(
    (entry) => !entry,
    () => false,
  );
}
