import { randomBytes } from "node:crypto";
import { isScript } from "../active-text/addresses.js";
import { VaultError } from "../errors.js";
import { checkStep, takeSteps } from "../note/edit-steps.js";
import { withLineEnding } from "../note/lines.js";
import { type Canvas, findItem, type Item, isSameId, LISTS, touches } from "./canvas.js";
import { type CanvasEditor, canvasEditor } from "./editor.js";
import {
  type Box,
  boxOf,
  encloses,
  facingSides,
  loosePlacer,
  placeBeside,
  placeInGroup,
  type Size,
  usualSize,
} from "./placement.js";

export const ITEM_TYPES = ["text", "file", "link", "group", "edge"] as const;
type ItemType = (typeof ITEM_TYPES)[number];

/** But for `op` and `near`, the keys are those of JSON Canvas 1.0. */
export interface CanvasOperation extends Partial<Box>, Partial<Record<TextKey, string>> {
  op: "add" | "update" | "remove";
  type?: ItemType;
}
type TextKey = "id" | "near" | "color" | (typeof OWN_KEYS)[ItemType]["needs" | "takes"][number];

const GEOMETRY = ["x", "y", "width", "height"];
const OWN_KEYS = {
  text: { needs: ["text"], takes: [] },
  file: { needs: ["file"], takes: ["subpath"] },
  link: { needs: ["url"], takes: [] },
  group: { needs: [], takes: ["label", "background", "backgroundStyle"] },
  edge: { needs: ["fromNode", "toNode"], takes: ["fromSide", "toSide", "fromEnd", "toEnd", "label"] },
} as const;
/** An empty string takes these away. */
const OPTIONAL = ["label", "color", "subpath", "background"];

export interface Touched extends Partial<Box> {
  id: string;
  /** Of a removed node. */
  removedEdges?: number;
}

/** Applies all the operations in order, or throws. The files that they name have been checked already. */
export function editCanvasText(path: string, text: string, operations: CanvasOperation[]) {
  const editor = canvasEditor(path, text);
  const placeLoose = loosePlacer(editor.canvas.nodes);
  const touched = takeSteps(operations, "Operation", (operation, index): Touched => {
    if (operation.op === "remove") return remove(editor, operation);
    if (operation.op === "update") return update(editor, operation);
    const type = typeOf(operation);
    const takes = ["id", "type", ...keysOf(type), ...(type === "edge" ? [] : ["near"])];
    checkStep(operation, `Adding ${type === "edge" ? "an edge" : `a ${type} node`}`, [...OWN_KEYS[type].needs], takes);
    const id = newId(editor.canvas, operation.id);
    if (type === "edge") return addEdge(editor, id, operation);
    const box = place(editor, type, operation, operations.slice(index + 1), placeLoose);
    // Later nodes are drawn over earlier ones, so a group goes before its members.
    const member = type === "group" ? editor.canvas.nodes.findIndex((node) => encloses(box, boxOf(node))) : -1;
    editor.add("nodes", { id, type, ...valuesOf(operation), ...box }, member < 0 ? undefined : member);
    return { id, ...box };
  });
  return { text: editor.text(), touched };
}

function typeOf(operation: CanvasOperation): ItemType {
  const type = operation.type ?? ITEM_TYPES.find((type) => OWN_KEYS[type].needs.some((key) => key in operation));
  if (type) return type;
  throw new VaultError("invalid_input", "Say what to add: text, file, url, fromNode and toNode, or the type group.");
}

/** Of a node of a type that only some plugin knows, the place and colour can still be changed. */
function keysOf(type: unknown): string[] {
  const known = ITEM_TYPES.find((name) => name === type);
  const own = known ? [...OWN_KEYS[known].needs, ...OWN_KEYS[known].takes] : [];
  return [...own, "color", ...(type === "edge" ? [] : GEOMETRY)];
}

function newId(canvas: Canvas, id = randomBytes(8).toString("hex")): string {
  if (!/^[\p{L}\p{N}_-]{1,64}$/u.test(id)) {
    throw new VaultError("invalid_input", "A new id is up to 64 letters, digits, hyphens and underscores.");
  }
  if (!LISTS.some((list) => canvas[list].some((item) => isSameId(item.id, id)))) return id;
  throw new VaultError("conflict", `The id "${id}" is taken. Choose another, or leave it out.`);
}

/** What the operation writes into its item. */
function valuesOf({ op: _op, id: _id, type: _type, near: _near, ...given }: CanvasOperation): Item {
  const { text, subpath, color, url } = given;
  if (color && !/^(?:[1-6]|#[\da-f]{3}|#[\da-f]{6})$/i.test(color)) {
    const presets = "1 (red), 2 (orange), 3 (yellow), 4 (green), 5 (cyan), 6 (purple)";
    throw new VaultError("invalid_input", `color is ${presets}, or hex such as #336699.`);
  }
  if (url !== undefined && (!URL.canParse(url) || isScript(url))) {
    throw new VaultError("invalid_input", "url has to be a whole address, such as https://example.com.");
  }
  const values = {
    ...given,
    ...(text && { text: withLineEnding(text, "\n") }),
    ...(subpath && { subpath: subpath.replace(/^#?/, "#") }),
  };
  return Object.fromEntries(
    Object.entries(values).map(([key, value]) => [key, value === "" && OPTIONAL.includes(key) ? undefined : value]),
  );
}

function nodeWithId(canvas: Canvas, id: string): Item {
  return findItem(canvas, id, ["nodes"]).item;
}

function place(
  editor: CanvasEditor,
  type: ItemType,
  { id, x, y, width, height, near, text }: CanvasOperation,
  later: CanvasOperation[],
  placeLoose: ReturnType<typeof loosePlacer>,
): Box {
  const { nodes } = editor.canvas;
  const usual = usualSize(text, type, width);
  const size = { width: width ?? usual.width, height: height ?? usual.height };
  if (x !== undefined && y !== undefined && near === undefined) return { x, y, ...size };
  if ((x ?? y) !== undefined) throw new VaultError("invalid_input", "Give both x and y, or near, or none of them.");
  if (near !== undefined) return placeNear(editor, near, size, nodes);
  const connected = firstConnected(nodes, id, later);
  return ordered(connected ? placeBeside(connected, size, nodes) : placeLoose(type, size, nodes));
}

/** Beside a node, or inside a group, which grows if it has to. */
function placeNear(editor: CanvasEditor, near: string, size: Size, obstacles: Item[]): Box {
  const anchor = nodeWithId(editor.canvas, near);
  if (anchor.type !== "group") return ordered(placeBeside(anchor, size, obstacles));
  const { box, grown } = placeInGroup(anchor, size, obstacles);
  editor.update("nodes", anchor, { ...grown });
  return ordered(box);
}

const ordered = ({ x, y, width, height }: Box): Box => ({ x, y, width, height });

/** The node that a later operation will connect the new one to, so that their edge is short. */
function firstConnected(nodes: Item[], id: string | undefined, later: CanvasOperation[]): Item | undefined {
  if (id === undefined) return undefined;
  const ends = later.flatMap(
    ({ fromNode, toNode }) => (toNode === id ? fromNode : fromNode === id ? toNode : []) ?? [],
  );
  return ends.map((end) => nodes.find((node) => isSameId(node.id, end))).find((node) => node !== undefined);
}

function addEdge({ canvas, add }: CanvasEditor, id: string, operation: CanvasOperation): Touched {
  const from = nodeWithId(canvas, operation.fromNode as string);
  const to = nodeWithId(canvas, operation.toNode as string);
  const { fromSide, toSide } = facingSides(boxOf(from), boxOf(to));
  const { fromNode: _from, toNode: _to, ...values } = valuesOf(operation);
  add("edges", { id, fromNode: from.id, fromSide, toNode: to.id, toSide, ...values });
  return { id };
}

function targetOf(canvas: Canvas, { op, id, type }: CanvasOperation) {
  if (id === undefined) throw new VaultError("invalid_input", `${op} needs the id of a node or an edge.`);
  const { list, item } = findItem(canvas, id, type && [type === "edge" ? "edges" : "nodes"]);
  const actual = list === "edges" ? "edge" : item.type;
  if (type === undefined || type === actual) return { id, list, item, type: actual };
  throw new VaultError(
    "invalid_input",
    `That is no ${type} node, and a type cannot change. Remove it and add another.`,
  );
}

function update(editor: CanvasEditor, operation: CanvasOperation): Touched {
  const { id, list, item, type } = targetOf(editor.canvas, operation);
  checkStep(
    operation,
    `Updating this ${list.slice(0, -1)}`,
    ["id"],
    ["type", ...keysOf(type), ...(list === "nodes" && type !== "group" ? ["near"] : [])],
  );
  const values = valuesOf(operation);
  const box = operation.near === undefined ? undefined : moved(editor, item, operation);
  Object.assign(values, box);
  if (Object.keys(values).length === 0) throw new VaultError("invalid_input", "Give something to change.");
  for (const end of ["fromNode", "toNode"] as const) {
    if (operation[end] !== undefined) values[end] = nodeWithId(editor.canvas, operation[end]).id;
  }
  editor.update(list, item, values);
  return { id, ...box };
}

function moved(editor: CanvasEditor, node: Item, { near, x, y, width, height }: CanvasOperation): Box {
  if ((x ?? y) !== undefined) throw new VaultError("invalid_input", "Give x and y, or near, not both.");
  const box = boxOf(node);
  const others = editor.canvas.nodes.filter((other) => other !== node);
  return placeNear(editor, near as string, { width: width ?? box.width, height: height ?? box.height }, others);
}

function remove(editor: CanvasEditor, operation: CanvasOperation): Touched {
  const { id, list, item } = targetOf(editor.canvas, operation);
  checkStep(operation, "remove", ["id"], ["type"]);
  editor.remove(list, [item]);
  if (list === "edges") return { id };
  const edges = editor.canvas.edges.filter((edge) => touches(edge, item));
  editor.remove("edges", edges);
  return { id, removedEdges: edges.length };
}
