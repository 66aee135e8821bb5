import { decode } from "./addresses.js";
import { buildsText } from "./dataview-query.js";
import type { DataviewSettings } from "./dataview-settings.js";
import type { Finding, Kind } from "./kinds.js";
import { LINE_END, PARAGRAPH_END, type Scan } from "./scan.js";

interface Rule {
  kind: Kind;
  isActive(code: string): boolean;
}

const always = () => true;
const holds = (pattern: RegExp) => (code: string) => pattern.test(code);

/** Code blocks that are acted on, by label. */
const BLOCKS: [label: RegExp, kind: Kind, isActive: Rule["isActive"]][] = [
  [/^dataview$/, "dataview-query", buildsText],
  [/^tasks$/, "tasks-script", holds(/by[\s\\>]+function|\{\{/i)],
  [/^(?:js-engine.*|datacore.*|meta-bind.*|button|chartsview|run-.*)$/, "plugin-block", always],
  [
    /^mermaid$/,
    "plugin-block",
    holds(/\b(?:img|icon)["']?\s*:|url\(|image-set|@import|themeCSS|\\[ux\d]|#(?:60|lt);/i),
  ],
  [/^base$/, "plugin-block", holds(/image|html|tiles|\\[xu\n]/i)],
  [/^(?:cardlink|embed|leaflet)$/, "plugin-block", holds(/https?:|\/\//i)],
];

/** Meta Bind's inline fields evaluate expressions and render the result. */
const META_BIND_PREFIX = "VIEW[";

const MARGIN = /[ \t>]*/y;
const LEADING_SPACE = /[\s>]*/y;
/** Those of quotes and lists, back to the start of the line or the label of a callout or footnote. */
const MARKS_BEFORE = /(?<=(?:^|[\n\]])([\s>*+\-.):\d]*))/y;
const INDENT = /\t| {4}/;

export function* activeCode(scan: Scan, settings: DataviewSettings): Generator<Finding> {
  yield* fencedBlocks(scan, settings);
  yield* codeSpans(scan, settings);
  yield* indentedBlocks(scan, settings);
}

/** Dataview looks at how every piece of code starts, be it a span or a whole block. */
function inlineRule(scan: Scan, from: number, settings: DataviewSettings): Rule | undefined {
  const start = from + (scan.at(LEADING_SPACE, from)?.[0].length ?? 0);
  const startsHere = (prefix: string) => scan.text.startsWith(prefix, start) || scan.text.startsWith(prefix, from);
  const afterPrefix = (code: string, prefix: string) => code.slice(code.indexOf(prefix) + prefix.length).trim();

  const script = [...settings.inlineJsQueryPrefix, META_BIND_PREFIX].find(startsHere);
  if (script) return { kind: "inline-script", isActive: (code) => afterPrefix(code, script) !== "" };
  const query = settings.inlineQueryPrefix.findLast(startsHere);
  if (!query) return undefined;
  // No expression starts with an operator, as the rest of `==` or `=>` would.
  const isActive = (code: string) => !afterPrefix(code, query).startsWith("=") && buildsText(afterPrefix(code, query));
  return scan.text.startsWith(`${query}>`, start) ? undefined : { kind: "dataview-query", isActive };
}

function labelRule(info: string, settings: DataviewSettings): Rule | undefined {
  const label = decode(info).trim().toLowerCase();
  const isKeyword = (word: string) => label.startsWith(word.toLowerCase()) && !/\w/.test(label.charAt(word.length));
  if (settings.dataviewJsKeyword.some(isKeyword)) return { kind: "dataviewjs", isActive: always };
  const name = /^[\w-]*/.exec(label)?.[0] ?? "";
  const [, kind, isActive] = BLOCKS.find(([pattern]) => pattern.test(name)) ?? [];
  return kind && isActive && { kind, isActive };
}

function* fencedBlocks(scan: Scan, settings: DataviewSettings): Generator<Finding> {
  const { text } = scan;
  let [lineStart, lineEnd] = [0, -1];
  for (const { index, 0: fence } of scan.matches(/`{3,}|~{3,}/g)) {
    if (index > lineEnd) lineStart = text.lastIndexOf("\n", index) + 1;
    lineEnd = scan.next(LINE_END, index);
    const info = text.slice(index + fence.length, lineEnd);
    if (fence.startsWith("`") && info.includes("`")) continue;
    const rules = [labelRule(info, settings), inlineRule(scan, lineEnd, settings)].filter((rule) => rule !== undefined);
    if (rules.length === 0) continue;
    const prefix = text.slice(lineStart, index);
    // After a word, it is prose. After a mark, it may be in a list, callout, footnote or property.
    if (/[\p{L}`]/u.test(prefix.trimEnd().slice(-1))) continue;
    const code = text.slice(lineEnd, fenceEnd(scan, lineEnd, prefix, fence));
    for (const { kind, isActive } of rules) if (isActive(code)) yield { kind, offset: index, source: info + code };
  }
}

/** The latest place where any reading ends the block, so that nothing can be slipped in after a false end. */
function fenceEnd(scan: Scan, from: number, prefix: string, fence: string): number {
  const quotes = (margin: string) => margin.split(">").length - 1;
  const width = (margin: string) => margin.replaceAll("\t", "    ").length;
  const opening = /^[ \t>*+\-.)\d]*/.exec(prefix)?.[0] ?? "";
  const depth = quotes(opening);
  const widest = Math.max(width(opening), depth === 0 ? 3 : 0);
  for (let end = from; end < scan.text.length; ) {
    const start = end + 1;
    end = scan.next(LINE_END, start);
    const line = scan.text.slice(start, end);
    if (depth > 0 && line === "") return start - 1;
    const [, margin = "", marks = ""] = /^([ \t>]*)(`+|~+) *$/.exec(line) ?? [];
    if (marks.startsWith(fence) && quotes(margin) === depth && width(margin) <= widest) return start - 1;
  }
  return scan.text.length;
}

function* codeSpans(scan: Scan, settings: DataviewSettings): Generator<Finding> {
  const { text } = scan;
  let paragraphEnd = -1;
  for (const { index, 0: opener } of scan.matches(/`+/g)) {
    const from = index + opener.length;
    const rule = inlineRule(scan, from, settings);
    if (!rule) continue;
    if (paragraphEnd < from) paragraphEnd = scan.next(PARAGRAPH_END, from);
    const code = text.slice(from, spanEnd(scan, from, opener, paragraphEnd));
    if (rule.isActive(code)) yield { kind: rule.kind, offset: index, source: code };
  }
}

/** Live Preview shows an unclosed span as code too, and Reading view may settle for a shorter closer. */
function spanEnd(scan: Scan, from: number, opener: string, paragraphEnd: number): number {
  let last = from;
  for (let run = scan.next(/`/g, from); run < paragraphEnd; run = scan.next(/`/g, last)) {
    const length = scan.at(/`+/y, run)?.[0].length ?? 1;
    if (length === opener.length) return run;
    last = run + length;
  }
  return scan.next(LINE_END, last);
}

function* indentedBlocks(scan: Scan, settings: DataviewSettings): Generator<Finding> {
  const prefixes = [...settings.inlineJsQueryPrefix, ...settings.inlineQueryPrefix];
  const anyPrefix = prefixes.map((prefix) => prefix.replace(/\W/g, "\\$&")).join("|");
  for (const { index: from } of scan.matches(new RegExp(String.raw`(?<=\s)(?:${anyPrefix})`, "g"))) {
    const marks = scan.at(MARKS_BEFORE, from)?.[1] ?? "";
    const margin = marks.slice(marks.lastIndexOf("\n") + 1);
    const rule = INDENT.test(margin) && inlineRule(scan, from, settings);
    if (!rule) continue;
    const code = scan.text.slice(from, indentedEnd(scan, from));
    if (rule.isActive(code)) yield { kind: rule.kind, offset: from, source: code };
  }
}

function indentedEnd(scan: Scan, from: number): number {
  let last = scan.next(LINE_END, from);
  for (let end = last; end < scan.text.length; ) {
    const start = end + 1;
    const margin = scan.at(MARGIN, start)?.[0] ?? "";
    end = scan.next(LINE_END, start);
    if (end === start + margin.length) continue;
    if (!INDENT.test(margin)) break;
    last = end;
  }
  return last;
}
