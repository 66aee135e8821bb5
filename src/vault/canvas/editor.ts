import { lineEnding, withLineEnding } from "../note/lines.js";
import { type Canvas, type Item, LISTS, type ListName, parseCanvas } from "./canvas.js";
import { gapAfter, leadOf, memberOf, objectLike, partsOf, withMember, withoutParts, withPart } from "./json-text.js";

/** As Obsidian saves a canvas: tabs, and each item on a line of its own. */
const EMPTY_CANVAS = '{\n\t"nodes":[],\n\t"edges":[]\n}';

export type CanvasEditor = ReturnType<typeof canvasEditor>;

/** Changes a canvas's items and its text in step. New text follows the layout that the file has. */
export function canvasEditor(path: string, stored: string) {
  const canvas: Canvas = parseCanvas(path, stored);
  const isBare = stored.trim() === "" || partsOf(stored).length === 0;
  const skeleton = withLineEnding(EMPTY_CANVAS, lineEnding(stored));
  const root = isBare ? stored.replace(/\{\s*\}|$/, skeleton) : stored;
  const parts = { nodes: storedItems(root, "nodes"), edges: storedItems(root, "edges") };
  const layout = layoutOf(memberOf(partsOf(root)[0] as string));
  const model = [...parts.nodes, ...parts.edges].find((part) => part.includes(":")) ?? layout.model;
  const changed = new Set<ListName>();

  function add(list: ListName, item: Item, index = canvas[list].length): void {
    const core = objectLike(model, item);
    const isFirst = parts[list].length === 0;
    parts[list] = isFirst ? [layout.itemLead + core + layout.listTail] : withPart(parts[list], index, core, layout.gap);
    canvas[list].splice(index, 0, item);
    changed.add(list);
  }

  /** An `undefined` value removes its key. */
  function update(list: ListName, item: Item, values: Item): void {
    const index = canvas[list].indexOf(item);
    for (const [key, value] of Object.entries(values)) {
      if (item[key] === value) continue;
      parts[list][index] = withMember(parts[list][index] as string, key, JSON.stringify(value));
      item[key] = value;
      changed.add(list);
    }
  }

  function remove(list: ListName, items: Item[]): void {
    const gone = new Set(items);
    if (gone.size === 0) return;
    parts[list] = withoutParts(parts[list], (index) => gone.has(canvas[list][index] as Item));
    canvas[list] = canvas[list].filter((item) => !gone.has(item));
    changed.add(list);
  }

  function text(): string {
    if (changed.size === 0) return stored || root;
    const written = LISTS.filter((list) => changed.has(list));
    return written.reduce((json, list) => withMember(json, list, `[${parts[list].join(",")}]`), root);
  }

  return { canvas, add, update, remove, text };
}

/** The text of each item of a valid canvas, with the white space around it. */
export function storedItems(json: string, list: ListName): string[] {
  const value = partsOf(json)
    .map(memberOf)
    .findLast(({ key }) => key === list)?.value;
  return value?.startsWith("[") ? partsOf(value) : [];
}

/** What the top level's first key tells of how a list with no items yet would be laid out. */
function layoutOf({ head, colon }: { head: string; colon: string }) {
  const lead = leadOf(head);
  const gap = gapAfter(colon);
  const indent = /[ \t]*/.exec(lead.slice(lead.lastIndexOf("\n") + 1))?.[0] ?? "";
  if (!lead.includes("\n")) return { itemLead: "", listTail: "", gap, model: `{"a"${colon}0,${gap}"b"${colon}0}` };
  const listTail = lineEnding(lead) + indent;
  const itemLead = listTail + indent;
  // Pretty printers put a space after the colon, and each key on a line of its own.
  const [keyLead, tail] = gap ? [itemLead + indent, itemLead] : ["", ""];
  return { itemLead, listTail, gap, model: `{${keyLead}"a"${colon}0${tail}}` };
}
