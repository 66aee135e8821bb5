import { isSpelled, spell, type Word } from "./words.js";

/** Varies by process, so that no note can be written to make its words collide. */
const SEED = (Math.random() * 2 ** 32) | 0;

/** Numbers words from 0. Unlike a Map, it looks up a scanned word without making a string of it. */
export class WordTable {
  readonly spellings: string[] = [];
  /** Open addressing. A slot holds a word's number plus one. */
  private slots = new Int32Array(256);

  /** The word's number, or -1. */
  find(word: Word): number {
    const mask = this.slots.length - 1;
    let hash = SEED;
    for (let at = word.from; at < word.to; at++) hash = mix(hash, word.letters[at] as number);
    for (let slot = hash & mask; ; slot = (slot + 1) & mask) {
      const number = (this.slots[slot] as number) - 1;
      if (number < 0 || isSpelled(word, this.spellings[number] as string)) return number;
    }
  }

  findSpelled(spelling: string): number {
    return (this.slots[this.slotOf(spelling)] as number) - 1;
  }

  intern(word: Word): number {
    const known = this.find(word);
    return known < 0 ? this.add(spell(word)) : known;
  }

  /** Takes a word that the table lacks. */
  add(spelling: string): number {
    const count = this.spellings.push(spelling);
    if (4 * count > this.slots.length) {
      this.slots = new Int32Array(2 * this.slots.length);
      for (const [number, known] of this.spellings.entries()) this.slots[this.slotOf(known)] = number + 1;
    } else {
      this.slots[this.slotOf(spelling)] = count;
    }
    return count - 1;
  }

  private slotOf(spelling: string): number {
    const mask = this.slots.length - 1;
    let hash = SEED;
    for (let at = 0; at < spelling.length; at++) hash = mix(hash, spelling.charCodeAt(at));
    let slot = hash & mask;
    while (this.slots[slot] && this.spellings[(this.slots[slot] as number) - 1] !== spelling) slot = (slot + 1) & mask;
    return slot;
  }
}

function mix(hash: number, code: number): number {
  const product = Math.imul(hash ^ code, 0x9e3779b1);
  return product ^ (product >>> 15);
}
