import { createRequire } from "node:module";
import type { CST, Document } from "yaml";
import { type Lines, lineStart, lineText, withLineEnding } from "./lines.js";
import { readPlainYaml } from "./plain-yaml.js";

export type Properties = Record<string, unknown>;

/** Properties past this many characters of YAML are not read. The note's text is unaffected. */
export const MAX_YAML_LENGTH = 65_536;
const MAX_DEPTH = 32;
const MAX_ALIASES = 100;

// The check for repeated keys is quadratic, and a repeated key is no reason to lose the others.
const YAML_OPTIONS = { uniqueKeys: false, resolveKnownTags: false, logLevel: "error" } as const;

const require = createRequire(import.meta.url);
export const yamlLibrary = (): typeof import("yaml") => require("yaml");

export function isFrontmatterFence(line: string): boolean {
  return /^---[ \t]*$/.test(line);
}

/** The first line after the frontmatter; 0 when there is none. */
export function findBodyLine(note: Lines): number {
  if (!isFrontmatterFence(lineText(note, 0))) return 0;
  for (let line = 1; line < note.lineStarts.length; line++) {
    if (isFrontmatterFence(lineText(note, line))) return line + 1;
  }
  return 0;
}

export function readProperties(note: Lines, bodyLine: number): Properties {
  if (bodyLine < 3) return {};
  let yaml = withLineEnding(note.text.slice(lineStart(note, 1), lineStart(note, bodyLine - 1)), "\n");
  if (yaml.length > MAX_YAML_LENGTH) yaml = yaml.slice(0, yaml.lastIndexOf("\n", MAX_YAML_LENGTH) + 1);
  return readPlainYaml(yaml) ?? composeMapping(yaml)?.values ?? salvage(yaml);
}

/** The strings of a list property such as `tags`. Obsidian ignores the key's case, and takes a lone value as a list. */
export function listProperty(properties: Properties, name: string): string[] {
  return Object.keys(properties)
    .filter((key) => key.toLowerCase() === name)
    .flatMap((key) => properties[key])
    .filter((value) => typeof value === "string" || typeof value === "number")
    .map((value) => String(value).trim())
    .filter((value) => value !== "");
}

/** The syntax tree and the values of YAML that is a mapping, or is empty. */
export function composeMapping(yaml: string): { root: Document.Parsed["contents"]; values: Properties } | undefined {
  try {
    const [document] = new (yamlLibrary().Composer)(YAML_OPTIONS).compose(boundedSyntax(yaml), true);
    if (!document || document.errors.length > 0) return undefined;
    const values = toJson(document.toJS(), 0) ?? {};
    if (typeof values !== "object" || Array.isArray(values)) return undefined;
    return { root: document.contents, values: values as Properties };
  } catch {
    // Too many aliases, too deep, or circular.
    return undefined;
  }
}

/** Stops before the composer recurses: running out of stack there can abort the process instead of throwing. */
function* boundedSyntax(yaml: string): Generator<CST.Token> {
  const { Lexer, Parser } = yamlLibrary();
  const parser = new Parser();
  let aliases = 0;
  for (const lexeme of new Lexer().lex(yaml)) {
    yield* parser.next(lexeme);
    if (lexeme.startsWith("*")) aliases++;
    if (parser.stack.length > MAX_DEPTH || aliases > MAX_ALIASES) throw new RangeError("The YAML is too complex.");
  }
  yield* parser.end();
}

function toJson(value: unknown, depth: number): unknown {
  if (typeof value === "number" && !Number.isFinite(value)) return String(value);
  if (typeof value !== "object" || value === null) return value;
  if (depth > MAX_DEPTH) throw new RangeError("The properties nest too deeply.");
  if (Array.isArray(value)) return value.map((item) => toJson(item, depth + 1));
  return Object.fromEntries(Object.entries(value).map(([key, item]) => [key, toJson(item, depth + 1)]));
}

/** Broken YAML is taken one top-level key at a time, so that one mistake costs at most one property. */
export function splitAtKeys(yaml: string): string[] {
  return yaml.split(/(?<=\n)(?=[^\s#\]}-])/);
}

function salvage(yaml: string): Properties {
  const parts = splitAtKeys(yaml).map((part) => composeMapping(part)?.values ?? readAsText(part));
  return Object.fromEntries(parts.flatMap(Object.entries));
}

/** The key on a line that need not be valid YAML, and what follows it. */
export const LOOSE_ENTRY = /^([\p{L}\p{N}_][^:\n]{0,200}):(?:\s(.*))?$/su;

/** The usual mistakes are text that needed quotes (`title: a: b`, `- @name`) and lists indented with tabs. */
function readAsText(entry: string): Properties {
  const [first = "", ...rest] = entry
    .split("\n")
    .map((line) => line.trim())
    .filter((line) => line !== "" && !line.startsWith("#"));
  const [, key, value] = LOOSE_ENTRY.exec(first) ?? [];
  if (key === undefined) return {};
  if (value !== undefined) return { [key.trim()]: value.trim() };
  const items = rest.filter((line) => /^-\s/.test(line)).map((line) => readItem(line.slice(2).trim()));
  return items.length > 0 ? { [key.trim()]: items } : {};
}

/** Quotes are not part of an item, and every link has them. Anything else keeps its spelling. */
function readItem(item: string): unknown {
  return (/^["']/.test(item) ? composeMapping(`item: ${item}`)?.values.item : undefined) ?? item;
}
