interface Held {
  /** Who caused it: a network, or a grant. */
  source: string;
  /** It is about a client that the owner has approved before. */
  isFamiliar: boolean;
}

/**
 * Keeps at most `capacity` entries. The source with the most loses its oldest, so a flood displaces only itself. Among
 * sources with as many, an unfamiliar client goes first.
 */
export function createFairList<Entry extends Held>(capacity: number) {
  const entries = new Map<string, Entry>();

  function put(key: string, entry: Entry): void {
    entries.delete(key);
    entries.set(key, entry);
    if (entries.size <= capacity) return;
    const shares = new Map<string, number>();
    for (const { source } of entries.values()) shares.set(source, (shares.get(source) ?? 0) + 1);
    const weight = ({ source, isFamiliar }: Held) => 2 * (shares.get(source) ?? 0) - Number(isFamiliar);
    const [heaviest] = [...entries].reduce((most, each) => (weight(each[1]) > weight(most[1]) ? each : most));
    entries.delete(heaviest);
  }

  return {
    put,
    get: (key: string) => entries.get(key),
    delete: (key: string) => entries.delete(key),
    values: () => [...entries.values()],
  };
}
