import type { Heading } from "../note/parse.js";
import { noteTitle } from "../paths.js";
import type { Question } from "./question.js";
import type { SearchedNote } from "./searched-note.js";
import type { Term } from "./terms.js";
import { WordTable } from "./word-table.js";
import { scanWords, spell } from "./words.js";

/** A passage is about as long as a snippet. */
const PASSAGE_BYTES = 220;
/** Terms this close together are read as a phrase. */
const PHRASE_GAP_BYTES = 10;
const MAX_MENTIONS = 2000;
/** A note is read past this only until a first mention turns up. */
const MAX_READ_BYTES = 100_000;

const BONUS = { name: 0.8, heading: 0.3, passage: 1, phrase: 0.7 };

interface Mention {
  term: number;
  /** The term's share of the question, less if another form stands for it. */
  value: number;
  start: number;
  end: number;
}

export type CloseReader = (note: SearchedNote) => {
  /** What to multiply the note's score by: 1 or more. */
  boost: number;
  /** Where the passage that answers best starts. */
  offset: number;
};

/** For a query with no words, but perhaps a symbol to show. */
export function literalFinder([literal = ""]: string[]): CloseReader {
  return ({ text, bodyStart }) => ({ boost: 1, offset: Math.max(bodyStart, text.indexOf(literal, bodyStart)) });
}

/** Reads a note for what the word index cannot tell: how well a name, a heading or one passage fits the question. */
export function closeReader(question: Question, terms: Term[], shares: number[]): CloseReader {
  const table = new WordTable();
  const meanings: { term: number; value: number }[][] = [];
  for (const [term, { forms }] of terms.entries()) {
    for (const { word, likeness } of forms) {
      const known = table.findSpelled(word);
      const meaning = { term, value: likeness * (shares[term] as number) };
      if (known < 0) meanings[table.add(word)] = [meaning];
      else meanings[known]?.push(meaning);
    }
  }
  const values = new Float64Array(terms.length);

  function mentionsIn(text: Uint8Array): Mention[] {
    const mentions: Mention[] = [];
    scanWords(text, (word) => {
      const { start, end } = word;
      if (mentions.length > (start < MAX_READ_BYTES ? MAX_MENTIONS : 0)) return text.length;
      // The words of a web address are not prose.
      if (end + 2 < text.length && text[end] === 0x3a && text[end + 1] === 0x2f) return endOfAddress(text, end);
      const number = table.find(word);
      if (number < 0) return undefined;
      for (const { term, value } of meanings[number] ?? []) mentions.push({ term, value, start, end });
      return undefined;
    });
    return mentions;
  }

  /** The share of the question that these mentions answer between them. */
  function coverage(mentions: Mention[], from = 0, to = mentions.length): number {
    let sum = 0;
    for (let at = from; at < to; at++) {
      const { term, value } = mentions[at] as Mention;
      sum += Math.max(0, value - (values[term] as number));
      values[term] = Math.max(value, values[term] as number);
    }
    values.fill(0);
    return sum;
  }

  /** High when a name holds much of the question and little else. */
  function fit(name: string): number {
    const text = Buffer.from(name);
    const mentions = mentionsIn(text);
    if (mentions.length === 0) return 0;
    const isAsked = new Uint8Array(text.length);
    for (const { start, end } of mentions) isAsked.fill(1, start, end);
    let [asked, all] = [0, 0];
    scanWords(text, (word) => {
      if (word.isCompound || (!isAsked[word.start] && question.isFiller(spell(word)))) return;
      all += word.end - word.start;
      if (isAsked[word.start]) asked += word.end - word.start;
    });
    return (Math.sqrt(coverage(mentions)) * asked) / all;
  }

  /** The best fit of a heading. Only those with a mention near their start are worth a look. */
  function headingFit(headings: Heading[], mentions: Mention[]): number {
    let [best, next] = [0, 0];
    for (const { start, text } of headings) {
      while (next < mentions.length && (mentions[next] as Mention).start < start) next++;
      if (next === mentions.length) break;
      const isInHeading = (mentions[next] as Mention).start < start + 8 + Buffer.byteLength(text);
      if (isInHeading) best = Math.max(best, fit(text.normalize("NFC")));
    }
    return best;
  }

  /** The share of the question whose terms somewhere stand beside their neighbours in it. */
  function phrasing(mentions: Mention[]): number {
    const paired: Mention[] = [];
    for (let at = 1; at < mentions.length; at++) {
      const [before, mention] = [mentions[at - 1] as Mention, mentions[at] as Mention];
      const isNear = mention.start > before.start && mention.start - before.end <= PHRASE_GAP_BYTES;
      if (isNear && Math.abs(mention.term - before.term) === 1) paired.push(before, mention);
    }
    return coverage(paired);
  }

  function bestPassage(mentions: Mention[], bodyStart: number) {
    let best = { offset: bodyStart, share: 0, rank: 0 };
    for (let first = 0, last = 0; first < mentions.length; first++) {
      const { start } = mentions[first] as Mention;
      while (last < mentions.length && (mentions[last] as Mention).start < start + PASSAGE_BYTES) last++;
      const share = coverage(mentions, first, last);
      // Prose makes a better snippet than properties do.
      const rank = start < bodyStart ? share / 2 : share;
      if (rank > best.rank + 1e-9) best = { offset: start, share: Math.max(share, best.share), rank };
      else best.share = Math.max(share, best.share);
    }
    return best;
  }

  return ({ path, text, aliases, headings, bodyStart }) => {
    const title = noteTitle(path).normalize("NFC");
    const mentions = mentionsIn(text);
    const inTitle = mentionsIn(Buffer.from(title));
    const passage = bestPassage(mentions, bodyStart);
    const name = Math.max(fit(title), ...aliases.map(fit));
    const heading = headingFit(headings, mentions);
    const phrase = Math.max(phrasing(mentions), phrasing(inTitle));
    const bonus =
      BONUS.name * name +
      BONUS.heading * heading +
      BONUS.passage * Math.max(passage.share, coverage(inTitle)) +
      BONUS.phrase * phrase;
    return { boost: 1 + bonus, offset: passage.offset };
  };
}

/** At white space, a closing parenthesis or a quotation mark. */
function endOfAddress(text: Uint8Array, from: number): number {
  let at = from;
  while (at < text.length && (text[at] as number) > 0x22 && text[at] !== 0x29) at++;
  return at;
}
