import { setImmediate as letQueriesIn } from "node:timers/promises";
import type { Database } from "../../../base/database.js";
import { type Area, isAtOrUnder, sees } from "../../area.js";
import { foldersAbove, isNotePath } from "../../paths.js";
import { atOrUnder } from "../conditions.js";
import { factsOf } from "../facts.js";
import type { WordIndex } from "../search/word-index.js";
import { writeInSlices } from "../slices.js";
import type { NoteRows } from "./note-rows.js";
import type { Scanner, VersionAt } from "./scanner.js";

/** How many postings a restart may have to make again. */
const MAX_RESTING_POSTINGS = 20_000;
/** So few notes are checked in a moment, and the first answer might as well wait for it. */
const QUICKLY_CHECKED = 1000;
/** How many files are checked between queries. */
const STAMPS_AT_ONCE = 200;

export interface Reconciliation {
  notes: number;
  /** Folders that could not be listed. What the index knew of them stays. */
  unlisted: string[];
}

export type OnProgress = (done: number, total: number) => void;

export interface EngineHooks {
  onProgress: OnProgress;
  /** Takes work that no caller waits for. */
  later(work: () => Promise<void>): void;
}

export function reconciler(db: Database, scanner: Scanner, rows: NoteRows, words: WordIndex, hooks: EngineHooks) {
  const facts = factsOf(db);
  const selectStamp = db.prepare<[string], string | null>("SELECT stamp FROM entries WHERE path = ?").pluck();
  /** How many postings may wait while many notes are read. A merge rewrites the lists, so large vaults merge less often. */
  const mostInMemory = () => Math.max(400_000, 16 * words.roster.paths.length);
  let unreadFolders: string[] = [];

  function updateSome(paths: Iterable<string>, versionAt: VersionAt): void {
    const change = facts.get("change") + 1;
    let isChanged = false;
    for (const path of paths) {
      const version = versionAt(path);
      if (version ? rows.put(version, change) : rows.remove(path, change)) isChanged = true;
    }
    if (isChanged) facts.set("change", change);
  }

  /** Reads these entries again, whatever their stamps say, and drops those that are gone. */
  async function update(paths: string[], onProgress?: OnProgress): Promise<void> {
    let earlier = 0;
    await scanner.read(paths, async (batch, versionAt) => {
      const work = (slice: Iterable<string>) => updateSome(slice, versionAt);
      await writeInSlices(db, batch, work, (done) => {
        onProgress?.(earlier + done, paths.length);
        return words.mergeIfOver(mostInMemory());
      });
      earlier += batch.length;
    });
    // Also with nothing to update, since an earlier run may have stopped before it could merge.
    hooks.later(() => words.mergeIfOver(MAX_RESTING_POSTINGS));
  }

  /** Brings everything at or under `path` in line with the store, reading only the entries whose stamps differ. */
  async function reconcile(path: string, { isThorough = false } = {}): Promise<Reconciliation> {
    const { sql, values } = atOrUnder("path", path);
    const unseen = new Set(db.prepare<unknown[], string>(`SELECT path FROM entries WHERE ${sql}`).pluck().all(values));
    const { paths, stampAt, unlisted, isOfNotes } = await scanner.survey(path, isThorough);
    const stale: string[] = [];
    let notes = 0;
    let checked = 0;
    for (const entry of paths) {
      const known = unseen.delete(entry) && selectStamp.get(entry);
      if (!known || known !== stampAt(entry)) stale.push(entry);
      if (isNotePath(entry)) notes++;
      if (++checked % STAMPS_AT_ONCE === 0) await letQueriesIn();
    }
    const isUnlisted = (entry: string) => unlisted.some((folder) => isAtOrUnder(entry, folder));
    unreadFolders = [...unreadFolders.filter((folder) => !isAtOrUnder(folder, path)), ...unlisted];
    const gone = [...unseen].filter((entry) => !isUnlisted(entry) && (!isOfNotes || isNotePath(entry)));
    await update(gone.concat(stale), path === "" ? hooks.onProgress : undefined);
    if (path === "" && !unlisted.includes("") && !facts.get("complete")) facts.set("complete", 1);
    return { notes, unlisted };
  }

  /** Follows changes at these paths, which may be notes or folders, present or gone. Tells whether one is a folder. */
  async function refresh(paths: string[]): Promise<boolean> {
    const types = await scanner.typesAt(paths);
    const notes = paths.filter((_, at) => types[at] === "note");
    // A write may have made folders on its way, or removed them.
    await update([...new Set(paths.flatMap(foldersAbove)), ...notes]);
    for (const path of paths.filter((_, at) => types[at] !== "note")) await reconcile(path);
    return types.includes("folder");
  }

  const isComplete = () => facts.get("complete") === 1;

  /** Loads what an earlier run left, and tells whether to answer from it while the vault is checked for changes. */
  async function resume(): Promise<boolean> {
    await words.mergeIfOver(mostInMemory());
    return isComplete() && words.roster.paths.length > QUICKLY_CHECKED;
  }

  /** The folders that could not be listed, of those that bear on an area. */
  function unlistedIn(area: Area): string[] {
    const bears = (folder: string) => isAtOrUnder(folder, area.within) || isAtOrUnder(area.within, folder);
    return unreadFolders.filter((folder) => bears(folder) && sees(area, folder, "folder"));
  }

  return { resume, isComplete, reconcile, refresh, unlistedIn };
}
