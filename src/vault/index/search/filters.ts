import type { Database } from "../../../base/database.js";
import { foldName, noteTitle } from "../../paths.js";
import { phraseFinder } from "../../search/phrase.js";
import { type Corpus, ID_SHIFT, IN_FOLDER, USE_MASK } from "../../search/postings.js";
import type { Filter } from "../../search/query.js";
import type { Question } from "../../search/question.js";
import { wordsOf } from "../../search/words.js";
import { allOf, atOrUnder, type Condition, condition, not } from "../conditions.js";
import type { BareText } from "../texts.js";

/** A phrase's first words are enough to narrow down the notes that have to be read. */
const MAX_LOOKED_UP = 12;

/** A filter that the index cannot settle: a note for which `mayHold` is true has to be read. */
export interface TextTest {
  negated: boolean;
  mayHold(id: number): boolean;
  /** Absent when `mayHold` is certain. */
  holds?(note: BareText): boolean;
}

export function defineFilterFunctions(db: Database): void {
  db.function("holds_words", (text: string, part: string) => {
    const words = wordsOf(part);
    return Number(words.length === 0 ? text.includes(part) : phraseFinder(words)(Buffer.from(text)));
  });
}

/** The filters on tags, paths and properties, as a condition on the notes table. */
export function metadataCondition(filters: Filter[]): Condition {
  const noteIn = (table: string, { sql, values }: Condition) =>
    condition(`notes.id IN (SELECT note_id FROM ${table} WHERE ${sql})`, ...values);
  const conditionOf = (filter: Filter): Condition => {
    const value = foldName(filter.value);
    if (filter.kind === "property") {
      return noteIn("properties", condition("key = ? AND holds_words(value, ?)", foldName(filter.key), value));
    }
    if (filter.kind === "tag") return noteIn("tags", atOrUnder("tag", value.replace(/^#/, "")));
    return condition("instr(folded_path, ?)", value);
  };
  return allOf(filters.map((filter) => (filter.negated ? not(conditionOf(filter)) : conditionOf(filter))));
}

export function phraseTest({ value, negated }: Filter, caseSensitive: boolean, corpus: Corpus): TextTest {
  const words = wordsOf(value);
  const sought = [...new Set(words)].slice(0, MAX_LOOKED_UP);
  const held = new Uint8Array(corpus.lengths.length);
  for (const word of sought) {
    for (const posting of corpus.postings(word)) {
      const id = posting >>> ID_SHIFT;
      if (posting & USE_MASK & ~IN_FOLDER) held[id] = (held[id] as number) + 1;
    }
  }
  const mayHold = (id: number) => held[id] === sought.length;
  // Symbols such as emoji are not words, so they are looked for as they stand.
  if (caseSensitive || words.length === 0) return { negated, mayHold, holds: (note) => holdsExactly(note, value) };
  if (words.length === 1) return { negated, mayHold };
  const isIn = phraseFinder(words);
  return { negated, mayHold, holds: (note) => textsOf(note).some(isIn) };
}

/** Passes a note that has any of these words in just this case. */
export function exactCaseTest(typed: string, { isFiller }: Question): TextTest {
  const all = typed.match(/[\p{L}\p{N}\p{M}]+/gu) ?? [];
  const telling = all.filter((word) => !isFiller(word.toLowerCase()));
  const words = telling.length > 0 ? telling : all;
  return { negated: false, mayHold: () => true, holds: (note) => words.some((word) => holdsExactly(note, word)) };
}

function holdsExactly(note: BareText, part: string): boolean {
  return textsOf(note).some((text) => text.includes(part));
}

function textsOf({ path, text }: BareText): Buffer[] {
  return [Buffer.from(noteTitle(path).normalize("NFC")), text];
}
