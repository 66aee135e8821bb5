import { isDeepStrictEqual } from "node:util";
import { VaultError } from "../errors.js";
import { applySplices, type Splice } from "../note/edit-splice.js";
import { findBodyLine, isFrontmatterFence, LOOSE_ENTRY, MAX_YAML_LENGTH, readProperties } from "../note/frontmatter.js";
import { isBlank, lineAt, lineStart, lineText, splitLines, withLineEnding } from "../note/lines.js";
import { foldName } from "../paths.js";
import { type Changes, spliceEntries } from "./entries.js";
import { type Entry, type Layout, layoutOf } from "./layout.js";
import { renderFrontmatter } from "./render.js";

export interface PropertyEdit {
  /** JSON values. `null` leaves a property empty, and `undefined` leaves it alone. */
  set?: Record<string, unknown>;
  unset?: string[];
}

export interface ListEdit {
  add?: string[];
  remove?: string[];
  /** Items with the same key are the same item. */
  keyOf?(item: string): string;
  /** The items in a value that is one string. */
  split?(value: string): string[];
}

type Frontmatter = ReturnType<typeof frontmatterOf>;

const MAX_DEPTH = 8;
const SIMPLE_ITEM = /^\s*- (?:[^"'#]*|"[^"\\]*"\s*|'[^']*'\s*)$/;
const BY_HAND = "Fetch the note and change it with edit_note.";

/** Each step of an edit starts from the YAML that the last one checked, and YAML is slow to parse. */
let latest: { yaml: string; layout: Layout; held: Map<string, unknown> } | undefined;

function frontmatterOf(text: string) {
  const note = splitLines(text);
  const bodyLine = findBodyLine(note);
  const yaml = bodyLine > 0 ? withLineEnding(text.slice(lineStart(note, 1), lineStart(note, bodyLine - 1)), "\n") : "";
  checkYamlLength(yaml.length);
  if (latest?.yaml !== yaml) {
    latest = { yaml, layout: layoutOf(yaml), held: new Map(Object.entries(readProperties(note, bodyLine))) };
  }
  return { note, bodyLine, ...latest };
}

/** Sets and removes properties, and leaves every other byte. Names match whatever their case, as in Obsidian. */
export function editProperties(text: string, { set = {}, unset = [] }: PropertyEdit): string {
  const before = frontmatterOf(text);
  const given = Object.entries(set).filter(([, value]) => value !== undefined);
  for (const [, value] of given) checkDepth(value);
  checkYamlLength(JSON.stringify(set).length);
  const named = new Set([...given.map(([name]) => name), ...unset]);
  const keys = [...before.held.keys(), ...before.layout.entries.map(({ key }) => key)];
  const [exact, byFold] = [
    new Set(keys),
    new Map(keys.filter((key) => !named.has(key)).map((key) => [foldName(key), key])),
  ];
  const keyFor = (name: string) => (exact.has(name) ? name : (byFold.get(foldName(name)) ?? name));
  const changes: Changes = new Map(unset.map(keyFor).flatMap((key) => (exact.has(key) ? [[key, undefined]] : [])));
  for (const [name, value] of given) changes.set(keyFor(name), JSON.parse(JSON.stringify(value)));
  return change(before, changes);
}

/** Adds items to a list property and removes others. A lone value counts as a list of one. */
export function editListProperty(
  text: string,
  name: string,
  { add = [], remove = [], keyOf = foldName, split = (value) => [value] }: ListEdit,
): string {
  const before = frontmatterOf(text);
  const keys = [...before.held.keys()].filter((key) => foldName(key) === foldName(name));
  function itemsAt(key: string): unknown[] {
    const value = before.held.get(key) ?? [];
    return typeof value === "string" ? split(value) : [value].flat();
  }
  const identity = (item: unknown) => (typeof item === "object" ? undefined : keyOf(String(item).trim()));
  const removed = new Set<unknown>(remove.map(identity));
  const present = new Set(
    keys
      .flatMap(itemsAt)
      .map(identity)
      .filter((item) => !removed.has(item)),
  );
  const fresh = add.filter((item) => !present.has(identity(item)) && present.add(identity(item)));
  const changes: Changes = new Map();
  for (const [index, key] of (keys.length > 0 ? keys : [name]).entries()) {
    const kept = itemsAt(key).filter((item) => !removed.has(identity(item)));
    // Templates leave an empty item to be filled in.
    if (index === 0 && fresh.length > 0) changes.set(key, [...kept.filter((item) => (item ?? "") !== ""), ...fresh]);
    else if (kept.length < itemsAt(key).length) changes.set(key, kept);
  }
  for (const entry of before.layout.entries) if (!entry.value && changes.has(entry.key)) checkReadWhole(entry);
  return change(before, changes);
}

/** Of an entry that is not valid YAML, only a first line or simple items are read. Anything more would be lost. */
function checkReadWhole({ key, source, afterColon, end }: Entry): void {
  const [first = "", ...below] = source.slice(afterColon, end).split("\n");
  if (below.length === 0 || (isBlank(first) && below.every((line) => SIMPLE_ITEM.test(line)))) return;
  throw new VaultError("conflict", `The property ${key} is not valid YAML. Fetch the note, then set all of ${key}.`);
}

/** Obsidian shows none of a note's properties if one of them is not valid YAML. */
export function hasBrokenProperties(text: string): boolean {
  return !frontmatterOf(text).layout.isValid;
}

/** Whether setting a property would replace nothing but texts that `isSpare`. */
export function holdsOnly(text: string, name: string, isSpare: (value: string) => boolean): boolean {
  const { layout, held } = frontmatterOf(text);
  const isNamed = (key: string) => foldName(key) === foldName(name);
  const values = [...held].flatMap(([key, value]) => (isNamed(key) ? [value ?? ""] : []));
  return (
    layout.entries.every(({ key, value }) => value || !isNamed(key)) &&
    values.every((value) => isDeepStrictEqual(value, []) || (typeof value === "string" && (!value || isSpare(value))))
  );
}

/** A note's frontmatter alone, which is quicker to parse than the note. */
export function headOf(text: string): string {
  const note = splitLines(text);
  return text.slice(0, lineStart(note, findBodyLine(note)));
}

function checkDepth(value: unknown, depth = 0): void {
  if (typeof value !== "object" || value === null) return;
  if (depth === MAX_DEPTH) throw new VaultError("invalid_input", `A property nests at most ${MAX_DEPTH} levels deep.`);
  for (const item of Object.values(value)) checkDepth(item, depth + 1);
}

function checkYamlLength(length: number): void {
  if (length <= MAX_YAML_LENGTH) return;
  const limit = MAX_YAML_LENGTH.toLocaleString("en");
  throw new VaultError("too_large", `Properties are limited to ${limit} characters. Put long text in the note itself.`);
}

function change(before: Frontmatter, changes: Changes): string {
  const { note, bodyLine, yaml, layout, held } = before;
  // An entry that is not valid YAML is written again even for the value that it seems to have, which mends it.
  const broken = new Set(layout.entries.filter(({ value }) => !value).map(({ key }) => key));
  for (const [key, value] of changes) {
    if (isDeepStrictEqual(held.get(key), value) && !broken.has(key)) changes.delete(key);
  }
  if (changes.size === 0) return note.text;
  checkIsProperties(before);
  const top = lineStart(note, 0);
  const splices =
    bodyLine === 0
      ? [{ start: top, end: top, content: renderFrontmatter(Object.fromEntries(changes)) }]
      : inNote(before, spliceEntries(yaml, layout, held, changes));
  const after = frontmatterOf(applySplices(note.text, splices));
  checkOutcome(before, after, changes);
  return withoutEmptyFrontmatter(after);
}

function checkIsProperties({ note, bodyLine, layout }: Frontmatter): void {
  if (bodyLine === 0 && isFrontmatterFence(lineText(note, 0)) && LOOSE_ENTRY.test(lineText(note, 1))) {
    throw new VaultError("conflict", `The note's properties have no closing --- line. ${BY_HAND}`);
  }
  if (!layout.isValid && layout.entries.length === 0) {
    throw new VaultError("conflict", `What stands between the --- lines at the top is not properties. ${BY_HAND}`);
  }
}

/** From offsets in the YAML, whose line breaks are `\n`, to offsets in the note as stored. */
function inNote({ note, yaml }: Frontmatter, splices: Splice[]): Splice[] {
  const lines = splitLines(`\n${yaml}`);
  function place(offset: number): number {
    const line = lineAt(lines, offset + 1);
    return lineStart(note, line) + offset + 1 - lineStart(lines, line);
  }
  return splices.map(({ start, end, content }) => ({ start: place(start), end: place(end), content }));
}

/** YAML has more forms than any splice foresees, so the result is read back before it is trusted. */
function checkOutcome(before: Frontmatter, after: Frontmatter, changes: Changes): void {
  const expected = new Map([...new Map([...before.held, ...changes])].filter(([, value]) => value !== undefined));
  if (isDeepStrictEqual(after.held, expected) && (after.layout.isValid || !before.layout.isValid)) return;
  const reason = before.layout.isValid ? "uses anchors or other unusual YAML" : "is not valid YAML";
  throw new VaultError(
    "conflict",
    `The frontmatter ${reason}, and this change would affect more than it names. ${BY_HAND}`,
  );
}

/** As in Obsidian, the fences go with the last property, unless the text below would then pass for frontmatter. */
function withoutEmptyFrontmatter({ note, bodyLine, yaml }: Frontmatter): string {
  if (yaml.trim() !== "" || isFrontmatterFence(lineText(note, bodyLine))) return note.text;
  return note.text.slice(0, lineStart(note, 0)) + note.text.slice(lineStart(note, bodyLine));
}
