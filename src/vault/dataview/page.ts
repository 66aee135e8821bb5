import { DateTime } from "luxon";
import { normalized } from "../../base/unicode.js";
import { listProperty } from "../note/frontmatter.js";
import { folderOf, foldersAbove, noteTitle } from "../paths.js";
import type { Budget } from "./budget.js";
import { itemFields } from "./items.js";
import type { Library, NoteEntry } from "./library.js";
import { inlineValue, type LinkMaker, propertyValue } from "./literals.js";
import { firstFragment, type Item, type NoteParts } from "./note-parts.js";
import { dayIn } from "./time.js";
import { Fields, Link, linkToFile, type Value } from "./values.js";
import { type Written, writtenFields } from "./written-fields.js";

/** What the pages of one query share. */
export interface Shelf {
  library: Library;
  budget: Budget;
  bookmarked: Set<string>;
  canonicalOf(key: string): string;
}

const ITEM_BYTES = 600;

/** A note during one query. Nothing of it is read, or given its type, until an expression asks. */
export class Page extends Fields {
  private parts: Partial<NoteParts> | undefined;
  private file: FileFields | undefined;
  private own: Fields | undefined;
  private items: Fields[] | undefined;

  constructor(
    readonly note: NoteEntry,
    readonly shelf: Shelf,
  ) {
    super();
  }

  get identity(): string {
    return this.note.path;
  }

  get(key: string): Value | undefined {
    if (key !== "file") return this.written().get(key);
    this.file ??= new FileFields(this);
    return this.file;
  }

  keys(): string[] {
    return [...new Set(["file", ...this.written().keys()])];
  }

  get makeLink(): LinkMaker {
    return (link) => new Link(link, (path) => this.shelf.library.follow(path, this.note.path));
  }

  part<Name extends keyof NoteParts>(name: Name): NoteParts[Name] {
    this.parts ??= {};
    this.parts[name] ??= this.shelf.library.read(this.note, name);
    return this.parts[name] as NoteParts[Name];
  }

  written(): Fields {
    this.own ??= writtenFields((name) => this.writtenFor(name), this.shelf);
    return this.own;
  }

  /** Reads only the parts that may have the name. */
  private writtenFor(name: string | undefined): Written {
    const isNeeded = (part: "properties" | "inline") =>
      name === undefined || this.parts?.[part] || this.shelf.library.mayHave(this.note, part, name);
    const properties = isNeeded("properties") ? this.part("properties") : {};
    const inline = isNeeded("inline") ? this.part("inline") : [];
    const keys = Object.keys(properties);
    const valueAt = (at: number) =>
      at < keys.length
        ? propertyValue(properties[keys[at] as string], this.makeLink)
        : inlineValue(inline[at - keys.length]?.[1] as string, this.makeLink);
    return { keys: inline.length > 0 ? keys.concat(inline.map(([key]) => key)) : keys, valueAt };
  }

  /** The places of its tasks among its list items. */
  taskPlaces(): number[] {
    if (!this.shelf.library.hasCheckboxes(this.note.path)) return [];
    return this.part("items").flatMap(({ status }, place) => (status === undefined ? [] : place));
  }

  itemAt(place: number): Fields {
    this.items ??= [];
    this.items[place] ??= this.placeItem(this.part("items"), place);
    return this.items[place];
  }

  private placeItem(all: Item[], place: number): Fields {
    this.shelf.budget.keep(ITEM_BYTES);
    const item = all[place] as Item;
    const valueAt = (at: number) => inlineValue(item.fields?.[at]?.[1] as string, this.makeLink);
    const keys = item.fields?.map(([key]) => key);
    return itemFields({
      item,
      page: this,
      path: this.note.path,
      written: keys && writtenFields(() => ({ keys, valueAt }), this.shelf),
    });
  }
}

/** A note's `file`. */
export class FileFields extends Fields {
  private known: Map<string, Value> | undefined;

  constructor(private readonly page: Page) {
    super();
  }

  get identity(): string {
    return `${this.page.note.path}\n`;
  }

  get(key: string): Value | undefined {
    const value = this.known?.get(key) ?? FILE_FIELDS.get(key)?.(this.page);
    if (typeof value === "object") this.known = (this.known ?? new Map()).set(key, value);
    return value;
  }

  keys(): string[] {
    return [...FILE_FIELDS.keys()].filter((key) => key !== "day" || this.get(key) !== undefined);
  }

  /** Its `outlinks` without labels and in any order, which takes no reading. */
  bareOutlinks(): Link[] {
    const { makeLink, shelf, note } = this.page;
    const targets = shelf.library.targetsIn(note.path);
    shelf.budget.step(targets.length);
    return targets.map(({ path, fragment }) =>
      makeLink({ path: normalized(path), fragment: firstFragment(fragment && normalized(fragment)) }),
    );
  }
}

const instant = (milliseconds: number) => DateTime.fromMillis(milliseconds);
const dayOf = (milliseconds: number) => instant(new Date(milliseconds).setHours(0, 0, 0, 0));

const FILE_FIELDS = new Map(
  Object.entries<(page: Page) => Value | undefined>({
    path: ({ note }) => normalized(note.path),
    folder: ({ note }) => normalized(folderOf(note.path)),
    name: ({ note }) => normalized(noteTitle(note.path)),
    ext: ({ note }) => note.path.slice(-2),
    link: ({ note }) => linkToFile(note.path),
    size: ({ note }) => note.size,
    ctime: ({ note }) => instant(note.created),
    cday: ({ note }) => dayOf(note.created),
    mtime: ({ note }) => instant(note.modified),
    mday: ({ note }) => dayOf(note.modified),
    day: (page) => dateField(page) ?? dayIn(noteTitle(page.note.path)),
    starred: ({ note, shelf }) => shelf.bookmarked.has(normalized(note.path)),
    tags: (page) => [...new Set(page.part("tags").flatMap(withParentTags))],
    etags: (page) => page.part("tags"),
    aliases: (page) => aliasesIn(page.part("properties")),
    frontmatter: (page) => propertyValue(page.part("properties")),
    inlinks: ({ note, shelf }) => shelf.library.linkingTo(note.path).map((path) => linkToFile(path)),
    outlinks: (page) => page.part("links").map(page.makeLink),
    tasks: (page) => page.taskPlaces().map((place) => page.itemAt(place)),
    lists: (page) => page.part("items").map((_, place) => page.itemAt(place)),
  }),
);

/** No real tag is so deep or long that the cut matters, and the parents of one that is would be quadratic. */
function withParentTags(tag: string): string[] {
  return [tag, ...foldersAbove(tag.slice(0, 300)).reverse()];
}

function dateField(page: Page): DateTime | undefined {
  const values = ["date", "day"].flatMap((key) => page.written().get(key) ?? []);
  return values.find((value) => value instanceof DateTime);
}

/** Unlike Obsidian, Dataview reads `alias` too, and splits a lone text at its commas. */
function aliasesIn(properties: Record<string, unknown>): string[] {
  const aliases = ["alias", "aliases"].flatMap((key) => {
    const listed = listProperty(properties, key);
    return Array.isArray(properties[key]) ? listed : listed.flatMap((text) => text.split(","));
  });
  return [...new Set(aliases.map((alias) => alias.trim()).filter(Boolean))];
}
