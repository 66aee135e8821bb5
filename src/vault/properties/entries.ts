import type { Splice } from "../note/edit-splice.js";
import { yamlLibrary } from "../note/frontmatter.js";
import { type Entry, endOfLine, type Layout, startOfLine } from "./layout.js";
import { type Item, rewriteFlow, rewriteList } from "./lists.js";
import { DEFAULT_INDENT, renderBelow, renderEntry, renderInline, renderPair } from "./render.js";

/** By key, spelled as in the note: the new value, or `undefined` to remove the property. */
export type Changes = Map<string, unknown>;

/** The splices that make these changes to the YAML, in order. `held` is what it says now. */
export function spliceEntries(yaml: string, layout: Layout, held: Map<string, unknown>, changes: Changes): Splice[] {
  const { entries, flowRoot } = layout;
  // Of two entries with one key, the last is the one that counts.
  const counted = new Map(entries.map((entry) => [entry.key, entry]));
  const isRemoved = ({ key }: Entry) => changes.has(key) && changes.get(key) === undefined;
  const isSet = (entry: Entry) => changes.has(entry.key) && counted.get(entry.key) === entry;
  const added = [...changes].filter(([key, value]) => value !== undefined && !counted.has(key));

  if (flowRoot) {
    const kept = entries.flatMap((entry, index): Item[] => {
      if (isRemoved(entry)) return [];
      return [isSet(entry) ? jsonEntry(entry, held.get(entry.key), changes.get(entry.key)) : index];
    });
    return [
      rewriteFlow(yaml, flowRoot, entries, [...kept, ...added.map(([key, value]) => renderPair(key, value, "json"))]),
    ];
  }

  const indent = / */y.exec(yaml.slice(startOfLine(yaml, entries[0] ? entries[0].offset + entries[0].start : 0)))?.[0];
  const margin = entries.length > 0 ? (indent ?? "") : "";
  const listIndent = listIndentOf(entries, margin);
  const splices = entries.flatMap((entry) => {
    if (!isRemoved(entry) && !isSet(entry)) return [];
    const own = isRemoved(entry)
      ? [{ start: startOfLine(entry.source, entry.start), end: endOfLine(entry.source, entry.end) + 1, content: "" }]
      : setValue(entry, held.get(entry.key), changes.get(entry.key), margin, listIndent);
    return own.map(({ start, end, content }) => ({ start: start + entry.offset, end: end + entry.offset, content }));
  });
  const lines = added.flatMap(([key, value]) => renderEntry(key, value, listIndent));
  const end = placeForNew(yaml);
  return [...splices, { start: end, end, content: lines.map((line) => `${margin}${line}\n`).join("") }];
}

/** New lists are indented as the note's first one is. */
function listIndentOf(entries: Entry[], margin: string): string | undefined {
  const { source = "", value } = entries.find(({ value }) => yamlLibrary().isSeq(value) && !value.flow) ?? {};
  return value && source.slice(startOfLine(source, value.range[0]) + margin.length, value.range[0]);
}

/** After the last line that says anything, and before a `...` that ends the YAML. */
function placeForNew(yaml: string): number {
  const lines = yaml.split("\n");
  const last = lines.findLastIndex((line) => !/^(?:\.\.\.)?[ \t]*$/.test(line));
  return lines.slice(0, last + 1).reduce((length, line) => length + line.length + 1, 0);
}

function jsonEntry({ source, start, afterColon, end, value: node }: Entry, held: unknown, wanted: unknown): string {
  const isList = yamlLibrary().isSeq(node) && Array.isArray(held) && Array.isArray(wanted);
  const from = Math.max(afterColon, node?.range[0] ?? 0);
  const splice = isList
    ? rewriteList(source, node, held, wanted, "json")
    : { start: from, end, content: renderInline(wanted, "json") };
  return source.slice(start, splice.start) + splice.content + source.slice(splice.end, end);
}

function setValue(entry: Entry, held: unknown, wanted: unknown, margin: string, listIndent?: string): Splice[] {
  const { source, afterColon, end, value: node } = entry;
  const { isCollection, isScalar, isSeq } = yamlLibrary();
  if (isSeq(node) && Array.isArray(held) && Array.isArray(wanted)) {
    const items = rewriteList(source, node, held, wanted, "block");
    return node.flow || wanted.length > 0 ? [items] : [{ start: afterColon, end: afterColon, content: " []" }, items];
  }
  const [keyLineEnd, lastLineEnd] = [endOfLine(source, afterColon), endOfLine(source, end)];
  const restOfKeyLine = source.slice(afterColon, keyLineEnd);
  const startsBelow = !node || node.range[0] > keyLineEnd || (isScalar(node) && node.type?.startsWith("BLOCK"));
  const after = startsBelow ? restOfKeyLine.replace(/^[ \t]*[|>][-+\d]*/, "") : source.slice(end, lastLineEnd);
  const comment = /^[ \t]+#/.test(after) ? after : "";
  const below = isCollection(node) && node.flow ? [] : renderBelow(wanted, listIndent);
  const gap = (!startsBelow && end > afterColon && /^[ \t]+/.exec(restOfKeyLine)?.[0]) || " ";
  const like = node ? source.slice(node.range[0], end) : "";
  // A lone value that becomes an item keeps its spelling, as 007 would not.
  const own = Array.isArray(wanted) && !startsBelow && /^.+$/.test(like) ? wanted.indexOf(held) : -1;
  if (own >= 0) below[own] = `${listIndent ?? DEFAULT_INDENT}- ${like}`;
  const inline = below.length > 0 || wanted === null ? "" : gap + renderInline(wanted, "block", like);
  // Comments between the key and the value stay, above a list or below a value that now fits on the key's line.
  const remarks = node && node.range[0] > keyLineEnd ? source.slice(keyLineEnd, node.range[0]).match(/\n *#.*/g) : null;
  const content = inline + comment + (remarks?.join("") ?? "") + below.map((line) => `\n${margin}${line}`).join("");
  return [{ start: afterColon, end: lastLineEnd, content }];
}
