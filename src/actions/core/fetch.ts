import { z } from "zod";
import { READ } from "../../base/scopes.js";
import { isPeriodicRange } from "../../vault/address.js";
import { VaultError } from "../../vault/errors.js";
import { type ParsedNote, parseNote } from "../../vault/note/parse.js";
import { findBlock, findHeading } from "../../vault/note/sections.js";
import { type ActionContext, defineAction, inputOf, shortText } from "../action.js";
import { documentOutput, excerpt, maxChars, metadataOf, noteDocument, type Window } from "../document.js";
import { fileDocument } from "./fetch-file.js";
import { findSource, type Source } from "./fetch-source.js";

/** What follows `#` in an id: a heading, `^` and a block id, or `@outline`. */
type Part = string | undefined;
const OUTLINE = "@outline";

export const fetchInput = {
  id: shortText.describe("Path or id; may end in #Heading"),
  heading: shortText.optional().describe("Only this section"),
  blockId: shortText.optional(),
  offset: z.int().min(0).optional(),
  maxChars,
  view: z.enum(["text", "outline"]).optional().describe("outline gives headings, tags and properties"),
};

type FetchInput = Omit<z.output<z.ZodObject<typeof fetchInput>>, "view"> & { view?: string };

export interface FetchRequest extends Source {
  part: Part;
  window: Window;
}

export const fetchNote = defineAction({
  name: "fetch",
  title: "Read a note",
  description:
    "Read a note or image by its path, an id from search, or a [[link]]. id may be @daily, @weekly, " +
    "@daily:yesterday, or a span such as @daily:2027-01-04..2027-01-10. If data.truncated, fetch data.nextId for more.",
  scope: READ,
  idempotent: true,
  input: inputOf(fetchInput),
  output: documentOutput,
  target: (input) => input.id,
  run: async (input, context) => fetchDocument(context, await understandFetch(context, input)),
});

/** Every argument that narrows a read can be written as a fragment, for `nextId` to carry. So are `more`. */
export async function understandFetch(
  context: ActionContext,
  input: FetchInput,
  more: string[] = [],
): Promise<FetchRequest> {
  const [, id = "", resumeAt] = /^(.*?)(?:#@(\d+))?$/s.exec(context.address(input.id)) ?? [];
  const source = await findSource(context.vault, id);
  const parts = [
    source.fragment,
    input.heading,
    input.blockId?.replace(/^\^?/, "^"),
    input.view === "outline" && OUTLINE,
  ];
  const [part, another] = new Set([...parts, ...more].filter((named): named is string => Boolean(named)));
  if (another !== undefined) {
    throw new VaultError("invalid_input", "Ask for one of: a #fragment in id, heading, blockId or a view.");
  }
  return { ...source, part, window: { offset: input.offset ?? Number(resumeAt ?? 0), maxChars: input.maxChars } };
}

export async function fetchDocument(context: ActionContext, { address, part, window, file, ...found }: FetchRequest) {
  if (file !== undefined) {
    if (part === undefined) return fileDocument(context, file, window);
    throw new VaultError("invalid_input", `${file} is not a note, and has no such parts. Fetch it by its id alone.`);
  }
  const idOf = (path: string) => context.noteId(path) + (part ? `#${part}` : "");
  if (isPeriodicRange(address)) {
    const { text, paths } = await joinRange(context, address, part);
    const url = context.noteUrl(paths[0] ?? "");
    const metadata = { notes: paths.length };
    return { id: context.noteId(address), title: address, url, metadata, ...excerpt(idOf(address), text, window) };
  }
  const note = found.note ?? (await context.vault.readNote(address));
  const parsed = part === undefined ? undefined : parseNote(note.text);
  const text = parsed ? textOf(parsed, part) : note.text;
  return noteDocument(context, note, excerpt(idOf(note.path), text, window), parsed && metadataOf(parsed));
}

function textOf(note: ParsedNote, part: Part): string {
  if (part === undefined) return note.text;
  if (part === OUTLINE) {
    return note.headings.map(({ level, text, line }) => `${"#".repeat(level)} ${text} (line ${line + 1})\n`).join("");
  }
  const { start, end } = part.startsWith("^") ? findBlock(note, part) : findHeading(note, part);
  return note.text.slice(start, end);
}

/** Each note follows a line that names it. Notes without the wanted section are left out. */
async function joinRange(context: ActionContext, address: string, part: Part) {
  const paths: string[] = [];
  let text = "";
  let lastMiss: unknown;
  for (const note of await context.vault.readRange(address)) {
    try {
      text += `<!-- ${context.noteId(note.path)} -->\n${textOf(parseNote(note.text), part).trimEnd()}\n\n`;
      paths.push(note.path);
    } catch (error) {
      if (!(error instanceof VaultError && error.code === "not_found")) throw error;
      lastMiss = error;
    }
  }
  if (paths.length === 0) throw lastMiss;
  return { text, paths };
}
