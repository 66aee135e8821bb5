import { noteTitle } from "../../paths.js";
import {
  ID_SHIFT,
  IN_ALIAS,
  IN_FOLDER,
  IN_HEADING,
  IN_SUMMARY,
  IN_TITLE,
  MAX_COUNT,
  type Postings,
} from "../../search/postings.js";
import type { SearchedNote } from "../../search/searched-note.js";
import { WordTable } from "../../search/word-table.js";
import { scanWords } from "../../search/words.js";
import { ABSENT, withRoomFor } from "./roster.js";

/** More than any language has. It keeps a note of random text from swelling the index for all the others. */
const MAX_WORDS_IN_NOTE = 200_000;
/** Memory that is never written to costs nothing, whereas growing an array leaves copies behind. */
const RESERVED = 1_500_000;

/** The postings of notes that changed since the stored lists were last brought up to date. They live in memory. */
export class RecentWords {
  /** Postings are numbered from 1, in the order in which they were added. */
  size = 0;
  private table = new WordTable();
  private postings: Uint32Array = new Uint32Array(RESERVED);
  /** Each word's postings form a chain: `latest` by word, then `earlier` by posting. */
  private latest: Uint32Array = new Uint32Array(0);
  private earlier: Uint32Array = new Uint32Array(RESERVED);
  /** By note id. Postings up to this number are from earlier versions of the note. */
  private outdated: Uint32Array = new Uint32Array(0);
  private gathered: Postings = new Uint32Array(0);

  get words(): readonly string[] {
    return this.table.spellings;
  }

  /** Keeps the arrays, which would otherwise linger as garbage while their successors grow. */
  clear(): void {
    this.size = 0;
    this.table = new WordTable();
    this.latest.fill(0);
    this.outdated.fill(0);
  }

  add(id: number, { path, text, aliases, summary, headings }: SearchedNote): void {
    this.outdated = withRoomFor(this.outdated, id);
    this.outdated[id] = this.size;
    const composed = path.normalize("NFC");
    this.addField(id, noteTitle(composed), IN_TITLE);
    this.addField(id, composed.slice(0, composed.lastIndexOf("/") + 1), IN_FOLDER);
    this.addField(id, aliases.join("\n"), IN_ALIAS);
    this.addField(id, summary, IN_SUMMARY);
    this.addField(id, headings.map((heading) => heading.text.normalize("NFC")).join("\n"), IN_HEADING);
    this.addField(id, text, 0);
  }

  /** With no flag, uses of a word are counted. */
  private addField(id: number, text: string | Buffer, flag: number): void {
    if (text.length === 0) return;
    const before = this.outdated[id] as number;
    scanWords(typeof text === "string" ? Buffer.from(text) : text, (word) => {
      const number = this.size - before < MAX_WORDS_IN_NOTE ? this.table.intern(word) : this.table.find(word);
      if (number < 0) return;
      let at = this.latest[number] ?? 0;
      if (at <= before) {
        if (this.size - before >= MAX_WORDS_IN_NOTE) return;
        at = this.startPosting(id, number, at);
      }
      const posting = this.postings[at] as number;
      this.postings[at] = flag || (posting & MAX_COUNT) === MAX_COUNT ? posting | flag : posting + 1;
    });
  }

  private startPosting(id: number, number: number, previous: number): number {
    const at = ++this.size;
    this.postings = withRoomFor(this.postings, at);
    this.earlier = withRoomFor(this.earlier, at);
    this.latest = withRoomFor(this.latest, number);
    this.postings[at] = id << ID_SHIFT;
    this.earlier[at] = previous;
    this.latest[number] = at;
    return at;
  }

  /** The word's postings for the selected notes that changed after `writtenAt`. The next call overwrites them. */
  postingsOf(word: string, since: Uint32Array, writtenAt: number): Postings {
    const number = this.table.findSpelled(word);
    const { postings, earlier, outdated } = this;
    if (this.gathered.length < since.length) this.gathered = new Uint32Array(since.length);
    let count = 0;
    for (let at = number < 0 ? 0 : (this.latest[number] as number); at > 0; at = earlier[at] as number) {
      const id = (postings[at] as number) >>> ID_SHIFT;
      const isCurrent = at > (outdated[id] as number) && (since[id] as number) > writtenAt && since[id] !== ABSENT;
      if (isCurrent) this.gathered[count++] = postings[at] as number;
    }
    return this.gathered.subarray(0, count);
  }
}
