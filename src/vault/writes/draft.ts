import type { Access, Note } from "../access.js";
import { requireNote, resolveAddress, type Target } from "../address.js";
import { VaultError } from "../errors.js";
import { checkNoteSize, revisionOf } from "../store/note-bytes.js";
import type { Change } from "./change.js";

const NOTHING = Buffer.alloc(0);

export interface Saved {
  path: string;
  revision: string;
  created: boolean;
  /** The filled-in template that a new note started from. */
  template?: string;
}

/** A note in the middle of a write. It may not exist yet; `text` is then what it would start with. */
export interface OpenNote {
  path: string;
  text: string;
  save(text: string): Saved;
}

export type Draft = ReturnType<typeof startDraft>;

/** Collects the changes of one write. Nothing reaches the disk until the whole plan has succeeded. */
export function startDraft(access: Access) {
  const changes = new Map<string, Change>();

  function opened(path: string, text: string, stored: Note | undefined): OpenNote {
    function save(newText: string): Saved {
      const after = Buffer.from(newText);
      checkNoteSize(path, after.length);
      if (!stored) changes.set(path, { kind: "create", path, before: NOTHING, after });
      else if (newText === stored.text) changes.delete(path);
      else changes.set(path, { kind: "edit", path, before: Buffer.from(stored.text), after });
      return { path, revision: revisionOf(after), created: !stored, template: stored ? undefined : text };
    }
    // A plan that opens a note again builds on what it saved before.
    return { path, text: changes.get(path)?.after.toString() ?? text, save };
  }

  async function openNew({ path, startingText }: Pick<Target, "path" | "startingText">): Promise<OpenNote> {
    return opened(await access.vacancy(path, "note"), (await startingText?.()) ?? "", undefined);
  }

  /** `create` says which missing notes may be made: none, only periodic ones, or any. */
  async function open(
    address: string,
    { revision, create }: { revision?: string; create: "never" | "periodic" | "always" },
  ): Promise<OpenNote> {
    const target = await resolveAddress(access, address);
    if (!target.note && create !== "never") {
      if (create === "periodic" && !target.startingText) {
        throw await access.notFound(address, "Use search to find it, or create_note to make it.");
      }
      if (revision === undefined) return openNew(target);
      throw new VaultError("conflict", `${target.path} no longer exists. Leave out revision to create it.`);
    }
    const note = await requireNote(access, target);
    if (revision !== undefined && revision !== note.revision) {
      throw new VaultError("conflict", `${note.path} has changed since that revision. Fetch it again, then retry.`);
    }
    return opened(note.path, note.text, note);
  }

  /** Refuses if the note exists. */
  async function create(address: string): Promise<OpenNote> {
    return openNew(await resolveAddress(access, address));
  }

  async function createFolder(given: string): Promise<string> {
    const path = await access.vacancy(given, "folder");
    changes.set(path, { kind: "folder", path, before: NOTHING, after: NOTHING });
    return path;
  }

  return { access, open, create, createFolder, changes: (): Change[] => [...changes.values()] };
}
