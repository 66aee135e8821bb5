import type { Access } from "../access.js";
import { VaultError } from "../errors.js";
import { type Edit, editText } from "../note/edit.js";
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

/** The note starts with its template, if it has one, and `content` follows. `unfilled` names its variables with no value. */
export async function createNote(
  draft: Draft,
  address: string,
  wanted: NewNote,
): Promise<Saved & { unfilled: string[] }> {
  const { content = "", template, variables } = wanted;
  const note = await draft.create(address);
  if (template === undefined && variables !== undefined) {
    throw new VaultError("invalid_input", "variables fill in a template. Give template too, or leave them out.");
  }
  const { start, owned, unfilled } =
    template === undefined
      ? { start: note.text, owned: note.text, unfilled: [] }
      : await fillTemplate(draft.access, template, noteTitle(note.path), variables);
  const hasBoth = start !== "" && content.trim() !== "";
  const text = hasBoth ? insertText(parseNote(start), content, { mode: "append" }).text : start || content;
  return { ...note.save(text, owned), unfilled };
}

async function fillTemplate(access: Access, name: string, title: string, variables: NewNote["variables"]) {
  const inFolder = joinPath(await templatesFolder(access.readConfig), name);
  const template = (await access.noteIfAny(inFolder)) ?? (await access.noteIfAny(name));
  if (!template) throw await access.notFound(name, "list_notes with the folder @templates shows the templates.");
  const now = new Date();
  const { text: start, unfilled } = await renderTemplate(access.readConfig, template.text, { title, now, variables });
  // The title and the variables are the caller's words. So may any other note be, such as a clipped web page.
  if (!(await access.isTemplate(template.path))) return { start, owned: "", unfilled };
  const { text: owned } = await renderTemplate(access.readConfig, template.text, { title: "{{title}}", now });
  return { start, owned, unfilled };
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

export async function editNote(draft: Draft, address: string, edits: Edit[], revision?: string) {
  const note = await draft.open(address, { revision, create: "never" });
  const { text, replacements } = editText(note.text, edits);
  return { ...note.save(text), replacements };
}
