import { z } from "zod";
import { READ } from "../../base/scopes.js";
import { isPeriodicRange } from "../../vault/address.js";
import { VaultError } from "../../vault/errors.js";
import { type ParsedNote, parseNote } from "../../vault/note/parse.js";
import { findBlock, findHeading } from "../../vault/note/sections.js";
import { isNotePath } from "../../vault/paths.js";
import { type ActionContext, defineAction, inputOf, shortText } from "../action.js";
import { documentOutput, excerpt, maxChars, metadataOf, noteDocument } from "../document.js";

/** What follows `#` in an id: a heading, `^` and a block id, or `@outline`. */
type Part = string | undefined;
const OUTLINE = "@outline";

export const fetchNote = defineAction({
  name: "fetch",
  title: "Read a note",
  description:
    "Read a note by its path or an id from search. id may be @daily, @weekly, @daily:yesterday, or a span such as " +
    "@daily:2027-01-04..2027-01-10. If data.truncated, fetch data.nextId for more.",
  scope: READ,
  idempotent: true,
  input: inputOf({
    id: shortText.describe("Path or id; may end in #Heading"),
    heading: shortText.optional().describe("Only this section"),
    blockId: shortText.optional(),
    offset: z.int().min(0).optional(),
    maxChars,
    view: z.enum(["text", "outline"]).optional().describe("outline gives headings, tags and properties"),
  }),
  output: documentOutput,
  target: (input) => input.id,
  async run(input, context) {
    const [, id = "", resumeAt] = /^(.*?)(?:#@(\d+))?$/s.exec(context.address(input.id)) ?? [];
    const { address, fragment } = await splitFragment(context, id);
    const parts = [fragment, input.heading, input.blockId?.replace(/^\^?/, "^"), input.view === "outline" && OUTLINE];
    const [part, another] = new Set(parts.filter((named): named is string => Boolean(named)));
    if (another !== undefined) {
      throw new VaultError("invalid_input", "Ask for one of: a #fragment in id, heading, blockId or the outline.");
    }
    const window = { offset: input.offset ?? Number(resumeAt ?? 0), maxChars: input.maxChars };
    const idOf = (path: string) => context.noteId(path) + (part ? `#${part}` : "");
    if (isPeriodicRange(address)) {
      const { text, paths } = await joinRange(context, address, part);
      const url = context.noteUrl(paths[0] ?? "");
      const metadata = { notes: paths.length };
      return { id: context.noteId(address), title: address, url, metadata, ...excerpt(idOf(address), text, window) };
    }
    const note = await context.vault.readNote(address);
    const parsed = part === undefined ? undefined : parseNote(note.text);
    const text = parsed ? textOf(parsed, part) : note.text;
    return noteDocument(context, note, excerpt(idOf(note.path), text, window), parsed && metadataOf(parsed));
  },
});

/** Names may hold `#` too, as in `C# tips`, so the longest start of the id that is a note wins. */
async function splitFragment(context: ActionContext, id: string): Promise<{ address: string; fragment?: string }> {
  const cuts = [...id.matchAll(/#/g)].slice(0, 10).map((mark) => mark.index);
  const splitAt = (cut: number) => ({ address: id.slice(0, cut), fragment: id.slice(cut + 1) });
  if (cuts.length === 0) return { address: id };
  for (const cut of [id.length, ...cuts.toReversed()]) {
    if (await context.vault.hasNote(id.slice(0, cut)).catch(() => false)) return splitAt(cut);
  }
  const afterExtension = cuts.find((cut) => isNotePath(id.slice(0, cut)));
  return splitAt(afterExtension ?? (isNotePath(id) ? id.length : (cuts[0] ?? id.length)));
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
