import { VaultError } from "../../vault/errors.js";
import { continuation, type Window } from "../document.js";
import { CONTENT_BUDGET, fittingEnd } from "../paging.js";

/** One item of a view, and the list in `data` that it belongs to. */
export interface Entry {
  list: string;
  item: Record<string, unknown>;
  /** The id that reads it whole, should it be too long for a page. */
  fullId(): string;
  isCut?: boolean;
}

export interface Listing {
  /** What the view holds, in a sentence or two. */
  summary: string;
  /** Each is in every page, even if empty. */
  lists: string[];
  entries: Entry[];
  /** For a view whose entries start at the offset already, and may end before the last. */
  total?: number;
  /** Further small keys for `data`. */
  more?: object;
}

/** However small `maxChars` is, an item keeps its names and numbers. */
const LEAST_ITEM_CHARS = 1000;
const SHORT_VALUE_CHARS = 100;

/** A page of a view. It goes on as a note's text does, by `offset` or `nextId`, but the offset counts items. */
export function pageOf(id: string, { summary, lists, entries, total, more }: Listing, { offset, maxChars }: Window) {
  const length = total ?? entries.length;
  if (offset > length)
    throw new VaultError("invalid_input", `offset ${offset} is past the end, which is at ${length}.`);
  const budget = Math.min(maxChars, CONTENT_BUDGET);
  const page = new Map(lists.map((list): [string, object[]] => [list, []]));
  let [size, end] = [0, offset];
  for (const entry of total === undefined ? entries.slice(offset) : entries) {
    const item = fitted(entry, Math.max(budget, LEAST_ITEM_CHARS));
    size += JSON.stringify(item).length + 1;
    if (size > budget && end > offset) break;
    page.get(entry.list)?.push(item);
    end++;
  }
  return {
    text: summary,
    data: { ...continuation(id, end, length), total: length, ...more, ...Object.fromEntries(page) },
  };
}

/** Short values come first, and the long ones share what room is left, as text. */
function fitted({ item, fullId, isCut }: Entry, budget: number): object {
  const sizeOf = (value: unknown) => JSON.stringify(value ?? null).length;
  if (sizeOf(item) <= budget) return isCut ? { ...item, truncated: true, fullId: fullId() } : item;
  const isLong = ([, value]: [string, unknown]) => Number(sizeOf(value) > SHORT_VALUE_CHARS);
  const kept: [string, unknown][] = [];
  let room = budget;
  for (const [key, value] of Object.entries(item).sort((a, b) => isLong(a) - isLong(b))) {
    room -= sizeOf(key) + 2;
    if (room < SHORT_VALUE_CHARS) break;
    const text = typeof value === "string" ? value : JSON.stringify(value);
    const shown = sizeOf(value) <= room ? value : text.slice(0, fittingEnd(text, 0, room));
    kept.push([key, shown]);
    room -= sizeOf(shown);
  }
  return { ...Object.fromEntries(kept), truncated: true, fullId: fullId() };
}

export function counted(count: number, noun: string, plural = `${noun}s`): string {
  return `${count} ${count === 1 ? noun : plural}`;
}
