import { balanced, readDate, readDuration } from "./time.js";
import { fieldsOf, type Link, type Value, type WrittenLink } from "./values.js";

export const NUMBER = /-?\d+(?:\.\d+)?/y;
export const QUOTED = /"[^"\\]*(?:\\.[^"\\]*)*"/sy;
export const LINK = /!?\[\[[^[\]]*\]\]/y;
export const TAG = /#[^\s!-,.:-@[-^`{-~\u2000-\u206f\u2e00-\u2e7f]+/y;

const LIST_ITEM = new RegExp(
  String.raw`\s*(${QUOTED.source}|${LINK.source}|[^,"\s](?:[^,]*[^,\s])?)\s*(?:,(?!$)|$)`,
  "y",
);

export type LinkMaker = (link: WrittenLink) => Link;

/** Other backslashes stay, so that a regular expression can be written as it is. */
export function unquote(quoted: string): string {
  return quoted.slice(1, -1).replace(/\\(["\\])/g, "$1");
}

/** `text` matches `LINK`. */
export function readLink(text: string): WrittenLink {
  const isEmbed = text.startsWith("!");
  const [, path = "", fragment, display] = /^([^#|]*?)(?:#([^|]*?))?(?:\\?\|(.*))?$/s.exec(
    text.slice(isEmbed ? 3 : 2, -2),
  ) as RegExpExecArray;
  return { path: path.trim(), fragment: fragment ? linkFragment(fragment) : undefined, display, isEmbed };
}

/** Links name a heading without its punctuation. */
export function linkFragment(text: string): string {
  return text.startsWith("^") ? text : text.replace(/[^\p{L}\p{M}\p{N}\p{Extended_Pictographic}_-]+/gu, " ").trim();
}

/** A property's value. Text in the form of a date, a duration or a link is one, unless there is no `makeLink`. */
export function propertyValue(json: unknown, makeLink?: LinkMaker): Value {
  if (typeof json === "string" && makeLink) {
    return isWhole(LINK, json) ? makeLink(readLink(json)) : (readDate(json) ?? readDuration(json) ?? json);
  }
  if (typeof json !== "object" || json === null) return (json ?? null) as Value;
  if (Array.isArray(json)) return json.map((item) => propertyValue(item, makeLink));
  return fieldsOf(Object.entries(json).map(([key, item]) => [key, propertyValue(item, makeLink)]));
}

/** An inline field's value. Commas make a list only if each part is more than bare words. */
export function inlineValue(text: string, makeLink: LinkMaker): Value {
  if (text === "") return null;
  const single = singleValue(text, makeLink);
  if (single !== undefined) return single;
  const items: Value[] = [];
  for (LIST_ITEM.lastIndex = 0; LIST_ITEM.lastIndex < text.length; ) {
    const item = singleValue(LIST_ITEM.exec(text)?.[1] ?? "", makeLink);
    if (item === undefined) return text;
    items.push(item);
  }
  return items;
}

function singleValue(text: string, makeLink: LinkMaker): Value | undefined {
  if (isWhole(NUMBER, text)) return Number(text);
  if (isWhole(LINK, text)) return makeLink(readLink(text));
  if (isWhole(QUOTED, text)) return unquote(text);
  if (isWhole(TAG, text)) return text;
  if (/^(?:[Tt]rue|[Ff]alse)$/.test(text)) return text.toLowerCase() === "true";
  const duration = readDuration(text);
  return duration ? balanced(duration) : readDate(text);
}

function isWhole(sticky: RegExp, text: string): boolean {
  sticky.lastIndex = 0;
  return sticky.test(text) && sticky.lastIndex === text.length;
}
