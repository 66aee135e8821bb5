import { staysWhole } from "../canvas/canvas.js";
import { VaultError } from "../errors.js";
import { revertHunks } from "../hunks/revert.js";
import { isCanvasPath, isDotPath } from "../paths.js";
import { changedPaths, isMove, isNoteChange } from "../writes/change.js";
import type { Draft } from "../writes/draft.js";
import type { PastWrite, StoredChange } from "../writes/history.js";

/** Takes back what a write did, in all its notes or in none. Returns the paths that it was about. */
export async function undoWrite(draft: Draft, write: PastWrite, changes: StoredChange[]): Promise<string[]> {
  if (write.undoneBy) throw new VaultError("conflict", `That write was already undone, by ${write.undoneBy}.`);
  const files = changedPaths(changes);
  const main = files.length > 0 ? files : changes.slice(-1).map(({ path }) => path);
  // The caller's folders may have been narrowed since, and a path that is now hidden must not be named.
  for (const path of main) draft.access.checkWritable(path);
  for (const change of changes.filter(isNoteChange)) await undoNoteChange(draft, change);
  for (const move of changes.filter(isMove)) await undoMove(draft, move);
  if (files.length === 0) await checkFolderUndoable(draft, changes);
  for (const { kind, path } of changes.toReversed()) {
    if (kind === "create-folder" && (await draft.access.hasFolder(path))) draft.tidyFolder(path);
  }
  draft.markAsUndoOf(write.id);
  const restored = changes.filter(isMove).map(({ path }) => path);
  return [...new Set([...restored.filter((path) => main.includes(path)), ...main])];
}

/** What was moved goes back with any changes made to it since. */
async function undoMove(draft: Draft, move: StoredChange & { movedTo: string }) {
  const { path, movedTo, revisionAfter, hasMovedOn } = move;
  if (isDotPath(movedTo)) return draft.restore(movedTo, revisionAfter, path);
  const entry = await draft.access.entryIfAny(movedTo);
  if (hasMovedOn || entry?.path !== movedTo || (entry.kind === "folder") !== revisionAfter.startsWith("folder")) {
    throw new VaultError("conflict", `${movedTo} has since been moved or deleted, so nothing was undone.`);
  }
  await (isDotPath(path) ? draft.trash(entry) : draft.moveBack(entry, path));
}

async function undoNoteChange(draft: Draft, { kind, path, revisionAfter, hunks }: StoredChange): Promise<void> {
  if (kind === "delete") {
    (await draft.createFile(path)).save(revertHunks("", hunks, { unchanged: true }) ?? "");
    return;
  }
  const note = await draft.access.textFileIfAny(path);
  if (!note) throw new VaultError("conflict", `${path} has since been moved or deleted, so nothing was undone.`);
  const unchanged = note.revision === revisionAfter;
  if (kind === "create") {
    if (unchanged) return draft.remove(note);
    throw new VaultError(
      "conflict",
      `${path} has changed since it was created, so it stays. Undo the later writes first.`,
    );
  }
  const text = revertHunks(note.text, hunks, { unchanged });
  if (text === undefined || (!unchanged && isCanvasPath(path) && !staysWhole(note.text, text))) {
    const advice = "Undo the later writes first, or fetch the note and edit it.";
    throw new VaultError("conflict", `What was written to ${path} has changed since, so nothing was undone. ${advice}`);
  }
  draft.openStored(note).save(text);
}

async function checkFolderUndoable({ access }: Draft, changes: StoredChange[]): Promise<void> {
  const { kind, path } = changes.at(-1) as StoredChange;
  if (kind === "delete-folder") throw new VaultError("conflict", "That write only removed a folder. Create it again.");
  if (!access.store.hasRealFolders) {
    throw new VaultError("conflict", `Obsidian's plugin cannot remove a folder, so ${path} stays.`);
  }
  const holdsDotFile = async () => (await access.store.list(path)).some((entry) => isDotPath(entry.path));
  if (!(await access.hasFolder(path)) || (await access.contents(path)).length > 0 || (await holdsDotFile())) {
    throw new VaultError("conflict", `The folder ${path} has changed since it was created, so nothing was undone.`);
  }
}
