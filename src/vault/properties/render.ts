import { composeMapping } from "../note/frontmatter.js";

/** Where a value is written: on lines of its own, between brackets, or in frontmatter that is JSON. */
export type Setting = "block" | "flow" | "json";

/** What YAML forbids or may take for a line break, beyond what JSON escapes. */
const UNPRINTABLE = /[\x7f-\x9f\u2028\u2029\ufeff\ufffe\uffff]/g;
const PLAIN = /^[\p{L}\p{N}_][^\p{C}\u2028\u2029]*$/u;
/** Text in YAML 1.2, but booleans and base-60 numbers to the many tools that still read 1.1. */
const NOT_TEXT_TO_ALL = /^(?:yes|no|on|off|\d[\d_]*(?::\d\d?)+)$/i;
export const DEFAULT_INDENT = "  ";

function doubleQuoted(text: string): string {
  return JSON.stringify(text).replace(UNPRINTABLE, (char) => `\\u${char.charCodeAt(0).toString(16).padStart(4, "0")}`);
}

/** Bare where every reader takes it for that text. Dates are bare too, which is what makes them dates to Obsidian. */
function renderText(text: string, setting: Setting, like: string): string {
  const quoted = doubleQuoted(text);
  if (setting === "json" || like.startsWith('"')) return quoted;
  if (like.startsWith("'") && !/[\p{C}\u2028\u2029]/u.test(text)) return `'${text.replaceAll("'", "''")}'`;
  if (!PLAIN.test(text) || NOT_TEXT_TO_ALL.test(text) || text.includes("[[")) return quoted;
  if (setting === "flow" && /[,[\]{}]/.test(text)) return quoted;
  return composeMapping(`k: ${text}`)?.values.k === text ? text : quoted;
}

/** A value on one line. `like` is the source of the value that it replaces or joins, whose quotes it takes. */
export function renderInline(value: unknown, setting: Setting, like = ""): string {
  if (typeof value === "string") return renderText(value, setting, like);
  if (typeof value !== "object" || value === null) return JSON.stringify(value);
  const inner = setting === "json" ? setting : "flow";
  if (Array.isArray(value)) return `[${value.map((item) => renderInline(item, inner)).join(", ")}]`;
  return `{${Object.entries(value)
    .map(([key, item]) => renderPair(key, item, inner))
    .join(", ")}}`;
}

export function renderPair(key: string, value: unknown, setting: Setting): string {
  return `${renderInline(key, setting)}: ${renderInline(value, setting)}`;
}

/** The lines under a key that a list or mapping takes. Other values, and empty ones, take none. */
export function renderBelow(value: unknown, listIndent = DEFAULT_INDENT): string[] {
  if (Array.isArray(value)) return value.map((item) => `${listIndent}- ${renderInline(item, "block")}`);
  if (typeof value !== "object" || value === null) return [];
  return Object.entries(value).flatMap(([key, item]) => renderEntry(key, item).map((line) => DEFAULT_INDENT + line));
}

/** The lines of one property, as Obsidian lays them out. */
export function renderEntry(key: string, value: unknown, listIndent?: string): string[] {
  const below = renderBelow(value, listIndent);
  if (below.length > 0 || value === null) return [`${renderInline(key, "block")}:`, ...below];
  return [renderPair(key, value, "block")];
}

/** The frontmatter of a new note, with its fences and a final line break. Undefined values are left out. */
export function renderFrontmatter(properties: Record<string, unknown>): string {
  const lines = Object.entries(properties).flatMap(([key, value]) =>
    value === undefined ? [] : renderEntry(key, value),
  );
  return lines.length === 0 ? "" : ["---", ...lines, "---", ""].join("\n");
}
