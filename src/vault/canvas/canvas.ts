import { VaultError } from "../errors.js";
import { withoutBom } from "../note/lines.js";

export const LISTS = ["nodes", "edges"] as const;
export type ListName = (typeof LISTS)[number];

/** A node or an edge of JSON Canvas 1.0, as stored. Other programs add keys, and may get the known ones wrong. */
export type Item = Record<string, unknown>;
export type Canvas = Record<ListName, Item[]>;

const MOST_LISTED = 20;
const LONGEST_NAME = 40;

/** Obsidian leaves a new canvas empty until something is put on it. Both lists are optional. */
export function parseCanvas(path: string, text: string): Canvas {
  const refuse = (fault: string) =>
    new VaultError("invalid_input", `${path} is not a valid canvas: ${fault}. Its owner has to repair it.`);
  let root: unknown;
  try {
    root = JSON.parse(withoutBom(text).trim() === "" ? "{}" : withoutBom(text));
    // Parsing takes any depth, but its items are written out again.
    JSON.stringify(root);
  } catch {
    throw refuse("it is not JSON, or nests too deeply");
  }
  if (!isItem(root)) throw refuse("it is not a JSON object");
  const listed = (name: ListName) => {
    const list = root[name] ?? [];
    if (Array.isArray(list) && list.every(isItem)) return list;
    throw refuse(`its ${name} are not a list of objects`);
  };
  return { nodes: listed("nodes"), edges: listed("edges") };
}

function isItem(value: unknown): value is Item {
  return typeof value === "object" && value !== null && !Array.isArray(value);
}

/** Ids are strings, but scripts write numbers too. */
function keyOf(id: unknown): unknown {
  return typeof id === "number" ? String(id) : id;
}

export function isSameId(stored: unknown, id: unknown): boolean {
  return keyOf(stored) === keyOf(id);
}

function endsOf(edges: Item[]): unknown[] {
  return edges.flatMap(({ fromNode, toNode }) => [keyOf(fromNode), keyOf(toNode)]);
}

export function touches(edge: Item, node: Item): boolean {
  return isSameId(edge.fromNode, node.id) || isSameId(edge.toNode, node.id);
}

/** The one item with this id, in any of the lists. */
export function findItem(
  canvas: Canvas,
  id: string,
  lists: readonly ListName[] = LISTS,
): { list: ListName; item: Item } {
  const [found, another] = lists.flatMap((list) =>
    canvas[list].filter((item) => isSameId(item.id, id)).map((item) => ({ list, item })),
  );
  const quoted = JSON.stringify(id);
  if (found && !another) return found;
  if (found) {
    const advice = found.list === another?.list ? "Its owner has to give each its own." : "Give type too.";
    throw new VaultError("ambiguous", `Several items have the id ${quoted}. ${advice}`);
  }
  const kind = lists.map((list) => list.slice(0, -1)).join(" or ");
  const known = canvas.nodes.slice(0, MOST_LISTED).map(describe).join(", ");
  const more = canvas.nodes.length > MOST_LISTED ? ", and more" : "";
  const advice = known ? `Its nodes: ${known}${more}. fetch with the view canvas lists all ids.` : "It has no nodes.";
  throw new VaultError("not_found", `The canvas has no ${kind} with the id ${quoted}. ${advice}`);
}

function describe({ id, text, file, url, label }: Item): string {
  const name = [text, file, url, label].find((value) => typeof value === "string") ?? "";
  return `${JSON.stringify(id ?? null).slice(0, LONGEST_NAME)} (${name.slice(0, LONGEST_NAME).split("\n", 1)[0]})`;
}

/** A node, the edges that touch it, and the nodes at their other ends. */
export function connectionsOf(canvas: Canvas, id: string) {
  const { item: node } = findItem(canvas, id, ["nodes"]);
  const edges = canvas.edges.filter((edge) => touches(edge, node));
  const ends = new Set(endsOf(edges));
  const neighbours = canvas.nodes.filter((other) => other !== node && ends.has(keyOf(other.id)));
  return { node, edges, neighbours };
}

/** For a change made to the text alone, as an undo is: whether it leaves a canvas, with no further edge loose. */
export function staysWhole(before: string, after: string): boolean {
  const looseEnds = (text: string) => {
    const { nodes, edges } = parseCanvas("", text);
    const ids = new Set(nodes.map(({ id }) => keyOf(id)));
    return endsOf(edges).filter((end) => !ids.has(end)).length;
  };
  try {
    return looseEnds(after) <= looseEnds(before);
  } catch {
    return false;
  }
}
