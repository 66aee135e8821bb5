import { withNoteExtension } from "../paths.js";
import type { Library, NoteEntry } from "./library.js";
import type { Run } from "./run.js";
import type { Source } from "./syntax.js";

/** The notes that FROM names, in order of path. */
export async function notesFrom(source: Source | undefined, library: Library, run: Run) {
  const notFound: string[] = [];
  let everything: NoteEntry[] | undefined;
  const all = () => (everything ??= library.under(""));
  const notesAt = (paths: string[]) => paths.flatMap((path) => library.at(path) ?? []);

  async function among(notes: NoteEntry[], other: Source, isWanted: boolean): Promise<NoteEntry[]> {
    if (other.kind === "not") return among(notes, other.operand, !isWanted);
    const paths = new Set((await select(other)).map(({ path }) => path));
    return notes.filter(({ path }) => paths.has(path) === isWanted);
  }

  async function select(part: Source): Promise<NoteEntry[]> {
    const notes = await find(part);
    await run.budget.giveWay();
    return notes;
  }

  async function find(part: Source): Promise<NoteEntry[]> {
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
        return among(await select(part.left), part.right, true);
      case "or": {
        const left = await select(part.left);
        const paths = new Set(left.map(({ path }) => path));
        return left.concat((await select(part.right)).filter(({ path }) => !paths.has(path)));
      }
    }
  }

  return { notes: (source ? await select(source) : all()).toSorted((a, b) => (a.path < b.path ? -1 : 1)), notFound };
}
