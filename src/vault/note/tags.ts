import { foldName } from "../paths.js";
import { listProperty } from "./frontmatter.js";

/** Anything but white space, ASCII punctuation other than `_-/`, and Unicode's two punctuation blocks. */
const TAG_NAME = /[^\s!-,.:-@[-^`{-~\u2000-\u206f\u2e00-\u2e7f]+/y;

/** A `#`, or the start of something in which a `#` is not a tag. */
const LANDMARK = /#|\\[^\w\s]|`+|\$\$|\$(?=\S)|\[\[|\]\(|<!--|<\/?[a-z][^<>]*>|https?:\/\/[^\s<>`\])]*/gi;

const CLOSERS: Record<string, RegExp> = {
  $$: /\$\$/g,
  // Prices are not math: the closing sign follows no space and precedes no digit.
  $: /(?<![\s\\$])\$(?![\d$])/g,
  "[[": /\]\]/g,
  "](": /\)/g,
  "<!--": /-->/g,
};

/** A note's tags without `#`, frontmatter first. Of spellings that differ only in case, the first is kept. */
export function collectTags(properties: Record<string, unknown>, passages: string[]): string[] {
  const listed = listProperty(properties, "tags")
    .map((tag) => tag.replace(/^#/, ""))
    .filter((tag) => nameAt(tag, 0) === tag);
  const tags = new Map<string, string>();
  for (const tag of listed.concat(passages.flatMap(inlineTags))) {
    const key = foldName(tag);
    if (/\D/.test(tag) && !tags.has(key)) tags.set(key, tag);
  }
  return [...tags.values()];
}

function inlineTags(text: string): string[] {
  if (!text.includes("#")) return [];
  const tags: string[] = [];
  const endOfSpan = spanFinder(text);
  // Obsidian also starts a tag straight after another inline element, as in `#a#b` or `<br>#b`.
  let elementEnd = 0;
  LANDMARK.lastIndex = 0;
  for (let found = LANDMARK.exec(text); found; found = LANDMARK.exec(text)) {
    const after = LANDMARK.lastIndex;
    if (found[0] !== "#") {
      elementEnd = endOfSpan(found[0], after) ?? elementEnd;
    } else {
      const before = text.slice(Math.max(0, found.index - 2), found.index);
      if (found.index !== elementEnd && !/(?:[\s*_]|==|~~|%%)$/.test(before)) continue;
      const name = nameAt(text, after);
      if (name === "") continue;
      tags.push(before.endsWith("_") ? name.replace(/__?$/, "") : name);
      elementEnd = after + name.length;
    }
    LANDMARK.lastIndex = Math.max(after, elementEnd);
  }
  return tags;
}

function nameAt(text: string, offset: number): string {
  TAG_NAME.lastIndex = offset;
  return TAG_NAME.exec(text)?.[0] ?? "";
}

/** Finds where a span ends, if it does. A search that must fail is never repeated, which keeps the scan linear. */
function spanFinder(text: string): (opener: string, from: number) => number | undefined {
  const neverClosed = new Set<string>();
  const lastRunOfLength = new Map<number, number>();
  for (const run of text.matchAll(/`+/g)) lastRunOfLength.set(run[0].length, run.index);

  return (opener, from) => {
    if (opener.startsWith("`")) {
      if ((lastRunOfLength.get(opener.length) ?? -1) < from) return undefined;
      const runs = /`+/g;
      runs.lastIndex = from;
      while (runs.exec(text)?.[0].length !== opener.length);
      return runs.lastIndex;
    }
    const closer = CLOSERS[opener];
    if (!closer) return from;
    closer.lastIndex = from;
    if (!neverClosed.has(opener) && closer.test(text)) return closer.lastIndex;
    neverClosed.add(opener);
    return undefined;
  };
}
