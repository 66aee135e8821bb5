import { VaultError } from "../errors.js";
import type { Item } from "./canvas.js";

export interface Size {
  width: number;
  height: number;
}
export interface Box extends Size {
  x: number;
  y: number;
}

const GAP = 40;
/** Room for an edge and its label. */
const EDGE_GAP = 160;
const COLUMNS = 4;
const USUAL_WIDTH = 400;
const TEXT = { linePixels: 28, characterPixels: 9, padding: 50, tallest: 800 };

const right = ({ x, width }: Box) => x + width;
const bottom = ({ y, height }: Box) => y + height;
const sharesColumn = (a: Box, b: Box) => a.x < right(b) && b.x < right(a);
const overlaps = (a: Box, b: Box) => sharesColumn(a, b) && a.y < bottom(b) && b.y < bottom(a);

/** A group's members are the nodes that lie wholly inside it. Nothing else records them. */
export function encloses(outer: Box, inner: Box): boolean {
  return outer.x <= inner.x && outer.y <= inner.y && right(outer) >= right(inner) && bottom(outer) >= bottom(inner);
}

export function boxOf(node: Item): Box {
  const measure = (value: unknown) => (typeof value !== "object" && Number.isFinite(Number(value)) ? Number(value) : 0);
  return { x: measure(node.x), y: measure(node.y), width: measure(node.width), height: measure(node.height) };
}

/** A text card is made tall enough to show its text, roughly. */
export function usualSize(text: string | undefined, type: string, width?: number): Size {
  if (type === "group") return { width: 2 * USUAL_WIDTH + 3 * GAP, height: 300 };
  if (text === undefined) return { width: USUAL_WIDTH, height: USUAL_WIDTH };
  const perLine = Math.max(1, ((width ?? USUAL_WIDTH) - TEXT.padding) / TEXT.characterPixels);
  const lines = text.split("\n").reduce((sum, line) => sum + Math.max(1, Math.ceil(line.length / perLine)), 0);
  return { width: USUAL_WIDTH, height: Math.min(TEXT.tallest, lines * TEXT.linePixels + TEXT.padding) };
}

/** The highest free place at or below `start`. Coordinates are whole numbers in the specification. */
function slideDown(start: Box, obstacles: Box[]): Box {
  const box = { ...start, x: Math.ceil(start.x), y: Math.ceil(start.y) };
  for (const other of obstacles.filter((other) => sharesColumn(box, other)).sort((a, b) => a.y - b.y)) {
    if (other.y < bottom(box) + GAP && box.y < bottom(other) + GAP) box.y = Math.ceil(bottom(other)) + GAP;
  }
  return box;
}

/** To the right of the node, and of any group that holds it. */
export function placeBeside(anchor: Item, size: Size, nodes: Item[]): Box {
  const [box, all] = [boxOf(anchor), nodes.map(boxOf)];
  const edge = all.reduce((most, other) => (encloses(other, box) ? Math.max(most, right(other)) : most), right(box));
  return slideDown({ ...size, x: edge + EDGE_GAP, y: box.y }, all);
}

/** Returns the box, and the size to which the group has to grow for it, which may be the size that it has. */
export function placeInGroup(group: Item, size: Size, nodes: Item[]): { box: Box; grown: Size } {
  const frame = boxOf(group);
  const others = nodes.filter((node) => node !== group).map((node) => ({ ...boxOf(node), type: node.type }));
  const isAround = (other: (typeof others)[number]) => other.type === "group" && encloses(other, frame);
  const obstacles = others.filter((other) => !isAround(other));
  const columns = Math.floor((frame.width - GAP) / (size.width + GAP));
  const [box] = Array.from({ length: Math.min(Math.max(1, columns), 4 * COLUMNS) }, (_, column) =>
    slideDown({ ...size, x: frame.x + GAP + column * (size.width + GAP), y: frame.y + GAP }, obstacles),
  ).sort((a, b) => a.y - b.y) as [Box];
  const grown = {
    width: right(box) > right(frame) ? Math.ceil(right(box) + GAP - frame.x) : frame.width,
    height: bottom(box) > bottom(frame) ? Math.ceil(bottom(box) + GAP - frame.y) : frame.height,
  };
  const after = { ...frame, ...grown };
  const takesIn = obstacles.some((other) => overlaps(after, other) && !overlaps(frame, other));
  if (!takesIn && others.filter(isAround).every((outer) => encloses(outer, after))) return { box, grown };
  throw new VaultError(
    "conflict",
    "The group is full, and cannot grow without covering other nodes. Give a smaller size, or x and y, or no near.",
  );
}

/**
 * Places the nodes that belong nowhere in particular: cards in rows below all that the canvas had, and groups to the
 * right of everything, where they can grow downwards.
 */
export function loosePlacer(original: Item[]) {
  const extent = (nodes: Item[], pick: (a: number, b: number) => number, side: (box: Box) => number, gap = 0) =>
    nodes.length === 0 ? 0 : nodes.map((node) => side(boxOf(node))).reduce((a, b) => pick(a, b)) + gap;
  const left = extent(original, Math.min, ({ x }) => x);
  const top = extent(original, Math.max, bottom, 2 * GAP);
  const groups: Box[] = [];
  let cards = 0;
  return (type: string, size: Size, nodes: Item[]): Box => {
    const obstacles = nodes.map(boxOf);
    if (type === "group") {
      const start = { x: extent(nodes, Math.max, right, EDGE_GAP), y: extent(nodes, Math.min, ({ y }) => y) };
      groups.push(slideDown({ ...size, ...start }, obstacles));
      return groups.at(-1) as Box;
    }
    const start = { ...size, x: left + (cards++ % COLUMNS) * (USUAL_WIDTH + EDGE_GAP), y: top };
    // A card under a new group would keep that from growing.
    if (groups.some((group) => sharesColumn(group, start))) start.x = (groups[0] as Box).x - EDGE_GAP - size.width;
    return slideDown(start, obstacles);
  };
}

/** The sides of two nodes that face each other. */
export function facingSides(from: Box, to: Box): { fromSide: string; toSide: string } {
  if (to.x >= right(from)) return { fromSide: "right", toSide: "left" };
  if (from.x >= right(to)) return { fromSide: "left", toSide: "right" };
  return to.y >= from.y ? { fromSide: "bottom", toSide: "top" } : { fromSide: "top", toSide: "bottom" };
}
