import { withNoteExtension } from "../paths.js";
import type { Library, NoteEntry } from "./library.js";
import type { Run } from "./run.js";
import type { Source } from "./syntax.js";

/** The notes that FROM names, in order of path. */
export function notesFrom(source: Source | undefined, library: Library, run: Run) {
  const notFound: string[] = [];
  let everything: NoteEntry[] | undefined;
  const all = () => (everything ??= library.under(""));
  const notesAt = (paths: string[]) => paths.flatMap((path) => library.at(path) ?? []);

  function among(notes: NoteEntry[], other: Source, isWanted: boolean): NoteEntry[] {
    if (other.kind === "not") return among(notes, other.operand, !isWanted);
    const paths = new Set(select(other).map(({ path }) => path));
    return notes.filter(({ path }) => paths.has(path) === isWanted);
  }

  function select(part: Source): NoteEntry[] {
    const notes = find(part);
    run.budget.step(notes.length);
    return notes;
  }

  function find(part: Source): NoteEntry[] {
    switch (part.kind) {
      case "tag":
        return library.tagged(part.name);
      case "path": {
        const path = part.name.split("/").filter(Boolean).join("/");
        const inFolder = path === "" ? all() : library.under(path);
        if (inFolder.length > 0 || path === "") return inFolder;
        const single = notesAt([library.follow(`/${withNoteExtension(path)}`, "") ?? ""]);
        if (single.length === 0) notFound.push(part.name);
        return single;
      }
      case "incoming":
        return notesAt(library.linkingTo(run.resolve(part.link.path) ?? part.link.path));
      case "outgoing":
        return notesAt(library.linkedFrom(run.resolve(part.link.path) ?? ""));
      case "not":
        return among(all(), part.operand, false);
      case "and":
        return among(select(part.left), part.right, true);
      case "or":
        return [...new Map([part.left, part.right].flatMap(select).map((note) => [note.path, note])).values()];
    }
  }

  return { notes: (source ? select(source) : all()).toSorted((a, b) => (a.path < b.path ? -1 : 1)), notFound };
}
