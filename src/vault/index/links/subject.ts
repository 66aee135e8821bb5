import { readableText } from "../../links/mentions.js";
import { findLinks } from "../../note/links.js";
import { parseNote } from "../../note/parse.js";
import { noteTitle } from "../../paths.js";
import { languagesOf } from "../../search/languages.js";
import type { Corpus } from "../../search/postings.js";
import { scanWords, searchedForm, spell } from "../../search/words.js";
import type { VaultFile } from "./catalog.js";
import type { ListParts } from "./lists.js";

/** Of a longer note, only the start is read for suggestions. */
const MAX_STUDIED_CHARS = 200_000;
const FEW_NOTES = 20;
const USES_FOR_TITLE = 3;

export interface SubjectParts extends ListParts {
  corpus: Corpus;
  /** Whether the note may be suggested. */
  isWanted(file: VaultFile): boolean;
}

export type Subject = ReturnType<typeof subjectOf>;

/** The note, or the given text, that suggestions are made for. */
export function subjectOf(parts: SubjectParts, file: VaultFile | undefined, given = "") {
  const { graph, corpus } = parts;
  const path = file?.path ?? "";
  const textOf = (other: string) => parts.textOf(other).slice(0, MAX_STUDIED_CHARS);
  const note = parseNote(file ? textOf(path) : searchedForm(given));

  /** How often each word stands in the title and the prose. */
  const uses = new Map<string, number>();
  const count = (text: string, weight: number) =>
    scanWords(Buffer.from(text), (word) => {
      const spelling = spell(word);
      return void uses.set(spelling, (uses.get(spelling) ?? 0) + weight);
    });
  count(searchedForm(noteTitle(path)), USES_FOR_TITLE);
  count(readableText(note, []), 1);
  const fillers = languagesOf([...uses.keys()]).languages[0]?.fillers;

  const leads = () => findLinks(note).flatMap((link) => graph.at(graph.follow(link.path, path) ?? "") ?? []);
  return {
    ...parts,
    textOf,
    file,
    path,
    note,
    uses,
    outgoing: file ? graph.outgoing(file) : [...new Set(leads())],
    isFiller: (word: string) => fillers?.has(word) ?? false,
    /** How many notes have the word. */
    frequency: (word: string) => corpus.postings(word).length,
    /** Whether a word that so many notes have is in more than this share of them. A handful never is. */
    isCommon: (frequency: number, share: number) => frequency > Math.max(FEW_NOTES, share * corpus.count),
  };
}
