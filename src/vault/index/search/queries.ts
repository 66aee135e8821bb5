import type { Database } from "../../../base/database.js";
import type { Area } from "../../area.js";
import type { ConfigReader } from "../../config.js";
import { foldName } from "../../paths.js";
import { type CloseReader, closeReader, literalFinder } from "../../search/close-reading.js";
import { readIgnoreFilters } from "../../search/ignored.js";
import { parseQuery } from "../../search/query.js";
import { readQuestion } from "../../search/question.js";
import { boosted, byRank, type Ranked } from "../../search/ranking.js";
import { compileRegex, withRegexDeadline } from "../../search/regex.js";
import { scoreNotes } from "../../search/score.js";
import type { SearchedNote } from "../../search/searched-note.js";
import { type Excerpt, excerptAt } from "../../search/snippet.js";
import { findTerms } from "../../search/terms.js";
import { allOf, between, type Condition } from "../conditions.js";
import { statementsOf } from "../database.js";
import { throughReader } from "../read-through.js";
import { bareTextReader, textReader } from "../texts.js";
import { type Candidates, sift, type Unsettled } from "./candidates.js";
import { defineFilterFunctions, exactCaseTest, metadataCondition, phraseTest } from "./filters.js";
import type { WordIndex } from "./word-index.js";

/** How many of the best notes are read closely. It is the same for every page, so that pages fit together. */
const CLOSELY_READ = 16;
/** A note named just what was asked for is nearly always the one that is meant. */
const EXACT_TITLE = 2;

export interface SearchRequest {
  query: string;
  useRegex?: boolean;
  caseSensitive?: boolean;
  modifiedSince?: number;
  modifiedUntil?: number;
  offset: number;
  limit: number;
}

/** A higher score is better. Where there are no words to rank by, it is the time of the last change. */
export interface SearchHit extends Ranked, Excerpt {}

export interface SearchPage {
  hits: SearchHit[];
  total: number;
}

export function searcher(db: Database, words: WordIndex, readConfig: ConfigReader) {
  defineFilterFunctions(db);
  const { roster } = words;
  const readText = textReader(db);
  const readThrough = throughReader(db, readText);
  const skimThrough = throughReader(db, bareTextReader(db));

  const selectTitled = db.prepare<[string], number>("SELECT id FROM notes WHERE folded_title = ?").pluck();
  const prepared = statementsOf(db);

  /** The notes that meet a condition, scored by the time of their last change. */
  function notesWhere({ sql, values }: Condition): Candidates & { allowed: Uint8Array } {
    const columns = `SELECT json_array(json_group_array(id), json_group_array(floor(modified))) FROM notes WHERE ${sql}`;
    const [ids, times]: [number[], number[]] = JSON.parse(prepared<string>(columns).pluck().get(values) as string);
    const [scores, allowed] = [new Float64Array(roster.lengths.length), new Uint8Array(roster.lengths.length)];
    ids.forEach((id, at) => {
      scores[id] = times[at] as number;
      allowed[id] = 1;
    });
    return { ids: Int32Array.from(ids), scores, allowed, tests: [] };
  }

  /** All that the index alone can tell. One transaction, so that it sees one state of the vault. */
  const consultIndex = db.transaction((area: Area, request: SearchRequest, ignored: string[]) => {
    const { typed, filters } = parseQuery(request.query);
    const caseSensitive = request.caseSensitive ?? false;
    words.catchUp();
    const selection = roster.select(area, ignored);
    const corpus = words.corpusOf(selection);
    const phrases = filters.filter((filter) => filter.kind === "phrase");
    const required = phrases.filter((phrase) => !phrase.negated).map((phrase) => phrase.value);
    const question = readQuestion([...required, ...typed].join(" "));
    const terms = findTerms(question, corpus);
    const { ids, scores, shares } = scoreNotes(terms, corpus);
    const title = foldName(request.query.replaceAll('"', "").trim()).replace(/\.md$/, "");
    for (const id of selectTitled.all(title)) scores[id] = (scores[id] as number) * EXACT_TITLE;
    const tests = phrases.map((phrase) => phraseTest(phrase, caseSensitive, corpus));
    if (caseSensitive && required.length === 0 && typed.length > 0)
      tests.push(exactCaseTest(typed.join(" "), question));

    const metadata = filters.filter((filter) => filter.kind !== "phrase");
    const hasWords = question.pieces.length > 0;
    const isNarrowed = metadata.length > 0 || (request.modifiedSince ?? request.modifiedUntil) !== undefined;
    // Beside a required phrase, other words only sway the order, so a hit need have none of them.
    const needsAllNotes = !hasWords || required.length > 0;
    const filtered =
      isNarrowed || needsAllNotes
        ? notesWhere(allOf([metadataCondition(metadata), changedWithin(request)]))
        : undefined;
    const candidates = {
      ids: filtered && needsAllNotes ? filtered.ids : ids,
      scores: filtered && !hasWords ? filtered.scores : scores,
      allowed: filtered?.allowed,
      tests,
    };
    return {
      ...sift(candidates, selection, roster.paths, Math.max(CLOSELY_READ, request.offset + request.limit)),
      read: hasWords ? closeReader(question, terms, shares) : literalFinder(required),
    };
  });

  async function searchWords(area: Area, request: SearchRequest, ignored: string[]): Promise<SearchPage> {
    const { best, unsettled, read, ...found } = consultIndex(area, request, ignored);
    const byPath = new Map(unsettled.map((note) => [note.path, note]));
    for await (const batch of skimThrough(byPath.keys())) {
      for (const note of batch) {
        const { score, tests } = byPath.get(note.path) as Unsettled;
        if (!tests.every((test) => test.holds?.(note) !== test.negated)) continue;
        best.offer(note.path, score);
        found.total++;
      }
    }
    return { hits: pageOf(best.best(), read, request), total: found.total };
  }

  /** Reads the first few notes closely to settle their order, and those on the page for their snippets. */
  const pageOf = db.transaction((best: Ranked[], read: CloseReader, { offset, limit }: SearchRequest): SearchHit[] => {
    const study = (path: string) => {
      const note = readText(path);
      return note && { note, ...read(note) };
    };
    const ranked = best.map(({ path, score }, place) => {
      const studied = place < CLOSELY_READ ? study(path) : undefined;
      return { path, score: boosted(score, studied?.boost ?? 1), studied };
    });
    const page = ranked.sort(byRank).slice(offset, offset + limit);
    return page.map(({ path, score, studied = study(path) }) => ({
      path,
      score,
      ...(studied ? excerptAt(studied.note, studied.offset) : { snippet: "" }),
    }));
  });

  const newestFirst = db.transaction((area: Area, request: SearchRequest, ignored: string[]): Ranked[] => {
    words.catchUp();
    const notes = notesWhere(changedWithin(request));
    return sift(notes, roster.select(area, ignored), roster.paths, notes.ids.length).best.best();
  });

  async function searchRegex(area: Area, request: SearchRequest, ignored: string[]): Promise<SearchPage> {
    const regex = compileRegex(request.query, request.caseSensitive ?? false);
    const scores = new Map(newestFirst(area, request, ignored).map(({ path, score }) => [path, score]));
    const page: SearchPage = { hits: [], total: 0 };
    for await (const batch of readThrough(scores.keys())) {
      const texts = batch.map(({ text }) => text.toString());
      const offsets = withRegexDeadline(() => texts.map((text) => text.search(regex)));
      for (const [at, offset] of offsets.entries()) {
        if (offset === -1 || page.total++ < request.offset || page.hits.length === request.limit) continue;
        const note = batch[at] as SearchedNote;
        const excerpt = excerptAt(note, Buffer.byteLength((texts[at] as string).slice(0, offset)));
        page.hits.push({ path: note.path, score: scores.get(note.path) as number, ...excerpt });
      }
    }
    return page;
  }

  return async (area: Area, request: SearchRequest): Promise<SearchPage> =>
    (request.useRegex ? searchRegex : searchWords)(area, request, await readIgnoreFilters(readConfig));
}

function changedWithin({ modifiedSince, modifiedUntil }: SearchRequest): Condition {
  return between("modified", modifiedSince, modifiedUntil);
}
