import { basename } from "node:path";
import { seeded } from "./made-up.js";
import type { Vault } from "./vault.js";

const SAMPLED_NOTES = 3000;
/** A word tells notes apart if at most this share of them has it. */
const TELLING_SHARE = 0.02;
const OPENINGS = [
  "what did I write about",
  "how do I",
  "where are my notes on",
  "is there a way to",
  "which note is about the",
  "what is the best way to",
];

const wordsOf = (text: string): string[] => text.match(/[\p{L}\p{N}]+/gu) ?? [];
const proseOf = (note: string) => note.replace(/^---.*?\n---/s, "").replace(/https?:\S+|<[^<>]*>|\[\[[^[\]|]*\|/g, " ");

/** Different queries, in turn: one or two telling words, a title, and a whole question. */
export function drawQueries(vault: Vault, count: number, seed: number): string[] {
  const random = seeded(seed * 7919);
  const pick = <T>(items: T[]) => items[Math.floor(random() * items.length)];
  const isTelling = tellingWords(vault);

  const kinds: ((path: string) => string | undefined)[] = [
    (path) => {
      const telling = [...new Set(wordsOf(proseOf(vault.read(path))).filter(isTelling))];
      return [...new Set([pick(telling), random() < 0.5 && pick(telling)])].filter(Boolean).join(" ");
    },
    (path) => wordsOf(basename(path, ".md")).join(" "),
    (path) => {
      // Several telling words mark a sentence that somebody wrote, as against a template's.
      const sentences = proseOf(vault.read(path))
        .split(/[.!?\n]/)
        .map(wordsOf);
      const own = pick(sentences.filter((words) => words.length >= 5 && new Set(words.filter(isTelling)).size >= 2));
      if (!own) return undefined;
      const start = Math.max(0, own.findIndex(isTelling) - 2);
      return `${pick(OPENINGS)} ${own.slice(start, start + 5 + Math.floor(random() * 4)).join(" ")}?`;
    },
  ];

  const queries = new Set<string>();
  // A small vault runs out of titles, so a kind that yields nothing new gives way to the next.
  for (let tries = 0, misses = 0; queries.size < count && tries < count * 200; tries++) {
    const kind = kinds[(queries.size + Math.floor(misses / 30)) % kinds.length];
    const query = kind?.(pick(vault.notes) as string);
    misses = query && !queries.has(query) ? 0 : misses + 1;
    if (query) queries.add(query);
  }
  if (queries.size < count) throw new Error(`The vault yields only ${queries.size} queries. Lower --rounds.`);
  return [...queries];
}

function tellingWords(vault: Vault): (word: string) => boolean {
  const sampled = Math.min(SAMPLED_NOTES, vault.notes.length);
  const notesWith = new Map<string, number>();
  for (let n = 0; n < sampled; n++) {
    for (const word of new Set(wordsOf(vault.read(vault.noteFor(n)).toLowerCase())))
      notesWith.set(word, (notesWith.get(word) ?? 0) + 1);
  }
  const most = Math.max(2, sampled * TELLING_SHARE);
  return (word) => /^\p{L}{4,20}$/u.test(word) && (notesWith.get(word.toLowerCase()) ?? 0) <= most;
}
