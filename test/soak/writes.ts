import { readdirSync, statSync } from "node:fs";
import { basename, dirname } from "node:path";
import type { Json } from "../support/caller.js";
import type { TestVault } from "../support/vault.js";
import { times } from "./support.js";

/** Texts by path. An undefined text is a note that does not exist. */
export type Notes = Record<string, string | undefined>;

/** A call, and the exact text that it has to give each note that it changes. */
export interface Write {
  action: string;
  input: object;
  after: Notes;
}

export interface Scene {
  notes: Notes;
  /** Makes each write's text its own. */
  n: number;
  last: { writeId: string; before: Notes };
  read(action: string, input: object): Promise<Json>;
}

const item = (label: string, words: number) => `- ${label} ${"café 🌱 words ".repeat(words)}end\n`;
const TASK_NOTES = times(12, (n) => `Tasks/${n}.md`);
const taskNote = (text: string) => `- [ ] ${text}\n${item("below", 500)}`;
const LINKING_NOTES = times(40, (n) => `Links/${n}.md`);
const linkingTo = (path: string) =>
  Object.fromEntries(LINKING_NOTES.map((each) => [each, `[[${path.replace(".md", "")}]]\n${item("below", 500)}`]));

const pathsIn = (notes: Notes, folder: string) =>
  Object.keys(notes).filter((path) => path.startsWith(folder) && notes[path] !== undefined);

/** Large, so that a kill can fall between two pages of one note. */
export const STARTING_NOTES: Record<string, string> = {
  "Log.md": "- start\n",
  "Big.md": times(1000, (n) => item(`line ${n}`, 120)).join(""),
  ...Object.fromEntries(TASK_NOTES.map((path) => [path, taskNote("chore")])),
  "Roaming/0/Hub.md": "[[Roaming/0/Hub]]\n",
  ...linkingTo("Roaming/0/Hub.md"),
  ...Object.fromEntries(times(200, (n) => [`Spare/${n}.md`, `spare ${n}\n`])),
};

export const WRITES = {
  append({ notes, n }) {
    const content = item(`entry ${n}`, 2000);
    return {
      action: "append_note",
      input: { filePath: "Log", content },
      after: { "Log.md": notes["Log.md"] + content },
    };
  },
  prepend({ notes, n }) {
    const content = item(`mark ${n}`, 1);
    const input = { filePath: "Big", content, mode: "prepend" };
    return { action: "append_note", input, after: { "Big.md": content + notes["Big.md"] } };
  },
  shrink({ notes: { "Big.md": text = "" } }) {
    const find = text.slice(0, text.indexOf("\n") + 1);
    const input = { filePath: "Big", edits: [{ find, replace: "" }] };
    return { action: "edit_note", input, after: { "Big.md": text.slice(find.length) } };
  },
  create({ n }) {
    const [filePath, content] = [`New/${n}/Note.md`, item(`note ${n}`, 5000)];
    return { action: "create_note", input: { filePath, content }, after: { [filePath]: content } };
  },
  async tasks({ n, read }) {
    const taskRefs = (await read("task_query", { folder: "Tasks" })).data.tasks.map((task: Json) => task.taskRef);
    const newText = `chore ${n}${" soon".repeat(n % 3)}`;
    const after = Object.fromEntries(TASK_NOTES.map((path) => [path, taskNote(newText)]));
    return { action: "update_task", input: { taskRefs, newText }, after };
  },
  move({ notes, n }) {
    const [from = ""] = pathsIn(notes, "Roaming/");
    const to = `Roaming/${n}/Hub.md`;
    // In turn the note itself, and the folder that holds it.
    const input = n % 4 < 2 ? { from, to } : { from: dirname(from), to: dirname(to) };
    return {
      action: "move_note",
      input,
      after: { [from]: undefined, [to]: `[[Roaming/${n}/Hub]]\n`, ...linkingTo(to) },
    };
  },
  trash({ notes }) {
    const [filePath = ""] = pathsIn(notes, "Spare/");
    const after = { [filePath]: undefined, [`.trash/${basename(filePath)}`]: notes[filePath] };
    return { action: "delete_note", input: { filePath }, after };
  },
  undo: ({ last }) => ({ action: "undo_write", input: { writeId: last.writeId }, after: last.before }),
} satisfies Record<string, (scene: Scene) => Write | Promise<Write>>;

export type WriteKind = keyof typeof WRITES;

export function notesIn(vault: TestVault): Notes {
  const paths = readdirSync(vault.root, { recursive: true }) as string[];
  return Object.fromEntries(
    paths.filter((path) => statSync(vault.at(path)).isFile()).map((path) => [path, vault.read(path)]),
  );
}

/** Paths only, as a diff of two large notes would bury the failure. */
export function differing(a: Notes, b: Notes): string[] {
  return Object.keys({ ...a, ...b }).filter((path) => a[path] !== b[path]);
}
