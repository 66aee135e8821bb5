import { z } from "zod";
import { READ } from "../../base/scopes.js";
import type { Note } from "../../vault/access.js";
import { isPeriodicRange } from "../../vault/address.js";
import { withCanvasExtension } from "../../vault/edits/canvas.js";
import { VaultError } from "../../vault/errors.js";
import { findFence } from "../../vault/note/fences.js";
import { parseNote } from "../../vault/note/parse.js";
import { findSlide, findSlides } from "../../vault/note/slides.js";
import { cleanPath, isCanvasPath, isNotePath } from "../../vault/paths.js";
import { type ActionContext, defineAction, inputOf, shortText } from "../action.js";
import { type FetchRequest, fetchDocument, fetchInput, fetchNote, understandFetch } from "../core/fetch.js";
import { findSource, readTextFile } from "../core/fetch-source.js";
import { documentOutput, excerpt, noteDocument } from "../document.js";
import { nameOrNumber } from "./arguments.js";
import { canvasView } from "./canvas-view.js";
import { folderFences } from "./folder-fences.js";
import { type Listing, pageOf } from "./listing.js";
import { boardView, fenceFacts, fencesView, fieldsView, slidesView } from "./note-views.js";

const VIEWS = ["fields", "fences", "slides", "board", "canvas"] as const;
/** The arguments that narrow a view, each with that view and the name that it has in a fragment. */
const NARROWING = {
  language: ["fences", "fences"],
  fence: ["fences", "fence"],
  slide: ["slides", "slide"],
  node: ["canvas", "node"],
} as const;
const FRAGMENT = /^@(?:(fields|fences|slides|board|canvas)|(fences|fence|slide(?=:\d+$)|node):(.*))$/s;

const input = inputOf({
  ...fetchInput,
  view: z
    .enum([...fetchInput.view.unwrap().options, ...VIEWS])
    .optional()
    .describe(
      "outline: headings. fields: properties, tags, inline fields, counts. " +
        "fences: code blocks; id may be a folder, or / for all. slides: Marp. board: Kanban",
    ),
  language: shortText.optional().describe("Only fences in this, e.g. mermaid"),
  fence: nameOrNumber.describe("One fence: its number or ^id"),
  slide: z.int().min(1).optional(),
  node: shortText.optional().describe("One canvas node, with its connections"),
});

export const fetchWithViews = defineAction({
  name: fetchNote.name,
  title: fetchNote.title,
  description: fetchNote.description,
  scope: READ,
  idempotent: true,
  input,
  output: documentOutput,
  target: ({ id }) => id,
  async run(given, context) {
    const request = await understandFetch(context, given, fragmentsOf(given));
    const [, whole, narrowed, value] = FRAGMENT.exec(request.part ?? "") ?? [];
    const view = whole ?? narrowed;
    if (view === undefined) return fetchDocument(context, request);
    if (isPeriodicRange(request.address)) {
      throw new VaultError(
        "invalid_input",
        "That view is of one note. Name one day, or give the notes' folder for fences.",
      );
    }
    if (view === "fences" && (await isFolder(context, request))) return folderFences(context, request, value);
    const isCanvas = view === "canvas" || view === "node";
    const note = await (isCanvas ? canvasOf : noteOf)(context, request);
    const { part, metadata } = await partOf(context, note, request, view, value);
    return noteDocument(context, note, part, metadata);
  },
});

function fragmentsOf({ view, ...given }: z.output<typeof input>): string[] {
  const [first, second] = (Object.keys(NARROWING) as (keyof typeof NARROWING)[]).filter(
    (key) => given[key] !== undefined,
  );
  if (first === undefined) return VIEWS.some((name) => name === view) ? [`@${view}`] : [];
  if (second) throw new VaultError("invalid_input", `Give ${first} or ${second}, not both.`);
  const [own, name] = NARROWING[first];
  if (view === undefined || view === own) return [`@${name}:${given[first]}`];
  throw new VaultError("invalid_input", `${first} goes with the view ${own}. Give that, or leave view out.`);
}

/** A note wins over a folder of the same name, unless the id ends in a slash. */
async function isFolder({ vault }: ActionContext, { address, note }: FetchRequest): Promise<boolean> {
  if (cleanPath(address) === "" || address.endsWith("/")) return true;
  if (note || address.startsWith("@")) return false;
  return vault.withAccess(async (access) => (await access.hasFolder(address)) && !(await access.noteIfAny(address)));
}

async function noteOf({ vault }: ActionContext, { address, note, file }: FetchRequest): Promise<Note> {
  if (file === undefined) return note ?? vault.readNote(address);
  const advice = isCanvasPath(file) ? "Use the view canvas." : "Fetch it by its id alone.";
  throw new VaultError("invalid_input", `${file} is not a note. ${advice}`);
}

async function canvasOf({ vault }: ActionContext, { address, file }: FetchRequest): Promise<Note> {
  const path = file ?? (isNotePath(address) ? address : (await findSource(vault, withCanvasExtension(address))).file);
  if (path !== undefined && isCanvasPath(path)) return readTextFile(vault, path);
  throw new VaultError(
    "invalid_input",
    `${address} is not a canvas. Give the path of a .canvas file, or another view.`,
  );
}

/** The part of a note that a view gives, with any metadata of its own. */
async function partOf(
  context: ActionContext,
  note: Note,
  { part, window }: FetchRequest,
  view: string,
  value?: string,
) {
  const id = context.noteId(note.path);
  const page = (listing: Listing) => ({ part: pageOf(`${id}#${part}`, listing, window), metadata: {} });
  const text = (whole: string, metadata: object) => ({ part: excerpt(`${id}#${part}`, whole, window), metadata });
  if (isCanvasPath(note.path)) return page(canvasView(id, note, value));
  const parsed = parseNote(note.text);
  switch (view) {
    case "fence": {
      const fence = findFence(parsed, value ?? "");
      return text(fence.code, fenceFacts(fence));
    }
    case "slide": {
      const slides = findSlides(parsed);
      const { number, line, start, end } = findSlide(slides, Number(value));
      return text(note.text.slice(start, end), { slide: number, slides: slides.length, lineNumber: line + 1 });
    }
    case "fences":
      return page(fencesView(id, parsed, value));
    case "slides":
      return page(slidesView(id, parsed));
    case "board":
      return page(await context.vault.withAccess(({ readConfig }) => boardView(id, parsed, readConfig)));
    default:
      return page(fieldsView(id, parsed));
  }
}
