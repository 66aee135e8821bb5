export interface Window {
  offset: number;
  limit: number;
}

export interface Page<Item> {
  items: Item[];
  total: number;
}

/** Only what falls in the window is described. */
export function pageOf<Found, Item>(found: Found[], { offset, limit }: Window, describe: (one: Found) => Item) {
  return { items: found.slice(offset, offset + limit).map(describe), total: found.length } satisfies Page<Item>;
}
