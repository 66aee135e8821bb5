import { setImmediate as letQueriesIn } from "node:timers/promises";
import type { Database } from "../../base/database.js";
import { isNotePath } from "../paths.js";
import { atOrUnder } from "./conditions.js";
import type { NoteRows } from "./note-rows.js";
import { pathsAt, readVersion, stampAt, typeAt } from "./scan.js";

/** The longest that a query, or another process, waits behind indexing. */
const SLICE_MS = 40;

export interface Reconciliation {
  notes: number;
  /** Folders that could not be listed. What the index knew of them stays. */
  unlisted: string[];
}

export type OnProgress = (done: number, total: number) => void;

export function reconciler(db: Database, rows: NoteRows, onProgress: OnProgress) {
  /** Files are read inside the transaction, so of two processes the later commit always holds the later text. */
  const updateSome = db.transaction((root: string, paths: string[], deadline: number) => {
    do {
      const path = paths.pop();
      if (path === undefined) return;
      const version = readVersion(root, path);
      if (version) rows.put(version);
      else rows.remove(path);
    } while (performance.now() < deadline);
  });

  /** Reads these notes again, whatever their stamps say, and drops those that are gone. */
  async function update(root: string, paths: string[], report?: OnProgress): Promise<void> {
    for (const remaining = paths.toReversed(); remaining.length > 0; await letQueriesIn()) {
      updateSome.immediate(root, remaining, performance.now() + SLICE_MS);
      report?.(paths.length - remaining.length, paths.length);
    }
  }

  /** Brings everything at or under `path` in line with the disk, reading only the notes whose stamps differ. */
  async function reconcile(root: string, path: string): Promise<Reconciliation> {
    const { sql, values } = atOrUnder("path", path);
    const stamps = db.prepare<unknown[], [string, string | null]>(`SELECT path, stamp FROM entries WHERE ${sql}`);
    const unseen = new Map(stamps.raw().all(values));
    const unlisted: string[] = [];
    const stale: string[] = [];
    let notes = 0;
    for (const note of pathsAt(root, path, unlisted)) {
      const known = unseen.get(note);
      if (!known || known !== stampAt(root, note)) stale.push(note);
      unseen.delete(note);
      if (isNotePath(note) && ++notes % 2000 === 0) await letQueriesIn();
    }
    const isUnlisted = (note: string) => unlisted.some((folder) => folder === "" || note.startsWith(`${folder}/`));
    await update(
      root,
      [...unseen.keys()].filter((note) => !isUnlisted(note)).concat(stale),
      path === "" ? onProgress : undefined,
    );
    return { notes, unlisted };
  }

  /** Follows changes at these paths, which may be notes or folders, present or gone. Tells whether one is a folder. */
  async function refresh(root: string, paths: string[]): Promise<boolean> {
    const types = paths.map((path) => typeAt(root, path));
    const notes = paths.filter((_, at) => types[at] === "note");
    // A write may have made folders on its way, or removed them.
    await update(root, [...new Set(paths.flatMap(foldersAbove)), ...notes]);
    for (const path of paths.filter((_, at) => types[at] !== "note")) await reconcile(root, path);
    return types.includes("folder");
  }

  return { reconcile, refresh };
}

function foldersAbove(path: string): string[] {
  return [...path.matchAll(/\//g)].map((slash) => path.slice(0, slash.index));
}
