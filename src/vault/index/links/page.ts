const MAX_LIST_CHARS = 36_000;

export interface Window {
  offset: number;
  limit: number;
}

export interface Page<Item> {
  items: Item[];
  total: number;
}

/** How many of the texts an item may list and still fit in a result, whatever JSON has to escape. At least one. */
export function roomFor(texts: string[]): number {
  const longest = texts.reduce((most, { length }) => Math.max(most, length), 1);
  return Math.max(1, Math.floor(MAX_LIST_CHARS / (6 * longest)));
}

/** Only what falls in the window is described. */
export function pageOf<Found, Item>(found: Found[], { offset, limit }: Window, describe: (one: Found) => Item) {
  return { items: found.slice(offset, offset + limit).map(describe), total: found.length } satisfies Page<Item>;
}
