import { parseCanvas } from "../canvas/canvas.js";
import type { ConfigReader } from "../config.js";
import { addedActiveText } from "./added.js";
import { isRemote } from "./addresses.js";

const LOADS_URL =
  "Obsidian would load this address from the network whenever the canvas is open. " +
  "Add a text node that holds a link, [text](url), instead.";

/**
 * Why a canvas could run code or load something that it did not before. Each new string is decoded and judged alone,
 * as Obsidian renders each card alone: a fence that one leaves open protects nothing in the next.
 */
export async function whyCanvasIsActive(path: string, before: string, after: string, readConfig: ConfigReader) {
  const known = stringsOf(path, before);
  for (const [identity, { key, value }] of stringsOf(path, after)) {
    if (known.has(identity)) continue;
    const loads = key === "url" || ((key === "file" || key === "background") && isRemote(value));
    const advice = loads ? LOADS_URL : (await addedActiveText("", value, readConfig))?.advice;
    if (advice)
      return `In ${path}, the ${key.slice(0, 40)} that starts ${JSON.stringify(value.slice(0, 40))}: ${advice}`;
  }
  return undefined;
}

function stringsOf(path: string, json: string): Map<string, { key: string; value: string }> {
  const { nodes, edges } = parseCanvas(path, json);
  const entries = [...nodes, ...edges].flatMap((item) => Object.entries(item));
  return new Map(
    entries.flatMap(([key, value]) =>
      typeof value === "string" ? [[JSON.stringify([key, value]), { key, value }]] : [],
    ),
  );
}
