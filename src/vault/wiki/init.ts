import { replaceContent } from "../note/lines.js";
import type { VaultView } from "../view.js";
import type { Draft } from "../writes/draft.js";
import type { Layout } from "./layout.js";
import { OWN_FILES, PAGE_TYPES } from "./places.js";
import { reindexed } from "./reindex.js";
import { indexSeed, LOG_SEED, schemaSeed } from "./seeds.js";

/**
 * Gives a plan that makes whatever the wiki lacks. `force` starts the index and the schema afresh, but never the log,
 * which is history.
 */
export async function planInit(vault: VaultView, layout: Layout, force = false) {
  const { places } = layout;
  const mayHavePages = await vault.withAccess((access) => access.hasFolder(places.root));
  const index = mayHavePages ? (await reindexed(vault, layout, indexSeed(layout))).text : indexSeed(layout);
  const seeds = { index, log: LOG_SEED, schema: schemaSeed(layout) };

  return async (draft: Draft) => {
    const [created, reseeded]: [string[], string[]] = [[], []];
    for (const folder of new Set(PAGE_TYPES.map((type) => places[type]))) {
      if (!(await draft.access.hasFolder(folder))) created.push(`${await draft.createFolder(folder)}/`);
    }
    for (const file of OWN_FILES) {
      const note = await draft.open(places[file], { create: "always" });
      if (note.text !== "" && (!force || file === "log")) continue;
      const saved = note.save(replaceContent(note.text, seeds[file]));
      (saved.created ? created : reseeded).push(saved.path);
    }
    return { created, reseeded };
  };
}
