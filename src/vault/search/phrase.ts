import { isSpelled, scanWords } from "./words.js";

const SPACE = 0x20;

/** Tells whether a text has these folded words in a row, whatever separates them. */
export function phraseFinder(words: string[]): (text: Buffer) => boolean {
  // Bit n says that the last n + 1 words are the phrase's first. A longer phrase is checked in parts.
  const part = words.slice(0, 30);
  const complete = 1 << (part.length - 1);
  const holdsRest = words.length > 30 ? phraseFinder(words.slice(25)) : () => true;
  // The phrase can start only where its first word stands in ASCII, or near a byte that is not ASCII.
  // A regular expression gets there several times as fast as a scan of every word.
  const chance = new RegExp(`${/^\w*/.exec(words[0] ?? "")?.[0]}|[\\x80-\\xff]`, "gi");

  return (text) => {
    const bytes = text.toString("latin1");
    let begun = 0;
    chance.lastIndex = 0;
    scanWords(text, (word) => {
      if (word.isCompound) return undefined;
      const awaited = (begun << 1) | 1;
      begun = 0;
      for (let n = 0; awaited >>> n && n < part.length; n++) {
        if (awaited & (1 << n) && isSpelled(word, part[n] as string)) begun |= 1 << n;
      }
      if (begun & complete) return text.length;
      if (begun !== 0 || word.end < chance.lastIndex) return undefined;
      chance.lastIndex = word.end;
      return chance.test(bytes) ? lastSpaceIn(text, word.end, chance.lastIndex) : text.length;
    });
    return (begun & complete) !== 0 && holdsRest(text);
  };
}

/** A scan that goes on from white space finds the same words as one that skipped nothing. */
function lastSpaceIn(text: Buffer, start: number, end: number): number | undefined {
  for (let at = end - 1; at >= start; at--) if ((text[at] as number) <= SPACE) return at;
  return undefined;
}
