import { VaultError } from "../errors.js";
import { scanInline } from "../note/inline.js";
import { collectTags, findInlineTags } from "../note/tags.js";
import { foldName } from "../paths.js";
import { lastField } from "./fields.js";

// Code and links are matched only to be stepped over.
const TAG_LIKE_WORD = /`[^`]*`|\[\[[^[\]]*\]\]|(?:^|\s)(#[^\s`[]+)/g;

/** The tags that Obsidian sees in a description, each with its `#`. */
export function tagsIn(description: string): string[] {
  const marks = scanInline(description, { start: 0, end: description.length });
  return collectTags({}, findInlineTags({ text: description, marks })).map((name) => `#${name}`);
}

/** Appends the tags that are not there yet. */
export function withTags(description: string, tags: string[]): string {
  const present = new Set(tagsIn(description).map(foldName));
  let result = description;
  for (const tag of tags) {
    if (!present.has(foldName(tag))) result += ` ${tag}`;
    present.add(foldName(tag));
  }
  return result.trimStart();
}

/** Takes out each tag and one space beside it. */
export function withoutTags(description: string, tags: string[]): string {
  const unwanted = new Set(tags.map(foldName));
  const strip = (match: string, word = "") => {
    const tag = tagsIn(word)[0];
    return tag && word.startsWith(tag) && unwanted.has(foldName(tag)) ? word.slice(tag.length) : match;
  };
  return description.replace(TAG_LIKE_WORD, strip).trim();
}

/** A caller's tags, each with its `#`. */
export function checkTags(given: string[] = []): string[] {
  return given.map((name) => {
    const tag = `#${name.trim().replace(/^#/, "")}`;
    // A tag such as #top🔺 would be read as a field.
    if (tagsIn(tag)[0] === tag && !lastField(tag, "tasksPluginEmoji")) return tag;
    throw new VaultError(
      "invalid_input",
      `${JSON.stringify(name.slice(0, 80))} is not a tag. Use letters, digits, _, - and /, with no spaces and not ` +
        "digits alone, such as #project/garden.",
    );
  });
}
