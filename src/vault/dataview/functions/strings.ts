import type { Run } from "../run.js";
import { joined, linkLabel, toText } from "../text.js";
import { Link, type Value } from "../values.js";
import { define } from "./define.js";

/** Markdown, and what is left of it on the screen. Every repeat is bounded, since the text may be long. */
const MARKUP: [RegExp, string][] = [
  [/!?\[\[(?:[^[\]|]{0,999}\|)?([^[\]]{0,999})\]\]/g, "$1"],
  [/!?\[([^[\]]{0,999})\]\([^()]{0,999}\)/g, "$1"],
  [/<\/?[a-z][^<>]{0,999}>|^(?:#{1,6}|>|[-*+]) /gim, ""],
  [/(\*{1,3}|~~|==|`)(?=\S)([^*`\n]{1,200}?)\1/g, "$2"],
  [/\b(_{1,3})([^_\n]{1,999})\1\b/g, "$2"],
];

export const STRINGS = {
  lower: define(["string*"], ([text], run) => made(text.toLowerCase(), run)),
  upper: define(["string*"], ([text], run) => made(text.toUpperCase(), run)),
  replace: define(["string*", "string*", "string*"], ([text, old, replacement], run) => {
    run.budget.search(text, old);
    const parts = text.split(old);
    run.budget.makeText(text.length + (parts.length - 1) * replacement.length);
    return parts.join(replacement);
  }),
  startswith: define(["string*", "string*"], ([text, prefix]) => text.startsWith(prefix)),
  endswith: define(["string*", "string*"], ([text, suffix]) => text.endsWith(suffix)),
  padleft: padder("padStart"),
  padright: padder("padEnd"),
  substring: define(["string*", "number*", "number*?"], ([text, start, end]) => text.substring(start, end)),
  truncate: define(["string*", "number*", "string*?"], ([text, length, suffix = "..."], run) => {
    const kept = Math.max(0, length - suffix.length);
    return text.length > kept ? made(text.slice(0, kept) + suffix, run) : text;
  }),
  display: define(["any"], ([value], run) => displayed(value, run)),
};

function made(text: string, run: Run): string {
  run.budget.makeText(text.length);
  return text;
}

function padder(method: "padStart" | "padEnd") {
  return define(["string*", "number*", "string*?"], ([text, length, padding], run) => {
    run.budget.makeText(length);
    return text[method](length, padding);
  });
}

function displayed(value: Value, run: Run): string {
  if (value === null) return "";
  if (value instanceof Link) return linkLabel(value);
  if (Array.isArray(value)) return joined(value, ", ", run, (item) => displayed(item, run));
  if (typeof value !== "string") return toText(value, run);
  return MARKUP.reduce((text, [markup, shown]) => made(text.replace(markup, shown), run), value);
}
