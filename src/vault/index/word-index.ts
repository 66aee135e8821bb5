import type { Database } from "../../base/database.js";
import { type Corpus, ID_SHIFT, type Postings } from "../search/postings.js";
import { WHOLE_VAULT } from "./conditions.js";
import { factsOf } from "./facts.js";
import { RecentWords, withRoomFor } from "./recent-words.js";
import { Roster, type Selection } from "./roster.js";
import { writeInSlices } from "./slices.js";
import { textReader } from "./texts.js";

/** Each merge also tidies this many other words, so that those of deleted notes go in time. */
const SWEPT_WORDS = 1000;
const LAST_LETTER = "\u{10ffff}";

export type WordIndex = ReturnType<typeof wordIndex>;

/**
 * Which notes hold which words. Each word has one stored list, stamped with the change at which it was written.
 * For a note that changed later, the list's posting is void, and the recent words in memory have the true one.
 * So writing a note touches no list, and lists can be merged one at a time, by any process.
 */
export function wordIndex(db: Database) {
  const facts = factsOf(db);
  const readText = textReader(db);
  const selectChanged = db
    .prepare<[{ after: number }], [id: number, change: number, path: string | null, length: number]>(`
      SELECT id, change, path, length FROM notes WHERE change > @after
      UNION ALL SELECT id, change, NULL, 0 FROM removed_notes WHERE change > @after`)
    .raw();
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
  let recent = new RecentWords();
  let merged = 0;
  let merging: Promise<void> | undefined;
  let gathered: Postings = new Uint32Array(0);

  /** Takes in what any process has committed. Call it in a transaction that has changed no note. */
  function catchUp(): void {
    const [change, mergedNow] = [facts.get("change"), facts.get("merged")];
    let known = roster.change;
    if (mergedNow !== merged) {
      [recent, merged] = [new RecentWords(), mergedNow];
      roster.change = known = Math.min(known, merged);
    }
    if (change === known) return;
    const unmerged: [number, string][] = [];
    for (const [id, changedAt, path, length] of selectChanged.iterate({ after: known })) {
      roster.set(id, changedAt, path ?? undefined, length);
      if (path !== null && changedAt > merged) unmerged.push([id, path]);
    }
    for (const [id, path] of unmerged) {
      const note = readText(path);
      if (note) recent.add(id, note);
    }
    roster.change = change;
  }

  /** The word's postings for the notes whose `standing` is not 0. */
  function postingsOf(word: string, standing: Uint8Array): Postings {
    const [writtenAt = 0, blob] = selectList.get(word) ?? [];
    const stored = blob ? new Uint32Array(blob.buffer, blob.byteOffset, blob.length >>> 2) : NONE;
    const [changes, idShift] = [roster.changes, ID_SHIFT];
    let kept = 0;
    for (let at = 0; at < stored.length; at++) {
      const posting = stored[at] as number;
      const id = posting >>> idShift;
      if (standing[id] && (changes[id] as number) <= writtenAt) stored[kept++] = posting;
    }
    let added = 0;
    recent.each(word, (posting) => {
      const id = posting >>> idShift;
      if (!standing[id] || (changes[id] as number) <= writtenAt) return;
      gathered = withRoomFor(gathered, added);
      gathered[added++] = posting;
    });
    if (added === 0) return stored.subarray(0, kept);
    const all = new Uint32Array(kept + added);
    all.set(stored.subarray(0, kept));
    all.set(gathered.subarray(0, added), kept);
    return all;
  }

  function wordsStarting(prefix: string, shortest = 0, longest = 1000): string[] {
    const stored = selectWords.get(prefix, prefix + LAST_LETTER, shortest, longest)?.split(" ") ?? [];
    const fits = (word: string) => word.length >= shortest && word.length <= longest && word.startsWith(prefix);
    return stored.concat(recent.words.filter(fits));
  }

  function corpusOf({ standing, count, totalLength }: Selection): Corpus {
    const postings = (word: string) => postingsOf(word, standing);
    return { count, averageLength: totalLength / count || 1, lengths: roster.lengths, postings, wordsStarting };
  }

  async function merge(): Promise<void> {
    const upTo = roster.change;
    await writeInSlices(db, [...new Set([...recent.words, ...selectToSweep.all()])].sort(), (words) => {
      catchUp();
      const { standing } = roster.select(WHOLE_VAULT, []);
      for (const word of words) {
        const postings = postingsOf(word, standing);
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

const NONE: Postings = new Uint32Array(0);
