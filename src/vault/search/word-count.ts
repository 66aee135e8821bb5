const SPACE = 0x20;
const NO_BREAK_SPACE = [0xc2, 0xa0];
/** The first bytes, in UTF-8, of kana and Chinese characters. */
const [FIRST_UNSPACED, LAST_UNSPACED] = [0xe3, 0xe9];

/** Runs between white space, from byte `start` on. In Chinese and Japanese, each character. */
export function countWords(text: Uint8Array, start: number): number {
  let count = 0;
  let previous = SPACE;
  for (let at = start; at < text.length; at++) {
    let byte = text[at] as number;
    if (byte === NO_BREAK_SPACE[0] && text[at + 1] === NO_BREAK_SPACE[1]) {
      byte = SPACE;
      at++;
    }
    if (byte > SPACE && (previous <= SPACE || (byte >= FIRST_UNSPACED && byte <= LAST_UNSPACED))) count++;
    previous = byte;
  }
  return count;
}
