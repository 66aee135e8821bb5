import type { Note } from "../../vault/access.js";
import { connectionsOf, type Item, type ListName, parseCanvas } from "../../vault/canvas/canvas.js";
import { storedItems } from "../../vault/canvas/editor.js";
import { counted, type Listing } from "./listing.js";

/** All of a canvas, or one node with its edges and the nodes at their other ends. Items are as stored. */
export function canvasView(id: string, { path, text }: Note, nodeId: string | undefined): Listing {
  const canvas = parseCanvas(path, text);
  const offsetOf = (list: ListName, item: Item) =>
    text.indexOf(storedItems(text, list)[canvas[list].indexOf(item)] ?? "");
  const entries = (list: ListName, items: Item[]) =>
    items.map((item) => ({ list, item, fullId: () => `${id}#@${offsetOf(list, item)}` }));
  const lists = ["nodes", "edges"];
  if (nodeId === undefined) {
    const summary = `${counted(canvas.nodes.length, "node")} and ${counted(canvas.edges.length, "edge")}.`;
    return { summary, lists, entries: [...entries("nodes", canvas.nodes), ...entries("edges", canvas.edges)] };
  }
  const { node, edges, neighbours } = connectionsOf(canvas, nodeId);
  return {
    summary: `The node, with ${counted(edges.length, "edge")} and ${counted(neighbours.length, "neighbour")}.`,
    lists,
    entries: [...entries("nodes", [node]), ...entries("edges", edges), ...entries("nodes", neighbours)],
  };
}
