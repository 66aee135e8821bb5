import { correctionsOf, relativesOf } from "./forms.js";
import { isUnspaced } from "./letters.js";
import type { Corpus, Postings } from "./postings.js";
import type { Question } from "./question.js";

const MAX_FORMS = 20;
const MIN_CORRECTED = 4;
const MIN_PART = 4;
const ONE_SLIP = 0.85;
const TWO_SLIPS = 0.6;
/** A word that so few notes have may be a typo there too, if its neighbour is many times commoner. */
const RARE = 2;
const COMMONER = 5;
const DOUBTFUL_SLIP = 0.55;
const RESPACED = 0.8;

/** A word of the vault that stands for a term, fully or in part. */
export interface Form {
  word: string;
  likeness: number;
  postings: Postings;
}

/** One thing that the question asks for. */
export interface Term {
  weight: number;
  forms: Form[];
}

/** Finds the words of the vault that each word of the question may mean. Terms that no note has are left out. */
export function findTerms(question: Question, corpus: Corpus): Term[] {
  const { pieces, languages, isFiller } = question;
  const formOf = (word: string, likeness: number): Form => ({ word, likeness, postings: corpus.postings(word) });

  function formsOf(word: string, likeness = 1): Form[] {
    const forms = [formOf(word, likeness)].filter(exists);
    if (!isInflected(word)) return forms;
    for (const [other, weight] of relativesOf(word, languages, corpus)) {
      if (forms.length === MAX_FORMS) break;
      if (!isFiller(other)) forms.push(...[formOf(other, likeness * weight)].filter(exists));
    }
    return forms;
  }

  /** The likeliest word that was meant. If some notes have the word as typed, many more must have the other. */
  function correct(word: string, notesAsTyped: number): Form[] {
    const isUnknown = notesAsTyped === 0;
    const [best] = correctionsOf(word, corpus, isUnknown ? 1 : 2)
      .filter(([, slips]) => isUnknown || slips === 1)
      .map(([other, slips]) => formOf(other, slips === 1 ? ONE_SLIP : TWO_SLIPS))
      .filter((form) => form.postings.length > COMMONER * notesAsTyped)
      .sort((a, b) => b.likeness - a.likeness || b.postings.length - a.postings.length || (a.word < b.word ? -1 : 1));
    if (!best || isFiller(best.word)) return [];
    return formsOf(best.word, isUnknown ? best.likeness : DOUBTFUL_SLIP);
  }

  /** An unknown word as two known ones, as in German compounds or "frontmatter". */
  function split(word: string): Form[][] {
    for (let cut = word.length - MIN_PART; cut >= MIN_PART; cut--) {
      const parts = [word.slice(0, cut), word.slice(cut)];
      // An s or n often joins the two.
      const heads = [parts[0], parts[0]?.replace(/[sn]$/, "")] as string[];
      const head = heads.find((part) => corpus.postings(part).length > 0);
      if (head && corpus.postings(parts[1] as string).length > 0) {
        return [formsOf(head, RESPACED), formsOf(parts[1] as string, RESPACED)];
      }
    }
    return [];
  }

  return pieces.flatMap(({ word, weight }, at) => {
    const forms = formsOf(word);
    if (!isInflected(word)) return forms.length > 0 ? [{ weight, forms }] : [];
    const holding = forms.filter(isNear).reduce((sum, form) => sum + form.postings.length, 0);
    if (holding <= RARE && word.length >= MIN_CORRECTED) forms.push(...correct(word, holding));
    const joined = [`${pieces[at - 1]?.word ?? ""}${word}`, `${word}${pieces[at + 1]?.word ?? ""}`];
    forms.push(...joined.flatMap((other) => (other === word ? [] : [formOf(other, RESPACED)].filter(exists))));
    const parts = forms.some(isNear) ? [] : split(word);
    return [distinct(forms), ...parts].filter((some) => some.length > 0).map((some) => ({ weight, forms: some }));
  });
}

/** The word itself, another form of it or its plain correction, rather than a guess. */
export function isNear(form: Form): boolean {
  return form.likeness > TWO_SLIPS;
}

function exists(form: Form): boolean {
  return form.postings.length > 0;
}

/** Numbers and ids mean only themselves. */
function isInflected(word: string): boolean {
  return !isUnspaced(word) && !/\d/.test(word);
}

function distinct(forms: Form[]): Form[] {
  const nearestFirst = forms.toSorted((a, b) => b.likeness - a.likeness);
  return nearestFirst.filter((form, at) => nearestFirst.findIndex(({ word }) => word === form.word) === at);
}
