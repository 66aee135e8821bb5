import { VaultError } from "../errors.js";
import { parseNote } from "../note/parse.js";
import { foldName } from "../paths.js";
import { editProperties, hasBrokenProperties, type PropertyEdit } from "../properties/edit.js";
import { editFields, type FieldEdit } from "../properties/fields.js";
import { editTags, tagNames } from "../properties/tags.js";
import type { Draft } from "../writes/draft.js";

export interface PropertyChanges extends PropertyEdit {
  /** Removes every property that `set` does not name. */
  unsetOthers?: boolean;
  addTags?: string[];
  removeTags?: string[];
  fields?: FieldEdit[];
  revision?: string;
}

const invalid = (message: string) => new VaultError("invalid_input", message);

/** `absent` is what was to be removed but was not there. `isBroken` says that the frontmatter is not valid YAML. */
export async function setProperties(draft: Draft, address: string, changes: PropertyChanges) {
  const { unset = [], unsetOthers, fields = [], revision } = changes;
  const set = Object.fromEntries(Object.entries(changes.set ?? {}).map(asObsidianWants));
  const [add, remove] = [tagNames(changes.addTags ?? []), tagNames(changes.removeTags ?? [])];
  if (!unsetOthers && [Object.keys(set), unset, add, remove, fields].every((list) => list.length === 0)) {
    throw invalid("Give set, unset, addTags, removeTags or fields. A null in set is ignored: use unset to remove.");
  }
  checkApart(Object.keys(set), unset, "set and unset");
  checkApart(add, remove, "addTags and removeTags");

  const adds = Object.keys(set).length > 0 || add.length > 0 || fields.some(({ op }) => op !== "remove");
  const note = await draft.open(address, { revision, create: adds ? "periodic" : "never" });
  const held = Object.keys(parseNote(note.text).properties);
  // Fields go first, while the lines still have the numbers that the caller saw.
  const withFields = editFields(note.text, fields);
  const withProperties = editProperties(withFields.text, {
    set,
    unset: unsetOthers ? outside(held, Object.keys(set)) : unset,
  });
  const { text, absent } = editTags(withProperties, add, remove);
  return {
    ...note.save(text),
    absent: [...outside(unset, held), ...absent.map((tag) => `#${tag}`), ...withFields.absent.map((key) => `${key}::`)],
    isBroken: hasBrokenProperties(text),
  };
}

/** Obsidian reads these three only as lists. */
function asObsidianWants([name, value]: [string, unknown]): [string, unknown] {
  if (name.trim() === "") throw invalid("A property needs a name.");
  if (value === undefined || value === null) return [name, value];
  if (foldName(name) === "tags") return [name, tagNames(value)];
  return [
    name,
    ["aliases", "cssclasses"].includes(foldName(name)) ? [value].flat().filter((item) => item !== "") : value,
  ];
}

function outside(names: string[], others: string[]): string[] {
  const folded = new Set(others.map(foldName));
  return names.filter((name) => !folded.has(foldName(name)));
}

function checkApart(wanted: string[], unwanted: string[], where: string): void {
  const both = wanted.find((name) => unwanted.includes(name));
  if (both !== undefined) throw invalid(`${both} is in both ${where}. Leave it out of one.`);
}
