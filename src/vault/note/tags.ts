import { foldName } from "../paths.js";
import { listProperty } from "./frontmatter.js";
import { isTagName, type Mark, type Span } from "./inline.js";

/** The span takes in the `#`; the name does not. */
export interface InlineTag extends Span {
  name: string;
}

/** A note's tags without `#`, frontmatter first. Of spellings that differ only in case, the first is kept. */
export function collectTags(properties: Record<string, unknown>, inline: InlineTag[]): string[] {
  const listed = listProperty(properties, "tags")
    .map((tag) => tag.replace(/^#/, ""))
    .filter((tag) => isTagName(tag) && /\D/.test(tag));
  const tags = new Map<string, string>();
  for (const tag of listed.concat(inline.map(({ name }) => name))) {
    const key = foldName(tag);
    if (!tags.has(key)) tags.set(key, tag);
  }
  return [...tags.values()];
}

/** Each use of a tag in the body of a parsed note, in order. */
export function findInlineTags({ text, marks }: { text: string; marks: Mark[] }): InlineTag[] {
  return marks
    .filter((mark) => mark.kind === "tag")
    .map(({ start, end }) => ({ start, end, name: text.slice(start + 1, end) }))
    .filter(({ name }) => /\D/.test(name));
}
