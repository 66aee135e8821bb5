/** `key: value` or `key:`, and `- item` or `-`. */
const ENTRY = /^(\p{L}[\p{L}\p{N}_-]{0,99}):(?: +(.*))?$/u;
const ITEM = /^( *)-(?: +(.*))?$/;
/** Starts with a letter or a date, and has nothing that could start a comment or a mapping. */
const TEXT = /^(?:\p{L}|\d{4}-\d\d-)(?:[^:#]|:[^ #])*$/u;
const QUOTED = /^"[^"\\]*"$|^'[^']*'$/;
const WHOLE_NUMBER = /^(?:0|[1-9]\d{0,14})$/;
const KEYWORDS = new Map<string, unknown>(Object.entries({ "": null, null: null, true: true, false: false }));
/** Tabs, control characters and unusual spaces have rules of their own. */
const UNUSUAL = /[^\S \n]|[^\P{Cc}\n]/u;
const MAX_LINE = 2000;

/**
 * Reads the flat properties that Obsidian writes far faster than a full parser does.
 * Gives `undefined` at the first thing that is not plainly one of them.
 */
export function readPlainYaml(yaml: string): Record<string, unknown> | undefined {
  if (UNUSUAL.test(yaml)) return undefined;
  const properties: Record<string, unknown> = {};
  let list: { key: string; items: unknown[]; indent?: string } | undefined;
  for (const rawLine of yaml.split("\n")) {
    const line = rawLine.trimEnd();
    if (line === "") continue;
    if (line.length > MAX_LINE) return undefined;
    const item = ITEM.exec(line);
    const [, start, text = ""] = item ?? ENTRY.exec(line) ?? [];
    const value = readValue(text);
    if (start === undefined || value === undefined) return undefined;
    if (item) {
      if (!list || (list.indent ?? start) !== start) return undefined;
      list.indent = start;
      list.items.push(value);
      properties[list.key] = list.items;
    } else {
      if (KEYWORDS.has(start.toLowerCase())) return undefined;
      properties[start] = value;
      list = text === "" ? { key: start, items: [] } : undefined;
    }
  }
  return properties;
}

function readValue(text: string): unknown {
  if (!text.startsWith("[")) return readScalar(text);
  if (text === "[]") return [];
  if (!/^\[[^[\]{}:]+\]$/.test(text)) return undefined;
  const items = text.slice(1, -1).split(",");
  const values = items.map((item) => readScalar(item.trim()) ?? undefined);
  return values.includes(undefined) ? undefined : values;
}

function readScalar(text: string): unknown {
  if (KEYWORDS.has(text.toLowerCase())) return KEYWORDS.get(text);
  if (TEXT.test(text)) return text;
  if (QUOTED.test(text)) return text.slice(1, -1);
  return WHOLE_NUMBER.test(text) ? Number(text) : undefined;
}
