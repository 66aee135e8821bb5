import type { Access, Note } from "../access.js";
import { VaultError } from "../errors.js";
import { insertText } from "../note/insert.js";
import { replaceContent } from "../note/lines.js";
import { parseNote } from "../note/parse.js";
import { joinPath, noteTitle } from "../paths.js";
import type { Period } from "../periodic/notes.js";
import { renderTemplate, templatesFolder } from "../templates/core.js";
import type { Draft, Saved } from "../writes/draft.js";

export interface Addition {
  content: string;
  mode?: "append" | "prepend";
  heading?: string;
  blockId?: string;
  createIfMissing?: boolean;
  revision?: string;
}

/** `line` is where the added text starts, from 0. */
export async function appendToNote(
  draft: Draft,
  address: string,
  addition: Addition,
): Promise<Saved & { line: number }> {
  const { content, mode = "append", heading, blockId, createIfMissing, revision } = addition;
  const note = await draft.open(address, { revision, create: createIfMissing ? "always" : "periodic" });
  const { text, line } = insertText(parseNote(note.text), content, { mode, heading, blockId });
  return { ...note.save(text), line };
}

export interface NewNote {
  content?: string;
  template?: string;
  variables?: Record<string, string>;
}

/** The note starts with its template, if it has one, and `content` follows. */
export async function createNote(draft: Draft, address: string, wanted: NewNote): Promise<Saved> {
  const { content = "", template, variables } = wanted;
  const note = await draft.create(address);
  let start = note.text;
  if (template !== undefined) {
    const { text } = await findTemplate(draft.access, template);
    const title = noteTitle(note.path);
    start = await renderTemplate(draft.access.readConfig, text, { title, now: new Date(), variables });
  } else if (variables !== undefined) {
    throw new VaultError("invalid_input", "variables fill in a template. Give template too, or leave them out.");
  }
  const hasBoth = start !== "" && content.trim() !== "";
  const text = hasBoth ? insertText(parseNote(start), content, { mode: "append" }).text : start || content;
  return { ...note.save(text), template: start };
}

async function findTemplate(access: Access, name: string): Promise<Note> {
  const folder = await templatesFolder(access.readConfig);
  const note = (folder && (await access.noteIfAny(joinPath(folder, name)))) || (await access.noteIfAny(name));
  if (note) return note;
  throw await access.notFound(name, `Give a template's path, or its name in ${folder ?? "the templates folder"}.`);
}

/** A note that exists is left as it is. */
export async function ensurePeriodicNote(draft: Draft, period: Period, date?: string): Promise<Saved> {
  const note = await draft.open(date ? `@${period}:${date}` : `@${period}`, { create: "periodic" });
  return note.save(note.text);
}

export async function overwriteNote(draft: Draft, address: string, content: string, revision: string): Promise<Saved> {
  const note = await draft.open(address, { revision, create: "never" });
  return note.save(replaceContent(note.text, content));
}
