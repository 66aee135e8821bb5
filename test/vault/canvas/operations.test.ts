import fc from "fast-check";
import { expect, test } from "vitest";
import { type CanvasOperation, editCanvasText } from "../../../src/vault/canvas/operations.js";
import type { Json } from "../../support/caller.js";
import { RUNS } from "../note/arbitraries.js";

const edited = (text: string, ...operations: CanvasOperation[]) => editCanvasText("M.canvas", text, operations).text;
const read = (text: string): Json => JSON.parse(text.replace("\ufeff", ""));
const BOX = { x: 0, y: 0, width: 100, height: 50 };
const overlap = (a: Json, b: Json) =>
  a.x < b.x + b.width && b.x < a.x + a.width && a.y < b.y + b.height && b.y < a.y + a.height;

const asObsidian = (canvas: Json) => {
  const list = (items: Json[]) =>
    items.length === 0 ? "[]" : `[\n${items.map((item) => `\t\t${JSON.stringify(item)}`).join(",\n")}\n\t]`;
  const members = Object.entries(canvas).map(
    ([key, value]) => `\t"${key}":${Array.isArray(value) ? list(value) : JSON.stringify(value)}`,
  );
  return `{\n${members.join(",\n")}\n}`;
};
const LAYOUTS: ((canvas: Json) => string)[] = [
  asObsidian,
  (canvas) => JSON.stringify(canvas),
  (canvas) => `${JSON.stringify(canvas, null, 2)}\n`,
  (canvas) => `\ufeff${JSON.stringify(canvas, null, "\t").replaceAll("\n", "\r\n")}`,
];

test.each(["", "{}", "{ }"])("a blank canvas, %j, is laid out as Obsidian does it", (blank) => {
  expect(edited(blank, { op: "add", id: "a", text: "Hi", ...BOX })).toBe(
    '{\n\t"nodes":[\n\t\t{"id":"a","type":"text","text":"Hi","x":0,"y":0,"width":100,"height":50}\n\t],\n\t"edges":[]\n}',
  );
});

test("values that a rewrite would respell keep their bytes", () => {
  const node =
    '{ "id" : 7, "big": 12345678901234567890, "e": "\\u00e9\\\\", "n": {"text": [1.0, "]},"]}, "type": "text"';
  const before = `{"v": 1e3, "nodes": [${node}, "text" : "a", "color": "1" }]}`;
  expect(edited(before, { op: "update", id: "7", text: "b", color: "" })).toBe(
    `{"v": 1e3, "nodes": [${node}, "text" : "b" }]}`,
  );
  expect(edited(before, { op: "update", id: "7", text: "a" })).toBe(before);
  expect(read(edited(before, { op: "add", id: "e", fromNode: "7", toNode: "7" })).edges).toEqual([
    { id: "e", fromNode: 7, fromSide: "right", toNode: 7, toSide: "left" },
  ]);
});

test("a node goes beside the one that it is connected to, and a group grows around what is put in it", () => {
  const { nodes, edges } = read(
    edited(
      "",
      { op: "add", id: "a", text: "A", ...BOX },
      { op: "add", id: "b", text: "B", height: 50 },
      { op: "add", fromNode: "a", toNode: "b", label: "then" },
      { op: "add", id: "g", type: "group", x: -20, y: 200, width: 200, height: 100 },
      { op: "add", text: "1", near: "g", width: 100, height: 50 },
      { op: "add", text: "2", near: "g", width: 100, height: 50 },
      { op: "add", id: "under", type: "group", x: -10, y: -10, width: 120, height: 70 },
    ),
  );
  expect(nodes.map(({ x, y, height }: Json) => [x, y, height])).toEqual([
    ...[
      [-10, -10, 70],
      [0, 0, 50],
      [260, 0, 50],
    ],
    ...[
      [-20, 200, 220],
      [20, 240, 50],
      [20, 330, 50],
    ],
  ]);
  expect(edges).toMatchObject([{ fromSide: "right", toSide: "left", label: "then" }]);
});

test("new groups have room to grow, whatever else the call adds", () => {
  const members = ["g", "h"].flatMap((near) => Array(8).fill({ op: "add", file: "A.md", near }));
  const loose = Array(6).fill({ op: "add", text: "loose" });
  const groups = ["g", "h"].map((id) => ({ op: "add", id, type: "group" }) as const);
  const { nodes } = read(edited("", ...groups, ...loose, ...members));
  const overlapped = nodes.map((node: Json) => nodes.filter((other: Json) => overlap(node, other)).length - 1);
  expect(overlapped).toEqual([8, 8, ...loose.map(() => 0), ...members.map(() => 1)]);
});

test.each<[CanvasOperation, string]>([
  [{ op: "add" }, "Say what to add"],
  [{ op: "add", text: "a", url: "https://example.com" }, "Adding a text node does not take url."],
  [{ op: "add", fromNode: "a" }, "Adding an edge needs toNode."],
  [{ op: "add", fromNode: "a", toNode: "z" }, 'The canvas has no node with the id "z". Its nodes: "a" (A), "g" ().'],
  [{ op: "add", id: "g", text: "" }, 'The id "g" is taken.'],
  [{ op: "add", text: "", x: 1 }, "Give both x and y"],
  [{ op: "add", text: "", color: "red" }, "color is 1 (red)"],
  [{ op: "add", url: "javascript:1" }, "url has to be a whole address"],
  [{ op: "add", text: "", near: "g" }, "The group is full"],
  [{ op: "update", id: "a", color: "1" }, 'Several items have the id "a". Give type too.'],
  [{ op: "update", id: "g", text: "x" }, "Updating this node does not take text."],
  [{ op: "update", id: "g" }, "Give something to change."],
  [{ op: "remove" }, "remove needs the id"],
])("%j is refused", (operation, message) => {
  const nodes = [
    { id: "a", type: "text", text: "A", ...BOX, x: 200 },
    { id: "g", type: "group", ...BOX },
  ];
  const text = JSON.stringify({ nodes, edges: [{ id: "a", fromNode: "a", toNode: "g" }] });
  expect(() => edited(text, operation)).toThrow(`Operation 1 of 1 failed, so nothing was changed. ${message}`);
});

test.each(["{", "[]", '{"nodes":{}}', '{"edges":[null]}'])("%s is no canvas", (text) => {
  expect(() => edited(text)).toThrow("M.canvas is not a valid canvas");
});

const words = fc.oneof(fc.string({ unit: fc.constantFrom(...'a"\\{}[],: \n🌱') }), fc.constant(""));
const place = fc.record({ x: fc.nat(900), y: fc.nat(900), width: fc.nat(500), height: fc.nat(500) });
const someCanvas = fc.array(fc.tuple(words, place), { maxLength: 4 }).map((cards) => ({
  nodes: cards.map(([text, box], at) => ({ id: `n${at}`, type: "text", text, ...box, own: { text: [text] } })),
  edges: cards.slice(1).map((_, at) => ({ id: `e${at}`, fromNode: `n${at}`, toNode: `n${at + 1}` })),
  metadata: { version: "1.0" },
}));
const steps = fc.array(fc.tuple(fc.constantFrom("add", "near", "edge", "update", "remove"), fc.nat(), words));

test("any operations give what a model of them gives, in the file's own layout, with no new node over another", () => {
  const property = fc.property(someCanvas, steps, fc.constantFrom(...LAYOUTS), (canvas, steps, layOut) => {
    let text = layOut(canvas);
    const model: Json = structuredClone(canvas);
    for (const [at, [kind, pick, words]] of steps.entries()) {
      const id = `s${at}`;
      const node = model.nodes[pick % model.nodes.length];
      if (kind === "add" || kind === "near" || !node) {
        text = edited(text, { op: "add", id, text: words, ...(kind === "near" && node && { near: node.id }) });
        const { x, y, width, height } = read(text).nodes.at(-1);
        expect(model.nodes.filter((other: Json) => overlap(other, { x, y, width, height }))).toEqual([]);
        model.nodes.push({ id, type: "text", text: words, x, y, width, height });
      } else if (kind === "edge") {
        const edge = { id, fromNode: node.id, fromSide: "top", toNode: model.nodes[0].id, toSide: "left" } as const;
        text = edited(text, { op: "add", ...edge });
        model.edges.push(edge);
      } else if (kind === "update") {
        text = edited(text, { op: "update", id: node.id, text: words, color: "2" });
        Object.assign(node, { text: words, color: "2" });
      } else {
        text = edited(text, { op: "remove", id: node.id });
        model.nodes = model.nodes.filter((other: Json) => other !== node);
        model.edges = model.edges.filter((edge: Json) => edge.fromNode !== node.id && edge.toNode !== node.id);
      }
      expect(text).toBe(layOut(model));
    }
  });
  fc.assert(property, { ...RUNS, numRuns: 400 });
});
