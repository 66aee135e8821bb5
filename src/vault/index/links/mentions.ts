import { normalized } from "../../../base/unicode.js";
import { type LinkFormat, linkPathTo } from "../../links/link-path.js";
import { mentionFinder, type Name, namesWorthFinding } from "../../links/mentions.js";
import type { Span } from "../../note/inline.js";
import { lineAt, lineStart, lineText } from "../../note/lines.js";
import { type ParsedNote, parseNote } from "../../note/parse.js";
import { isNotePath, noteTitle } from "../../paths.js";
import { ID_SHIFT, MAX_COUNT } from "../../search/postings.js";
import { contextAround } from "../../search/snippet.js";
import { byFilePath, type VaultFile } from "./catalog.js";
import type { Subject } from "./subject.js";

/** How much is read to find the mentions of a note, and how many names are looked for in one. */
const [MAX_READ_NOTES, MAX_READ_CHARS, MAX_NAMES] = [200, 2_000_000, 500];
const MAX_OWN_NAMES = 20;
/** No wikilink can hold these. */
const BREAKS_LINKS = /[#|^]|\[\[|\]\]|%%/;

const names = new WeakMap<VaultFile, { aliases: string[]; all: Name[] }>();

function namesOf(file: VaultFile): Name[] {
  let known = names.get(file);
  if (known?.aliases !== file.aliases) {
    const all = BREAKS_LINKS.test(file.path) ? [] : namesWorthFinding([noteTitle(file.path), ...file.aliases]);
    known = { aliases: file.aliases, all };
    names.set(file, known);
  }
  return known.all;
}

/** The notes that the subject names without linking to them, likeliest first. */
export function mentionsIn(subject: Subject, format: LinkFormat) {
  const { graph, note, file, path, uses, isFiller } = subject;
  const bearers = new Map<string, { name: Name; files: VaultFile[] }>();
  for (const other of graph.files()) {
    if (!isNotePath(other.path)) continue;
    for (const name of namesOf(other)) {
      if (!name.words.every((word) => uses.has(word)) || name.words.every(isFiller)) continue;
      if (!bearers.get(name.needle)?.files.push(other)) bearers.set(name.needle, { name, files: [other] });
    }
  }
  // The longest first, so that "Oak" is not found in "Oak gall".
  const sought = [...bearers.values()].sort((a, b) => b.name.needle.length - a.name.needle.length).slice(0, MAX_NAMES);
  const find = mentionFinder(note);
  const settled = new Set([file, ...subject.outgoing]);
  const found = sought.flatMap(({ name, files }) => {
    const [first] = find(name);
    if (!first || files.some((other) => settled.has(other))) return [];
    const written = note.text.slice(first.start, first.end);
    const wanted = files.filter(subject.isWanted);
    const target = wanted.find((other) => other.path === graph.follow(written, path)) ?? wanted[0];
    if (!target) return [];
    settled.add(target);
    return [{ target, first, ...weigh(subject, name, first, target) }];
  });
  const items = found
    .sort((a, b) => Number(b.isLikely) - Number(a.isLikely) || b.weight - a.weight)
    .map(({ target, first }) => ({
      path: target.path,
      ...describe(subject, note, first, [path, target.path], format),
    }));
  return { items, likely: found.filter(({ isLikely }) => isLikely).length };
}

/**
 * An everyday word that happens to be a title is seldom meant as one. A phrase, a rare word, a capital within a sentence
 * and a word that is often linked elsewhere are.
 */
function weigh({ graph, note, corpus, frequency, isCommon }: Subject, { words }: Name, span: Span, target: VaultFile) {
  const notes = Math.min(...words.map(frequency));
  const linkedShare = Math.min(1, graph.backlinks(target).length / Math.max(1, notes));
  const isProper = /^[\p{L},] \p{Lu}/u.test(note.text.slice(Math.max(0, span.start - 2), span.end));
  const isPhrase = words.length > 1;
  const isLikely = !isCommon(notes, isPhrase ? 0.25 : isProper || linkedShare >= 0.2 ? 0.1 : 0.002);
  const rarity = Math.log((corpus.count + 1) / (notes + 0.5));
  return { isLikely, weight: rarity + 3 * Number(isPhrase) + 2 * Number(isProper) + 3 * linkedShare };
}

/** The notes that name the subject without linking to it. `isCut` says that not all likely ones were read. */
export function mentionsOf(subject: Subject, file: VaultFile, format: LinkFormat) {
  const { graph, corpus, isFiller } = subject;
  const sought = namesOf(file)
    .filter(({ words }) => !words.every(isFiller))
    .slice(0, MAX_OWN_NAMES)
    .sort((a, b) => b.needle.length - a.needle.length);
  const settled = new Set([...graph.namesakes(file.path), ...graph.holders(file.path)]);
  const likelihoods = new Map<VaultFile, number>();
  for (const { words } of sought) {
    for (const [id, count] of holdersOfAll(words.map(corpus.postings))) {
      const other = graph.withId(id);
      if (!other || settled.has(other) || !isNotePath(other.path) || !subject.isWanted(other)) continue;
      likelihoods.set(other, Math.max(likelihoods.get(other) ?? 0, count / Math.sqrt(corpus.lengths[id] as number)));
    }
  }
  const candidates = [...likelihoods].sort((a, b) => b[1] - a[1] || byFilePath(a[0], b[0]));
  const items = [];
  let [notesRead, charsRead] = [0, 0];
  for (const [{ path }] of candidates) {
    if (notesRead === MAX_READ_NOTES || charsRead > MAX_READ_CHARS) break;
    const note = parseNote(subject.textOf(path));
    notesRead++;
    charsRead += note.text.length;
    const [first] = sought.flatMap(mentionFinder(note));
    if (first) items.push({ path, ...describe(subject, note, first, [path, file.path], format) });
  }
  return { items, isCut: notesRead < candidates.length };
}

/** By note id, how often its text has the least used of the words. */
function holdersOfAll(lists: Uint32Array[]): Map<number, number> {
  let holders: Map<number, number> | undefined;
  for (const postings of lists.sort((a, b) => a.length - b.length)) {
    const next = new Map<number, number>();
    for (const posting of postings) {
      const id = posting >>> ID_SHIFT;
      const count = Math.min(posting & MAX_COUNT, holders ? (holders.get(id) ?? 0) : MAX_COUNT);
      if (count > 0) next.set(id, count);
    }
    holders = next;
  }
  return holders ?? new Map();
}

/** `link` can take the place of `text`, and reads the same. */
function describe({ graph }: Subject, note: ParsedNote, span: Span, [from, to]: [string, string], format: LinkFormat) {
  const text = note.text.slice(span.start, span.end);
  const line = lineAt(note, span.start);
  const whole = lineText(note, line);
  const namesakes = graph.namesakes(to).map(({ path }) => path);
  const linkPath = linkPathTo(namesakes, to, from, { format });
  const pipe = /^[\s>]*\|/.test(whole) ? "\\|" : "|";
  const link = `[[${normalized(linkPath) === normalized(text) ? text : linkPath + pipe + text}]]`;
  return { line: line + 1, text, link, context: contextAround(whole, span.start - lineStart(note, line)) };
}
