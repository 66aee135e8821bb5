import type { ParsedNode, YAMLSeq } from "yaml";
import { VaultError } from "../errors.js";
import type { Splice } from "../note/edit-splice.js";
import type { Span } from "../note/inline.js";
import { contentEnd, endOfLine, startOfLine } from "./layout.js";
import { renderInline, type Setting } from "./render.js";

/** An item of the list as it is to be: the index of one that is there already, or the source of a new one. */
export type Item = number | string;

/** Makes a list hold `wanted`. The items that stay keep their spelling and comments. */
export function rewriteList(
  source: string,
  list: YAMLSeq.Parsed,
  held: unknown[],
  wanted: unknown[],
  setting: Setting,
) {
  const places = new Map<string, number[]>();
  for (const [index, value] of held.entries()) {
    const key = JSON.stringify(value);
    places
      .set(key, places.get(key) ?? [])
      .get(key)
      ?.push(index);
  }
  const nodes = list.items as ParsedNode[];
  const spans = nodes.map((node) => ({ start: node.range[0], end: contentEnd(node, source) }));
  const quotes = new Set(spans.map(({ start }) => source[start]));
  const like = quotes.size === 1 ? [...quotes][0] : undefined;
  const inner = list.flow && setting === "block" ? "flow" : setting;
  const items = wanted.map((value) => places.get(JSON.stringify(value))?.shift() ?? renderInline(value, inner, like));
  return list.flow ? rewriteFlow(source, list, spans, items) : rewriteBlock(source, list, spans, items);
}

/** Between brackets or braces. The text between items stays in its place, whichever items come to stand around it. */
export function rewriteFlow(
  source: string,
  { range }: Pick<ParsedNode, "range">,
  spans: Span[],
  items: Item[],
): Splice {
  const [first, last] = [spans[0], spans.at(-1)];
  // The gaps past the last item go, and an empty list keeps none.
  const dropped = [...spans.keys(), spans.length].slice(items.length, items.length > 0 ? -1 : undefined);
  if (dropped.some((at) => source.slice(spans[at - 1]?.end ?? range[0], spans[at]?.start ?? range[1]).includes("#"))) {
    throw new VaultError("conflict", "A comment between the brackets would be lost. Change the list with edit_note.");
  }
  const start = first?.start ?? range[0] + 1;
  const opening = source.slice(range[0] + 1, start);
  const gapBefore = (index: number) => source.slice(spans[index - 1]?.end, spans[index]?.start);
  const usual = spans.length > 1 ? gapBefore(spans.length - 1) : `,${opening}`;
  const indent = usual.includes("\n") ? /^ */.exec(usual.slice(usual.lastIndexOf("\n") + 1))?.[0] : undefined;
  const separator = indent === undefined ? (usual === "," && spans.length > 1 ? "," : ", ") : `,\n${indent}`;
  const pieces = items.map((item, at) => {
    const gap = at === 0 ? "" : at < spans.length ? gapBefore(at) : separator;
    return gap + (typeof item === "string" ? item : source.slice(spans[item]?.start, spans[item]?.end));
  });
  if (items.length === 0) return { start: range[0] + 1, end: range[1] - 1, content: "" };
  return { start, end: last?.end ?? start, content: pieces.join("") };
}

/** A comment on a line of its own goes with the item below it, and stays if that item is removed. */
function rewriteBlock(source: string, list: YAMLSeq.Parsed, spans: Span[], items: Item[]): Splice {
  const start = startOfLine(source, list.range[0]);
  const indent = source.slice(start, list.range[0]);
  const staying = new Set(items);
  const pieces: string[] = [];
  let [from, comments] = [start, ""];
  for (const [index, span] of spans.entries()) {
    const to = endOfLine(source, span.end) + 1;
    const piece = source.slice(from, to);
    pieces.push(comments + piece);
    comments = staying.has(index) ? "" : comments + piece.slice(0, piece.search(/^ *-/m));
    from = to;
  }
  const lines = items.map((item) => (typeof item === "string" ? `${indent}- ${item}\n` : pieces[item]));
  return { start, end: from, content: lines.join("") + comments };
}
