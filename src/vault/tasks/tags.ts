import { VaultError } from "../errors.js";
import { lastField } from "./fields.js";

const NAME = "[\\p{L}\\p{N}\\p{M}\\p{Extended_Pictographic}\\p{Emoji_Modifier}\\p{Regional_Indicator}\\u200D_/-]+";
const WHOLE_TAG = new RegExp(`^#${NAME}$`, "u");
// Code and links are matched only to be stepped over.
const TAG_IN_TEXT = new RegExp(`\`[^\`]*\`|\\[\\[[^[\\]]*\\]\\]|(?:^|\\s)(#${NAME})`, "gu");
const NUMBER = /^#\d+$/;

const fold = (tag: string) => tag.normalize().toLowerCase();

/** The tags that Obsidian sees in a description. */
export function tagsIn(description: string): string[] {
  return [...description.matchAll(TAG_IN_TEXT)].flatMap(([, tag]) => (tag && !NUMBER.test(tag) ? [tag] : []));
}

/** Appends the tags that are not there yet. */
export function withTags(description: string, tags: string[]): string {
  const present = new Set(tagsIn(description).map(fold));
  let result = description;
  for (const tag of tags.map(checkTag)) {
    if (NUMBER.test(tag)) throw badTag(tag);
    if (!present.has(fold(tag))) result += ` ${tag}`;
    present.add(fold(tag));
  }
  return result.trimStart();
}

/** Takes out each tag and one space beside it. */
export function withoutTags(description: string, tags: string[]): string {
  const unwanted = new Set(tags.map(checkTag).map(fold));
  return description
    .replace(TAG_IN_TEXT, (match, tag?: string) => (tag && unwanted.has(fold(tag)) ? "" : match))
    .trim();
}

function checkTag(given: string): string {
  const tag = `#${given.trim().replace(/^#/, "")}`;
  // A tag such as #top🔺 would be read as a field.
  if (!WHOLE_TAG.test(tag) || lastField(tag, "tasksPluginEmoji")) throw badTag(given);
  return tag;
}

function badTag(given: string): VaultError {
  return new VaultError(
    "invalid_input",
    `${JSON.stringify(given.slice(0, 80))} is not a tag. Use letters, digits, _, - and /, with no spaces and not ` +
      "digits alone, such as #project/garden.",
  );
}
