import { correctionsOf, relativesOf } from "./forms.js";
import { isUnspaced } from "./letters.js";
import type { Corpus, Postings } from "./postings.js";
import type { Question } from "./question.js";

const MAX_FORMS = 12;
const MIN_CORRECTED = 4;
const MIN_PART = 4;
const ONE_SLIP = 0.85;
const TWO_SLIPS = 0.6;
const RARE = 2;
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

  /** The likeliest word that was meant, if many more notes have it than have the word as typed. */
  function correct(word: string, notesAsTyped: number): Form[] {
    const [best] = correctionsOf(word, corpus, notesAsTyped === 0 ? 1 : 2)
      .filter(([, slips]) => notesAsTyped === 0 || slips === 1)
      .map(([other, slips]) => formOf(other, slips === 1 ? ONE_SLIP : TWO_SLIPS))
      .filter(({ postings }) => postings.length > 5 * notesAsTyped)
      .sort((a, b) => b.likeness - a.likeness || b.postings.length - a.postings.length || (a.word < b.word ? -1 : 1));
    if (!best || isFiller(best.word)) return [];
    return formsOf(best.word, best.likeness * (notesAsTyped === 0 ? 1 : 0.6));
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
    const notes = forms.reduce((sum, form) => sum + (form.likeness > 0.6 ? form.postings.length : 0), 0);
    if (notes <= RARE && word.length >= MIN_CORRECTED) forms.push(...correct(word, notes));
    const joined = [`${pieces[at - 1]?.word ?? ""}${word}`, `${word}${pieces[at + 1]?.word ?? ""}`];
    forms.push(...joined.flatMap((other) => (other === word ? [] : [formOf(other, RESPACED)].filter(exists))));
    const parts = notes === 0 && !forms.some(({ likeness }) => likeness > 0.6) ? split(word) : [];
    return [distinct(forms), ...parts].filter((some) => some.length > 0).map((some) => ({ weight, forms: some }));
  });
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
