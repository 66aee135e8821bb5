import type { Database } from "../../../base/database.js";
import { type Corpus, ID_SHIFT, type Postings } from "../../search/postings.js";
import { WHOLE_VAULT } from "../conditions.js";
import { factsOf } from "../facts.js";
import { writeInSlices } from "../slices.js";
import { textReader } from "../texts.js";
import { RecentWords } from "./recent-words.js";
import { Roster, type Selection } from "./roster.js";

/** Each merge also tidies this many other words, so that those of deleted notes go in time. */
const SWEPT_WORDS = 1000;
const LAST_LETTER = "\u{10ffff}";
const NONE: Postings = new Uint32Array(0);

type Columns = [ids: number[], changes: number[], lengths: number[], paths: (string | null)[]];

export type WordIndex = ReturnType<typeof wordIndex>;

/**
 * Which notes hold which words. Each word has one stored list, stamped with the change at which it was written.
 * For a note that changed later, the list's posting is void, and the recent words in memory have the true one.
 * So writing a note touches no list, and lists can be merged one at a time, by any process.
 */
export function wordIndex(db: Database) {
  const facts = factsOf(db);
  const readText = textReader(db);
  // Whole columns as JSON cross into JavaScript several times as fast as rows do.
  const selectChanged = db
    .prepare<[{ after: number }], string>(`
      SELECT json_array(json_group_array(id), json_group_array(change), json_group_array(length), json_group_array(path))
      FROM (SELECT id, change, length, path FROM notes WHERE change > @after
        UNION ALL SELECT id, change, 0, NULL FROM removed_notes WHERE change > @after)`)
    .pluck();
  const selectList = db.prepare<[string], [number, Buffer]>("SELECT change, postings FROM words WHERE word = ?").raw();
  const saveList = db.prepare(`
    INSERT INTO words (word, change, postings) VALUES (?, ?, ?)
    ON CONFLICT DO UPDATE SET change = excluded.change, postings = excluded.postings`);
  const deleteList = db.prepare("DELETE FROM words WHERE word = ?");
  const selectWords = db
    .prepare<[string, string, number, number], string | null>(
      "SELECT group_concat(word, ' ') FROM words WHERE word >= ? AND word < ? AND length(word) BETWEEN ? AND ?",
    )
    .pluck();
  const selectToSweep = db
    .prepare<[], string>(`
      SELECT word FROM words WHERE id >= (SELECT abs(random() % (max(id) + 1)) FROM words) LIMIT ${SWEPT_WORDS}`)
    .pluck();

  const roster = new Roster();
  const recent = new RecentWords();
  let merged = 0;
  let merging: Promise<void> | undefined;

  /** Takes in what any process has committed. Call it in a transaction that has changed no note. */
  function catchUp(): void {
    const [change, mergedNow] = [facts.get("change"), facts.get("merged")];
    let known = roster.change;
    if (mergedNow !== merged) {
      recent.clear();
      merged = mergedNow;
      roster.change = known = Math.min(known, merged);
    }
    if (change === known) return;
    const [ids, changes, lengths, paths]: Columns = JSON.parse(selectChanged.get({ after: known }) as string);
    ids.forEach((id, at) => {
      const [changedAt, path] = [changes[at] as number, paths[at] ?? undefined];
      roster.set(id, changedAt, path, lengths[at] as number);
      const note = path !== undefined && changedAt > merged && readText(path);
      if (note) recent.add(id, note);
    });
    roster.change = change;
  }

  /** The word's postings for the selected notes. */
  function postingsOf(word: string, { since }: Selection): Postings {
    const [writtenAt = 0, blob] = selectList.get(word) ?? [];
    const stored = blob ? stillValid(blob, since, writtenAt) : NONE;
    const added = recent.postingsOf(word, since, writtenAt);
    if (added.length === 0) return stored;
    const all = new Uint32Array(stored.length + added.length);
    all.set(stored);
    all.set(added, stored.length);
    return all;
  }

  function wordsStarting(prefix: string, shortest = 0, longest = 1000): string[] {
    const stored = selectWords.get(prefix, prefix + LAST_LETTER, shortest, longest)?.split(" ") ?? [];
    const fits = (word: string) => word.length >= shortest && word.length <= longest && word.startsWith(prefix);
    return stored.concat(recent.words.filter(fits));
  }

  function corpusOf(selection: Selection): Corpus {
    const { count, totalLength } = selection;
    const postings = (word: string) => postingsOf(word, selection);
    return { count, averageLength: totalLength / count || 1, lengths: roster.lengths, postings, wordsStarting };
  }

  async function merge(): Promise<void> {
    const upTo = roster.change;
    await writeInSlices(db, [...new Set([...recent.words, ...selectToSweep.all()])].sort(), (words) => {
      catchUp();
      const everything = roster.select(WHOLE_VAULT, []);
      for (const word of words) {
        const postings = postingsOf(word, everything);
        if (postings.length === 0) deleteList.run(word);
        else saveList.run(word, roster.change, postings);
      }
    });
    db.transaction(() => {
      facts.set("merged", Math.max(upTo, facts.get("merged")));
    }).immediate();
    catchUpNow();
  }

  const catchUpNow = db.transaction(catchUp);

  /** Moves the recent words into the stored lists if they have more than this many postings. */
  async function mergeIfOver(postings: number): Promise<void> {
    catchUpNow();
    if (recent.size <= postings) return;
    merging ??= merge().finally(() => {
      merging = undefined;
    });
    await merging;
  }

  return { roster, catchUp, corpusOf, mergeIfOver };
}

/** Drops the postings of notes that have changed since the list was written, or are absent. It works in place. */
function stillValid(list: Buffer, since: Uint32Array, writtenAt: number): Postings {
  const postings = new Uint32Array(list.buffer, list.byteOffset, list.length >>> 2);
  const idShift = ID_SHIFT;
  let kept = 0;
  for (let at = 0; at < postings.length; at++) {
    const posting = postings[at] as number;
    if ((since[posting >>> idShift] as number) <= writtenAt) postings[kept++] = posting;
  }
  return postings.subarray(0, kept);
}
