import { VaultError } from "../errors.js";
import { lineText } from "../note/lines.js";
import type { Element, LineSpan, ParsedNote } from "../note/parse.js";
import { isBoardSettings } from "../note/placement.js";
import { fold } from "../note/sections.js";

/** A top-level list item under a column's heading, with all that is nested under it. */
export interface Card extends LineSpan {
  /** Indentation, list marker and the space after it. */
  opening: string;
  checkbox?: string;
  /** What follows the checkbox, with its further lines unindented. */
  text: string;
  /** False in a column's second list, which the plugin does not show. */
  isShown: boolean;
}

export interface Column {
  /** Without the limit. */
  title: string;
  /** As written. */
  heading: string;
  /** The most cards that it should have. The plugin only warns. */
  limit?: number;
  /** Cards that come here are ticked, and those that leave unticked. */
  completes: boolean;
  isArchive: boolean;
  /** The last line of its heading, or of the text between that and its cards. */
  headLine: number;
  cards: Card[];
}

export interface Board {
  note: ParsedNote;
  columns: Column[];
  /** The comment at the end in which the plugin keeps the board's settings. */
  footer?: Element;
}

// The plugin writes both words in the language of the app.
const ARCHIVE = new Set("Archive Archiv Archivio Arquivado Архивировать アーカイブ 归档 보관됨".split(" ").map(fold));
const COMPLETE = new Set(
  "Complete Fertiggestellt Completato Concluído Выполнено 完了 完成 완료됨".split(" ").map(fold),
);
const OPENING = /^ *(?:[-*+]|\d{1,9}[.)])[ \t]*/;
const MOST_LISTED = 30;

/** As the Kanban plugin reads a note: each heading, of any level, opens a column. */
export function readBoard(note: ParsedNote): Board {
  const columns: Column[] = [];
  let nextItem = 0;
  for (const [index, element] of note.elements.entries()) {
    const column = columns.at(-1);
    if (element.kind === "heading") {
      const heading = note.headings[columns.length]?.text ?? "";
      const isArchive = note.elements[index - 1]?.kind === "rule" && ARCHIVE.has(fold(heading));
      const limit = /\((\d{1,9})\)$/.exec(heading);
      const title = heading.slice(0, limit?.index).trim();
      const rest = { completes: false, isArchive, headLine: element.lastLine, cards: [] };
      columns.push({ title, heading, limit: Number(limit?.[1]) || undefined, ...rest });
    } else if (column && element.kind === "list") {
      const isShown = column.cards.length === 0;
      for (
        let item = note.listItems[nextItem];
        item && item.line <= element.lastLine;
        item = note.listItems[++nextItem]
      ) {
        const isNested = item.line <= (column.cards.at(-1)?.lastLine ?? -1);
        if (item.line >= element.line && !isNested) column.cards.push({ ...item, ...readCard(note, item), isShown });
      }
    } else if (column?.cards.length === 0 && element.kind === "paragraph") {
      column.completes ||= COMPLETE.has(fold(lineText(note, element.line).replace(/[*_]/g, "")));
      column.headLine = element.lastLine;
    }
  }
  const footer = note.elements.findLast((element) => isBoardSettings(note, element));
  return { note, columns, footer };
}

function readCard(note: ParsedNote, { line, lastLine, checkbox }: LineSpan & { checkbox?: string }) {
  const first = lineText(note, line);
  const opening = OPENING.exec(first)?.[0] ?? "";
  const lines = [first.slice(opening.length + (checkbox === undefined ? 0 : checkbox.length + 2)).trim()];
  for (let next = line + 1; next <= lastLine; next++) lines.push(lineText(note, next));
  const indent = /^(?:\t| {1,4})/.exec(lines.find((text, at) => at > 0 && text.trim() !== "") ?? "")?.[0] ?? "";
  return {
    opening,
    text: lines.map((text) => (text.startsWith(indent) ? text.slice(indent.length) : text)).join("\n"),
  };
}

export function isArchiveName(name: string): boolean {
  return ARCHIVE.has(fold(name));
}

/** By its title, with or without its limit and its emoji or marks. `Doing[2]` is the second of two. */
export function columnIfAny({ columns }: Board, name: string): Column | undefined {
  const plain = (text: string) => fold(text.replace(/[^\p{L}\p{M}\p{N}]+/gu, " ")) || text;
  const named = (wanted: string) =>
    [fold, plain]
      .map((spell) => {
        const spelled = spell(wanted);
        return columns.filter(({ title, heading }) => spell(title) === spelled || spell(heading) === spelled);
      })
      .find((found) => found.length > 0) ?? [];
  const [, start, place] = /^(.*)\[(\d{1,4})\]$/s.exec(name) ?? [];
  const chosen = start === undefined ? undefined : named(start)[Number(place) - 1];
  const [first, second] = chosen ? [chosen] : named(name);
  if (!second) return first ?? (isArchiveName(name) ? columns.find(({ isArchive }) => isArchive) : undefined);
  throw new VaultError("ambiguous", `Several columns are called "${name}". Give "${name}[1]", "${name}[2]" and so on.`);
}

export function findColumn(board: Board, name: string): Column {
  const column = columnIfAny(board, name);
  if (column) return column;
  const titles = board.columns.slice(0, MOST_LISTED).map(({ title }) => JSON.stringify(title.slice(0, 100)));
  const advice = titles.length > 0 ? `Use one of: ${titles.join(", ")}.` : "It has none; add_column makes one.";
  throw new VaultError("not_found", `The board has no column "${name}". ${advice}`);
}
