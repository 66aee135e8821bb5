import { sha256 } from "../../src/base/secrets.js";

export const SEED = process.env.SEED || "1";

export type Random = ReturnType<typeof seededRandom>;

/** The seed fixes the choices and the delays. Where a delay falls in the server's work still varies between runs. */
export function seededRandom() {
  let drawn = 0;
  const fraction = () => sha256(`${SEED} ${drawn++}`).readUInt32BE() / 2 ** 32;
  const shuffled = <Item>(items: Item[]): Item[] =>
    items
      .map((item) => ({ item, rank: fraction() }))
      .sort((a, b) => a.rank - b.rank)
      .map(({ item }) => item);
  return { fraction, shuffled };
}

export const times = <Item>(length: number, make: (n: number) => Item): Item[] =>
  Array.from({ length }, (_, n) => make(n));
