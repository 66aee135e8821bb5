import { setImmediate as letQueriesIn } from "node:timers/promises";
import type { Database } from "../../base/database.js";
import type { Area } from "../area.js";
import { withLineEnding, withoutBom } from "../note/lines.js";
import { foldName, noteTitle } from "../paths.js";
import { type Filter, parseQuery } from "../search/query.js";
import { compileRegex, tooSlow, withRegexDeadline } from "../search/regex.js";
import { bestSnippet, snippetAt, termPattern } from "../search/snippet.js";
import { indexedForm, wordsOf } from "../search/words.js";
import { allOf, anyOf, atOrUnder, between, type Condition, condition, inArea, not } from "./conditions.js";

const REGEX_BUDGET_MS = 10_000;
const REGEX_BATCH_CHARS = 1_000_000;
/** bm25 weights for a note's title and aliases, its headings and tags, and its text. */
const RELEVANCE = "-bm25(terms, 8, 3, 1)";
const TEXT = "(SELECT text FROM texts WHERE note_id = notes.id)";

export interface SearchRequest {
  query: string;
  useRegex?: boolean;
  caseSensitive?: boolean;
  modifiedSince?: number;
  modifiedUntil?: number;
  offset: number;
  limit: number;
}

export interface SearchHit {
  path: string;
  snippet: string;
  /** Higher is better. Where there are no words to rank by, it is the time of the last change. */
  score: number;
}

export interface SearchPage {
  hits: SearchHit[];
  total: number;
}

export function searcher(db: Database) {
  const spaced = (text: string) => ` ${wordsOf(indexedForm(text)).join(" ")} `;
  const holdsWords = (text: string, part: string) =>
    wordsOf(part).length === 0 ? text.includes(part) : spaced(text).includes(spaced(part));
  db.function("holds_words", (text: string, part: string) => Number(holdsWords(text, part)));
  db.function("holds_exactly", (path: string, text: string, part: string) =>
    Number(`${noteTitle(path)}\n${text}`.normalize("NFC").includes(part)),
  );
  const selectText = db.prepare<[number], string>("SELECT text FROM texts WHERE note_id = ?").pluck();
  const textOf = (id: number) => selectText.get(id) ?? "";

  /** One transaction, so that another process cannot change a note between its ranking and its snippet. */
  const searchWords = db.transaction((request: SearchRequest, scope: Condition): SearchPage => {
    const { terms, filters } = parseQuery(request.query);
    const phrases = filters.filter(isRequiredPhrase).map((filter) => filter.value);
    const indexed = phrases.filter((phrase) => wordsOf(phrase).length > 0);
    const match = matchExpression(terms, indexed);
    const where = allOf([
      scope,
      ...(match ? [condition("terms MATCH ?", match)] : []),
      ...(request.caseSensitive && indexed.length === 0 && terms.length > 0 ? [anyOf(terms.map(holdsExactly))] : []),
      ...filters.map((filter) => filterCondition(filter, request.caseSensitive)),
    ]);
    // A note named just what was asked for is nearly always the one that is meant.
    const ranking = match
      ? condition(
          `${RELEVANCE} * iif(folded_title = ?, 2, 1) AS score FROM terms CROSS JOIN notes ON notes.id = terms.rowid`,
          foldName(request.query.replaceAll('"', "").trim()),
        )
      : condition("modified AS score FROM notes");
    const ranked = db
      .prepare<unknown[], { id: number; path: string; score: number; total: number }>(`
        WITH found AS MATERIALIZED (SELECT notes.id, path, ${ranking.sql} WHERE ${where.sql})
        SELECT *, (SELECT count(*) FROM found) AS total FROM found ORDER BY score DESC, path LIMIT ?`)
      .all(ranking.values, where.values, request.offset + request.limit);
    const pattern = termPattern([...phrases, ...terms]);
    return {
      total: ranked[0]?.total ?? 0,
      hits: ranked
        .slice(request.offset)
        .map(({ id, path, score }) => ({ path, score, snippet: bestSnippet(textOf(id), pattern) })),
    };
  });

  async function searchRegex(request: SearchRequest, scope: Condition): Promise<SearchPage> {
    const regex = compileRegex(request.query, request.caseSensitive ?? false);
    const remaining = db
      .prepare<unknown[], { path: string; score: number }>(
        `SELECT path, modified AS score FROM notes WHERE ${scope.sql} ORDER BY modified, path DESC`,
      )
      .all(scope.values);
    const textAt = db.prepare<[string], string>(`SELECT ${TEXT} FROM notes WHERE path = ?`).pluck();
    const page: SearchPage = { hits: [], total: 0 };
    for (const deadline = performance.now() + REGEX_BUDGET_MS; remaining.length > 0; await letQueriesIn()) {
      if (performance.now() > deadline) throw tooSlow();
      const batch: { path: string; score: number; text: string }[] = [];
      for (
        let chars = 0, note = remaining.pop();
        note;
        note = chars < REGEX_BATCH_CHARS ? remaining.pop() : undefined
      ) {
        const text = regexForm(textAt.get(note.path) ?? "");
        batch.push({ ...note, text });
        chars += text.length;
      }
      const offsets = withRegexDeadline(() => batch.map(({ text }) => text.search(regex)));
      for (const [at, { text, ...note }] of batch.entries()) {
        const offset = offsets[at] ?? -1;
        if (offset === -1 || page.total++ < request.offset || page.hits.length === request.limit) continue;
        page.hits.push({ ...note, snippet: snippetAt(text, offset) });
      }
    }
    return page;
  }

  return async (area: Area, request: SearchRequest): Promise<SearchPage> => {
    const scope = allOf([inArea(area), between("modified", request.modifiedSince, request.modifiedUntil)]);
    return request.useRegex ? searchRegex(request, scope) : searchWords(request, scope);
  };
}

/** A pattern written for plain text also fits a note saved with a BOM, CRLF or decomposed accents. */
function regexForm(text: string): string {
  return withLineEnding(withoutBom(text), "\n").normalize("NFC");
}

function isRequiredPhrase(filter: Filter): boolean {
  return filter.kind === "phrase" && !filter.negated;
}

/** An FTS5 string, in which nothing is an operator. */
function quote(text: string): string {
  return `"${wordsOf(indexedForm(text)).join(" ")}"`;
}

function matchExpression(terms: string[], phrases: string[]): string {
  const required = phrases.map(quote);
  if (terms.length === 0) return required.join(" AND ");
  return [...required, `(${[...required.slice(0, 1), ...terms.map(quote)].join(" OR ")})`].join(" AND ");
}

function holdsExactly(text: string): Condition {
  return condition(`holds_exactly(path, ${TEXT}, ?)`, text);
}

function filterCondition(filter: Filter, caseSensitive = false): Condition {
  const passes = positiveCondition(filter, caseSensitive);
  return filter.negated ? not(passes) : passes;
}

function positiveCondition(filter: Filter, caseSensitive: boolean): Condition {
  const value = foldName(filter.value);
  const noteIn = (table: string, { sql, values }: Condition) =>
    condition(`notes.id IN (SELECT note_id FROM ${table} WHERE ${sql})`, ...values);
  switch (filter.kind) {
    case "tag":
      return noteIn("tags", atOrUnder("tag", value.replace(/^#/, "")));
    case "path":
      return condition("instr(folded_path, ?)", value);
    case "property":
      return noteIn("properties", condition("key = ? AND holds_words(value, ?)", foldName(filter.key), value));
    case "phrase":
      if (caseSensitive || wordsOf(value).length === 0) return holdsExactly(filter.value);
      // A required phrase is already part of the match expression.
      if (!filter.negated) return condition("1");
      return condition("notes.id IN (SELECT rowid FROM terms WHERE terms MATCH ?)", quote(filter.value));
  }
}
