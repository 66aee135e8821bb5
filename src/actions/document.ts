import { z } from "zod";
import type { Note } from "../vault/access.js";
import { VaultError } from "../vault/errors.js";
import type { ParsedNote } from "../vault/note/parse.js";
import { noteTitle } from "../vault/paths.js";
import type { ActionContext } from "./action.js";
import { CONTENT_BUDGET, fittingEnd, gapsOutput } from "./paging.js";

const MAX_METADATA_CHARS = 2000;

export const maxChars = z.int().min(1).default(20_000);

/** ChatGPT's research mode expects these keys at the top level. */
export const documentOutput = z.object({
  id: z.string(),
  title: z.string(),
  text: z.string(),
  url: z.string(),
  metadata: z.record(z.string(), z.unknown()),
  data: z.object({
    filePath: z.string().optional(),
    revision: z.string().optional(),
    truncated: z.boolean(),
    nextOffset: z.number().optional(),
    nextId: z.string().optional(),
    ...gapsOutput,
  }),
});

export interface Window {
  offset: number;
  maxChars: number;
}

/** How a result says where to go on. `id` names the whole, and `nextId` adds the offset to it. */
export function continuation(id: string, end: number, length: number) {
  const truncated = end < length;
  return { truncated, ...(truncated && { nextOffset: end, nextId: `${id}#@${end}` }) };
}

/** The part of `whole` that fits. */
export function excerpt(id: string, whole: string, { offset = 0, maxChars }: { offset?: number; maxChars: number }) {
  if (offset > whole.length) {
    throw new VaultError("invalid_input", `offset ${offset} is past the end, which is at ${whole.length}.`);
  }
  const end = fittingEnd(whole, offset, CONTENT_BUDGET, maxChars);
  return { text: whole.slice(offset, end), data: continuation(id, end, whole.length) };
}

export function noteDocument(
  context: ActionContext,
  note: Note,
  part: ReturnType<typeof excerpt>,
  metadata: object = {},
) {
  return {
    id: context.noteId(note.path),
    title: noteTitle(note.path),
    text: part.text,
    url: context.noteUrl(note.path),
    metadata: { modified: note.modified.toISOString(), ...metadata },
    data: { filePath: note.path, revision: note.revision, ...part.data },
  };
}

/** For a part of a note, which leaves out the frontmatter and the rest of the tags. */
export function metadataOf({ tags, properties }: ParsedNote): object {
  const ifSmall = (value: unknown) => (JSON.stringify(value).length <= MAX_METADATA_CHARS ? value : undefined);
  return { tags: ifSmall(tags), properties: ifSmall(properties) };
}
