import type { ConfigReader } from "../../vault/config.js";
import { readBoard } from "../../vault/kanban/board.js";
import { loadBoardSettings } from "../../vault/kanban/settings.js";
import { countText } from "../../vault/note/counts.js";
import { type Fence, findFences, isInLanguage } from "../../vault/note/fences.js";
import { inlineFields } from "../../vault/note/fields.js";
import { lineStart, withLineEnding } from "../../vault/note/lines.js";
import type { ParsedNote } from "../../vault/note/parse.js";
import { findSlides } from "../../vault/note/slides.js";
import { collectTags, findInlineTags } from "../../vault/note/tags.js";
import { foldName } from "../../vault/paths.js";
import { counted, type Entry, type Listing } from "./listing.js";

const LONGEST_NAME = 200;

/** An entry whose whole text starts at a line of the note `id`. */
function entryAt(id: string, note: ParsedNote, line: number, list: string, item: Entry["item"]): Entry {
  return { list, item, fullId: () => `${id}#@${line === 0 ? 0 : lineStart(note, line)}` };
}

export function fieldsView(id: string, note: ParsedNote): Listing {
  const properties = Object.entries(note.properties).map(([key, value]) =>
    entryAt(id, note, 0, "properties", { key, value }),
  );
  const listed = new Set(collectTags(note.properties, []).map(foldName));
  const written = new Set(findInlineTags(note).map(({ name }) => foldName(name)));
  const tags = note.tags.map((tag) =>
    entryAt(id, note, 0, "tags", { tag, inProperties: listed.has(foldName(tag)), inText: written.has(foldName(tag)) }),
  );
  const owners = new Map(note.listItems.map(({ line, checkbox }) => [line, checkbox === undefined ? "list" : "task"]));
  const fields = inlineFields(note).map(({ key, value, syntax, line }) =>
    entryAt(id, note, line, "fields", { key, value, syntax, of: owners.get(line) ?? "page", lineNumber: line + 1 }),
  );
  const counts = countText(note);
  const parts = [
    counted(properties.length, "property", "properties"),
    counted(tags.length, "tag"),
    counted(fields.length, "inline field"),
    counted(counts.words, "word"),
  ];
  return {
    summary: `${parts.join(", ")}.`,
    lists: ["properties", "tags", "fields"],
    entries: [...properties, ...tags, ...fields],
    more: { counts },
  };
}

export function fenceFacts({
  number,
  language,
  line,
  blockId,
}: Pick<Fence, "number" | "language" | "line" | "blockId">) {
  return {
    fence: number,
    language: language.slice(0, LONGEST_NAME),
    lineNumber: line + 1,
    blockId: blockId?.slice(0, LONGEST_NAME),
  };
}

export function fenceSummary(total: number, language: string | undefined): string {
  return `${counted(total, language ? `${language.slice(0, LONGEST_NAME)} fence` : "fence")}.`;
}

export function fencesView(id: string, note: ParsedNote, language: string | undefined): Listing {
  const entries = findFences(note)
    .filter((fence) => isInLanguage(fence, language))
    .map((fence) => ({
      list: "fences",
      item: { ...fenceFacts(fence), code: fence.code },
      fullId: () => `${id}#@fence:${fence.number}`,
    }));
  return { summary: fenceSummary(entries.length, language), lists: ["fences"], entries };
}

export function slidesView(id: string, note: ParsedNote): Listing {
  const entries = findSlides(note).map(({ number, title, line, start, end }) => ({
    list: "slides",
    item: { slide: number, title, lineNumber: line + 1, text: withLineEnding(note.text.slice(start, end), "\n") },
    fullId: () => `${id}#@slide:${number}`,
  }));
  const notice = String(note.properties.marp) === "true" ? "" : " The note lacks the property marp: true.";
  return { summary: `${counted(entries.length, "slide")}.${notice}`, lists: ["slides"], entries };
}

export async function boardView(id: string, note: ParsedNote, readConfig: ConfigReader): Promise<Listing> {
  const board = readBoard(note);
  const settings = await loadBoardSettings(readConfig, board);
  const columns = board.columns.map(({ title, cards, limit, completes, isArchive, headLine }) => {
    const marks = { limit, completes: completes || undefined, archive: isArchive || undefined };
    const completed = cards.filter(settings.isCompleted).length;
    return entryAt(id, note, headLine, "columns", { column: title, cards: cards.length, completed, ...marks });
  });
  const cards = board.columns.flatMap(({ title, cards }) =>
    cards.map((card) =>
      entryAt(id, note, card.line, "cards", {
        column: title,
        text: card.text,
        completed: settings.isCompleted(card),
        checkbox: /^[ x]$/.test(card.checkbox ?? " ") ? undefined : card.checkbox,
        // Dates are slow to read, and only a page of the cards is given.
        get date() {
          return settings.findDate(card.text)?.day;
        },
        lineNumber: card.line + 1,
      }),
    ),
  );
  const lanes = board.columns.filter(({ isArchive }) => !isArchive);
  const active = lanes.flatMap((column) => column.cards);
  const summary =
    `${counted(active.length, "card")} in ${counted(lanes.length, "column")}, ` +
    `${active.filter(settings.isCompleted).length} completed; ${cards.length - active.length} archived.`;
  const notice =
    "kanban-plugin" in note.properties ? "" : " Without the property kanban-plugin, Obsidian shows it as text.";
  return { summary: summary + notice, lists: ["columns", "cards"], entries: [...columns, ...cards] };
}
