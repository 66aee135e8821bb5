import type { Pair, ParsedNode, YAMLMap } from "yaml";
import { composeMapping, LOOSE_ENTRY, splitAtKeys, yamlLibrary } from "../note/frontmatter.js";

/** One top-level property. Its offsets are into `source`, which starts at `offset` in the YAML. */
export interface Entry {
  key: string;
  source: string;
  offset: number;
  start: number;
  afterColon: number;
  /** After the value's last character, and so before any comment. */
  end: number;
  /** Absent if the entry is not valid YAML. */
  value?: ParsedNode;
}

export interface Layout {
  entries: Entry[];
  isValid: boolean;
  /** Frontmatter that is one `{…}`, as JSON is. */
  flowRoot?: YAMLMap.Parsed;
}

/** Where the properties stand in YAML whose line breaks are `\n`. */
export function layoutOf(yaml: string): Layout {
  const whole = composeMapping(yaml);
  if (whole) {
    const flowRoot = yamlLibrary().isMap(whole.root) && whole.root.flow ? whole.root : undefined;
    return { entries: entriesOf(whole.root, yaml, 0), isValid: true, flowRoot };
  }
  const entries: Entry[] = [];
  let offset = 0;
  for (const part of splitAtKeys(yaml)) {
    const alone = composeMapping(part);
    entries.push(...(alone ? entriesOf(alone.root, part, offset) : brokenEntry(part, offset)));
    offset += part.length;
  }
  return { entries, isValid: false };
}

function entriesOf(root: ParsedNode | null, source: string, offset: number): Entry[] {
  const { isMap, isScalar } = yamlLibrary();
  if (!isMap(root)) return [];
  return root.items.flatMap((pair) => {
    const { key, value } = pair;
    const colon = isScalar(key) && value && /^\s*:/.exec(source.slice(key.range[1], value.range[0]));
    if (!colon) return [];
    const [start, afterColon] = [key.range[0], key.range[1] + colon[0].length];
    return [{ key: String(key.value ?? ""), source, offset, start, afterColon, end: pairEnd(pair, source), value }];
  });
}

function brokenEntry(source: string, offset: number): Entry[] {
  const key = LOOSE_ENTRY.exec(source)?.[1];
  if (key === undefined) return [];
  const lines = source.split("\n");
  const end = lines.slice(0, lines.findLastIndex((line) => /^\s*[^\s#]/.test(line)) + 1).join("\n").length;
  return [{ key: key.trim(), source, offset, start: 0, afterColon: key.length + 1, end }];
}

function pairEnd({ key, value }: Pair<ParsedNode, ParsedNode | null>, source: string): number {
  return contentEnd(value ?? key, source);
}

/** The parser's own ranges take in the blank lines and comments after a block. */
export function contentEnd(node: ParsedNode, source: string): number {
  const { isMap, isSeq } = yamlLibrary();
  if (isSeq(node) && !node.flow) return contentEnd(node.items.at(-1) as ParsedNode, source);
  if (isMap(node) && !node.flow) return pairEnd(node.items.at(-1) as Pair<ParsedNode, ParsedNode>, source);
  let end = node.range[1];
  while (/[ \t\n]/.test(source[end - 1] ?? "")) end--;
  return end;
}

export function startOfLine(source: string, offset: number): number {
  return offset === 0 ? 0 : source.lastIndexOf("\n", offset - 1) + 1;
}

/** Every line of frontmatter ends in a line break. This is its offset. */
export function endOfLine(source: string, offset: number): number {
  return source.indexOf("\n", offset);
}
