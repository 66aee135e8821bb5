import type { Access, Note } from "../access.js";
import { requireNote, resolveAddress, type Target } from "../address.js";
import { VaultError } from "../errors.js";
import { foldersAbove, isCanvasPath } from "../paths.js";
import { checkNoteSize, revisionOf } from "../store/note-bytes.js";
import { type Change, pathAfter } from "./change.js";
import { draftMoves } from "./moves.js";

export interface Saved {
  path: string;
  revision: string;
  created: boolean;
  /** The owner's template that a new note started from. */
  template?: string;
}

/** A note in the middle of a write. It may not exist yet; `text` is then what it would start with. */
export interface OpenNote {
  path: string;
  text: string;
  /** `owned` is what the owner's template gave a new note, if that is not the text it started with. */
  save(text: string, owned?: string): Saved;
}

export interface DraftChange extends Change {
  /** The text that was the owner's before this write: the note as it was, or its template. */
  owned: string;
}

export type Draft = ReturnType<typeof startDraft>;

/** Collects the changes of one write. Nothing reaches the disk until the whole plan has succeeded. */
export function startDraft(access: Access) {
  const changes = new Map<string, DraftChange>();
  const effects: (() => Promise<void>)[] = [];
  let undoes: string | undefined;

  function add(
    kind: Change["kind"],
    path: string,
    { before = "", after = "", owned = before }: Partial<DraftChange> = {},
  ) {
    changes.set(path, { kind, path, before, after, owned });
  }

  function opened(path: string, start: string, stored: Note | undefined, newFolders: string[] = []): OpenNote {
    function save(text: string, owned = start): Saved {
      // Half a surrogate pair cannot be stored, and the history has to hold what the disk does.
      const after = text.toWellFormed();
      const bytes = Buffer.from(after);
      checkNoteSize(path, bytes.length);
      const saved = { path, revision: revisionOf(bytes), created: !stored };
      if (after === stored?.text) {
        changes.delete(path);
        return saved;
      }
      access.checkWritable(path);
      for (const folder of newFolders) add("create-folder", folder);
      add(stored ? "edit" : "create", path, { before: stored?.text, after, owned });
      return stored ? saved : { ...saved, template: owned };
    }
    // A plan that opens a note again builds on what it saved before.
    return { path, text: changes.get(path)?.after ?? start, save };
  }

  async function openNew(target: Target): Promise<OpenNote> {
    if (!target.note && isCanvasPath(target.path)) {
      const advice = "Use edit_canvas, of the formats toolset, or end the name in .md for a note.";
      throw new VaultError("invalid_input", `That names a canvas, and this makes only notes. ${advice}`);
    }
    const { path, newFolders } = await access.vacancy(target.note?.path ?? target.path, "note");
    return opened(path, (await target.periodic?.startingText()) ?? "", undefined, newFolders);
  }

  /** `create` says which missing notes may be made: none, only periodic ones, or any. */
  async function open(
    address: string,
    { revision, create }: { revision?: string; create: "never" | "periodic" | "always" },
  ): Promise<OpenNote> {
    const target = await resolveAddress(access, address);
    if (!target.note && create !== "never") {
      if (create === "periodic" && !target.periodic) {
        throw await access.notFound(address, "Use search to find it, or create_note to make it.");
      }
      if (revision === undefined) return openNew(target);
      throw new VaultError("conflict", `${address} does not exist. Leave out revision to create it.`);
    }
    return openStored(await requireNote(access, target), revision);
  }

  /** For a note, or another text file such as a canvas, that was read through `access` in this plan. */
  function openStored(note: Note, revision?: string): OpenNote {
    if (revision !== undefined && revision !== note.revision) {
      throw new VaultError("conflict", `${note.path} has changed since that revision. Fetch it again, then retry.`);
    }
    return opened(note.path, note.text, note);
  }

  /** A new text file that is not a note. `given` has its extension. */
  async function createFile(given: string): Promise<OpenNote> {
    const { path, newFolders } = await access.vacancy(given, "file");
    return opened(path, "", undefined, newFolders);
  }

  async function createFolder(given: string): Promise<string> {
    const { path, newFolders } = await access.vacancy(given, "folder");
    for (const folder of newFolders) add("create-folder", folder);
    return path;
  }

  function remove({ path, text }: Note): void {
    access.checkWritable(path);
    add("delete", path, { before: text });
  }

  /** It goes only if it is empty by then. */
  const tidyFolder = (path: string): void => add("delete-folder", path);
  const { moves, routes, ...moving } = draftMoves(access, {
    create: (path) => add("create-folder", path),
    tidy: tidyFolder,
  });

  /** A plan edits notes where they are now. Those edits are made after the moves, where the notes are then. */
  function inOrder(): DraftChange[] {
    const all = [...changes.values()];
    if (moves.length === 0) return all;
    const isNewFolder = ({ kind }: Change) => kind === "create-folder";
    const carried = (change: DraftChange) =>
      change.kind === "edit" ? { ...change, path: pathAfter(moves, change.path) } : change;
    const rest = all.filter((change) => !isNewFolder(change)).map(carried);
    return [...all.filter(isNewFolder), ...moves.map((move) => ({ ...move, owned: "" })), ...rest];
  }

  /** Where folders are only part of their files' paths, just an empty one has to be made. */
  function withoutImpliedFolders(all: DraftChange[]): DraftChange[] {
    if (access.store.hasRealFolders) return all;
    const arrivals = all.filter(({ kind }) => kind !== "delete-folder" && kind !== "delete");
    const implied = new Set(arrivals.flatMap(({ path, movedTo = path }) => foldersAbove(movedTo)));
    return all.filter(({ kind, path }) => kind !== "create-folder" || !implied.has(path));
  }

  return {
    access,
    open,
    openStored,
    createFile,
    ...moving,
    /** Refuses if the note exists. */
    create: async (address: string): Promise<OpenNote> => openNew(await resolveAddress(access, address)),
    createFolder,
    remove,
    tidyFolder,
    /** For a write that changes no file itself, and so is planned only once. A preview leaves it undone. */
    perform: (effect: () => Promise<void>): void => void effects.push(effect),
    markAsUndoOf(writeId: string): void {
      undoes = writeId;
    },
    outcome: () => ({ store: access.store, changes: withoutImpliedFolders(inOrder()), routes, undoes, effects }),
  };
}
