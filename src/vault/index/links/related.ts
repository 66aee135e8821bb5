import { foldName, isNotePath } from "../../paths.js";
import { isUnspaced } from "../../search/letters.js";
import { ID_SHIFT } from "../../search/postings.js";
import { scoreNotes } from "../../search/score.js";
import { wordsOf } from "../../search/words.js";
import { byFilePath, isDocument, type VaultFile } from "./catalog.js";
import type { Subject } from "./subject.js";

const [MAX_WEIGHED_WORDS, MAX_KEYWORDS, MAX_SHOWN] = [300, 20, 5];
/** Two notes have little in common for both being on a list of this many. */
const MAX_SHARED_DEGREE = 100;
const MAX_FOLLOWED_LINKS = 200;
/** Of the likest note's score, what shared links can add, and below what a note is not worth naming. */
const [LINK_WEIGHT, LEAST_SHARE] = [0.5, 0.3];
const [MAX_RELATED, VOTERS] = [50, 15];

export interface Related {
  file: VaultFile;
  score: number;
  sharedWords: string[];
  sharedLinks: string[];
}

/** The notes most like the subject by its telling words and its neighbours, those linked to it included. */
export function relatedTo(subject: Subject): Related[] {
  const keywords = keywordsOf(subject);
  const terms = keywords.map(({ word, weight, postings }) => ({ weight, forms: [{ word, likeness: 1, postings }] }));
  const { ids, scores } = scoreNotes(terms, subject.corpus);
  const byWords = Array.from(ids).filter((id) => id !== subject.file?.id);
  const most = byWords.reduce((best, id) => Math.max(best, scores[id] as number), 0);
  const found = new Map<VaultFile, Related>();
  const entry = (file: VaultFile) =>
    found.get(file) ?? (found.set(file, { file, score: 0, sharedWords: [], sharedLinks: [] }).get(file) as Related);

  for (const [file, through] of sharedNeighbours(subject)) {
    const closeness = through.reduce((sum, { weight }) => sum + weight, 0);
    entry(file).score = (LINK_WEIGHT * closeness) / (closeness + 1);
    entry(file).sharedLinks = through.slice(0, MAX_SHOWN).map(({ path }) => path);
  }
  for (const id of byWords) {
    const [file, share] = [subject.graph.withId(id), (scores[id] as number) / most];
    if (file && (share >= LEAST_SHARE || found.has(file))) entry(file).score += share;
  }
  const related = [...found.values()]
    .filter(
      ({ file, score }) =>
        score >= LEAST_SHARE && file !== subject.file && isNotePath(file.path) && subject.isWanted(file),
    )
    .sort((a, b) => b.score - a.score || byFilePath(a.file, b.file))
    .slice(0, MAX_RELATED);
  const byId = new Map(related.map((one) => [one.file.id, one.sharedWords]));
  for (const { word, postings } of keywords) for (const posting of postings) byId.get(posting >>> ID_SHIFT)?.push(word);
  return related.map((one) => ({ ...one, sharedWords: one.sharedWords.slice(0, MAX_SHOWN) }));
}

/** The words that the subject uses much and the vault little, of those that some other note has. */
function keywordsOf({ uses, isFiller, isCommon, corpus, file }: Subject) {
  const isTelling = (word: string) =>
    word.length > (isUnspaced(word) ? 1 : 2) && !isFiller(word) && !/^[\d-]+$/.test(word);
  return [...uses]
    .filter(([word]) => isTelling(word))
    .sort((a, b) => b[1] - a[1] || b[0].length - a[0].length)
    .slice(0, MAX_WEIGHED_WORDS)
    .map(([word, count]) => {
      const postings = corpus.postings(word);
      const weight = 1 + Math.log(count);
      return { word, postings, weight, value: weight * Math.log((corpus.count + 1) / (postings.length + 0.5)) };
    })
    .filter(({ postings }) => postings.length > (file ? 1 : 0) && !isCommon(postings.length, 0.2))
    .sort((a, b) => b.value - a.value)
    .slice(0, MAX_KEYWORDS);
}

/** For each note two links away, the notes in between. One with few links weighs more (Adamic and Adar, 2003). */
function sharedNeighbours({ graph, file, outgoing }: Subject) {
  const shared = new Map<VaultFile, { path: string; weight: number }[]>();
  const near = [...new Set([...outgoing, ...(file ? graph.backlinks(file) : [])])].filter(isDocument);
  for (const between of near.slice(0, MAX_FOLLOWED_LINKS)) {
    const around = new Set([...graph.outgoing(between), ...graph.backlinks(between)]);
    if (around.size > MAX_SHARED_DEGREE) continue;
    const through = { path: between.path, weight: 1 / Math.log(around.size + 1) };
    for (const other of around) if (!shared.get(other)?.push(through)) shared.set(other, [through]);
  }
  return shared;
}

/** The vault's tags that the subject lacks: those that its likest notes favour, and those that it spells out. */
export function likelyTags(
  { note, uses, corpus, isFiller, isCommon, frequency }: Subject,
  related: Related[],
  vaultTags: { tag: string; notes: number }[],
  tagsOf: (file: VaultFile) => string[],
) {
  const voters = related.slice(0, VOTERS).map(({ file, score }) => ({ score, tags: new Set(tagsOf(file)) }));
  const allVotes = voters.reduce((sum, { score }) => sum + score, 0) || 1;
  const own = new Set(note.tags.map(foldName));
  return vaultTags
    .flatMap(({ tag, notes }) => {
      const folded = foldName(tag);
      const votes = voters.filter(({ tags }) => tags.has(folded));
      const share = votes.reduce((sum, { score }) => sum + score, 0) / allVotes;
      const words = wordsOf(folded.slice(folded.lastIndexOf("/") + 1));
      const isInText =
        !words.every(isFiller) &&
        words.every((word) => uses.has(word)) &&
        // A word that far more notes have than its tag says little.
        !isCommon(Math.min(...words.map(frequency)), (10 * notes) / corpus.count);
      const isFavoured = (votes.length > 1 || share >= 0.5) && share > notes / corpus.count;
      if (own.has(folded) || !(isInText || isFavoured)) return [];
      return [{ item: { tag, notes, onRelated: votes.length, isInText }, score: share + (isInText ? 0.1 + share : 0) }];
    })
    .sort((a, b) => b.score - a.score)
    .map(({ item }) => item);
}
