import { withoutBom } from "../note/lines.js";

/**
 * Edits the text of valid JSON, so that all else keeps its bytes. An array or object is cut at its own commas into
 * parts, each with the white space around it; joined again they are the same text.
 */

/** The white space before and after a text, and what lies between. */
function unpad(text: string): [lead: string, core: string, tail: string] {
  const core = text.trim();
  const start = text.length - text.trimStart().length;
  return [text.slice(0, start), core, text.slice(start + core.length)];
}

function endOfString(json: string, start: number): number {
  let at = start + 1;
  while (json[at] !== '"') at += json[at] === "\\" ? 2 : 1;
  return at + 1;
}

/** Each string that is a key's value, at any depth, with the span inside its quotes. Text that is not JSON has none. */
export function canvasStrings(json: string): { key: string; value: string; start: number; end: number }[] {
  try {
    JSON.parse(withoutBom(json));
  } catch {
    return [];
  }
  const found = [];
  let [previous, end] = [0, 0];
  for (let start = json.indexOf('"'); start >= 0; start = json.indexOf('"', end)) {
    const key = json.slice(end, start).trim() === ":" && JSON.parse(json.slice(previous, end));
    [previous, end] = [start, endOfString(json, start)];
    if (key !== false) found.push({ key, value: JSON.parse(json.slice(start, end)), start: start + 1, end: end - 1 });
  }
  return found;
}

export function partsOf(container: string): string[] {
  const inside = container.trim().slice(1, -1);
  const parts: string[] = [];
  let [start, depth] = [0, 0];
  for (let at = 0; at < inside.length; at++) {
    const character = inside[at];
    if (character === '"') at = endOfString(inside, at) - 1;
    else if (character === "{" || character === "[") depth++;
    else if (character === "}" || character === "]") depth--;
    else if (character === "," && depth === 0) {
      parts.push(inside.slice(start, at));
      start = at + 1;
    }
  }
  return inside.trim() === "" ? [] : [...parts, inside.slice(start)];
}

function withParts(container: string, parts: string[]): string {
  const [lead, core, tail] = unpad(container);
  return lead + core[0] + parts.join(",") + core.at(-1) + tail;
}

export function leadOf(part: string): string {
  return unpad(part)[0];
}

/** The white space before the first part and after the last belongs to the brackets, and stays with them. */
export function withoutParts(parts: string[], isGone: (index: number) => boolean): string[] {
  const kept = parts.filter((_, index) => !isGone(index));
  if (kept.length === 0) return kept;
  kept[0] = leadOf(parts[0] as string) + (kept[0] as string).trimStart();
  kept[kept.length - 1] = (kept.at(-1) as string).trimEnd() + unpad(parts.at(-1) as string)[2];
  return kept;
}

/** Spaces the new part as the others are. `gap` follows a comma if no two parts show what does. */
export function withPart(parts: string[], index: number, core: string, gap: string): string[] {
  const [first, second] = parts;
  if (first === undefined) return [core];
  const lead = second === undefined ? (leadOf(first).includes("\n") ? leadOf(first) : gap) : leadOf(second);
  if (index === 0) return [leadOf(first) + core, lead + first.trimStart(), ...parts.slice(1)];
  const before = parts[index - 1] as string;
  return parts.toSpliced(index - 1, 1, before.trimEnd(), lead + core + unpad(before)[2]);
}

/** An object's part: `head` runs up to the value, and `colon` is its end, from the key on. */
export function memberOf(part: string) {
  const keyStart = part.indexOf('"');
  const keyEnd = endOfString(part, keyStart);
  const afterColon = part.indexOf(":", keyEnd) + 1;
  const [gap, value, tail] = unpad(part.slice(afterColon));
  const head = part.slice(0, afterColon) + gap;
  return { key: JSON.parse(part.slice(keyStart, keyEnd)) as string, head, colon: head.slice(keyEnd), value, tail };
}

/** The space that an object with this colon has after its commas, when it is on one line. */
export function gapAfter(colon: string): string {
  return colon.endsWith(" ") ? " " : "";
}

/** Sets a key, in an object that has some, to JSON text; `undefined` removes it. Of repeated keys the last counts. */
export function withMember(object: string, key: string, json: string | undefined): string {
  const parts = partsOf(object);
  const members = parts.map(memberOf);
  if (json === undefined)
    return withParts(
      object,
      withoutParts(parts, (index) => members[index]?.key === key),
    );
  const index = members.findLastIndex((member) => member.key === key);
  const old = members[index];
  if (old) return withParts(object, parts.with(index, old.head + json + old.tail));
  const colon = members[0]?.colon ?? ":";
  return withParts(object, withPart(parts, parts.length, JSON.stringify(key) + colon + json, gapAfter(colon)));
}

/** An object of plain values, laid out like `model`, which has at least one key. */
export function objectLike(model: string, values: Record<string, unknown>): string {
  const parts = partsOf(model);
  const [first = "", second = first] = parts;
  const { colon } = memberOf(first);
  const members = Object.entries(values)
    .filter(([, value]) => value !== undefined)
    .map(([key, value], index) => leadOf(index ? second : first) + JSON.stringify(key) + colon + JSON.stringify(value));
  return `{${members.join(",")}${unpad(parts.at(-1) as string)[2]}}`;
}
