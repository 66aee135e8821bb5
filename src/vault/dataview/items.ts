import { DateTime } from "luxon";
import { normalized } from "../../base/unicode.js";
import type { LinkMaker } from "./literals.js";
import type { Item } from "./note-parts.js";
import { type Fields, FieldsBy, fieldsOf, keepingObjects, linkToFile, type Value } from "./values.js";

/** A list item of a note, with the way to its fields and its relatives. */
export interface PlacedItem {
  item: Item;
  path: string;
  /** Its inline fields, if it has any. */
  written: Fields | undefined;
  page: { makeLink: LinkMaker; part(name: "items"): Item[]; itemAt(place: number): Fields };
}

type Getter = (placed: PlacedItem) => Value | undefined;

const isDone = ({ status }: Item) => status === "x" || status === "X";
const section: Getter = ({ path, item }) => linkToFile(path, item.heading);
const children: Getter = ({ item, page }) => item.children?.map((place) => page.itemAt(place)) ?? [];

function ofTask(getter: Getter): Getter {
  return (placed) => (placed.item.status === undefined ? undefined : getter(placed));
}

/** A task's date under the first of these keys that it has. */
function dateUnder(...keys: string[]): Getter {
  return ofTask(({ written }) => {
    const value = written && keys.map((key) => written.get(key)).find((found) => found !== undefined);
    return Array.isArray(value) && value[0] instanceof DateTime ? value[0] : value;
  });
}

const IMPLICIT = new Map(
  Object.entries<Getter>({
    text: ({ item }) => item.text,
    task: ({ item }) => item.status !== undefined,
    status: ({ item }) => item.status,
    checked: ofTask(({ item }) => item.status !== " "),
    completed: ofTask(({ item }) => isDone(item)),
    fullyCompleted: ofTask(({ item, page }) => isFullyDone(item, page.part("items"))),
    due: dateUnder("due"),
    completion: dateUnder("completed", "completion", "comptime", "compday"),
    created: dateUnder("created", "ctime", "cday"),
    start: dateUnder("start"),
    scheduled: dateUnder("scheduled"),
    path: ({ path }) => normalized(path),
    line: ({ item }) => item.line,
    lineCount: ({ item }) => item.lastLine - item.line + 1,
    section,
    link: (placed) => (placed.item.blockId ? linkToFile(placed.path, `^${placed.item.blockId}`) : section(placed)),
    blockId: ({ item }) => item.blockId,
    tags: ({ item }) => [...new Set(item.tags)],
    outlinks: ({ item, page }) => item.links?.map(page.makeLink) ?? [],
    annotated: ({ item }) => item.fields !== undefined,
    symbol: ({ item }) => item.symbol,
    list: ({ item }) => item.list,
    parent: ({ item, page }) => page.part("items")[item.parent ?? -1]?.line,
    children,
  }),
);

/** These answer when asked for, but a whole item is shown without them, since they repeat the others. */
const UNLISTED = new Map(
  Object.entries<Getter>({
    subtasks: children,
    header: section,
    real: ({ item }) => item.status !== undefined,
    position: ({ item }) =>
      fieldsOf([
        ["start", fieldsOf([["line", item.line]])],
        ["end", fieldsOf([["line", item.lastLine]])],
      ]),
  }),
);

export function itemFields(placed: PlacedItem): Fields {
  const { item, path, written } = placed;
  const implicit = keepingObjects((key) => (IMPLICIT.get(key) ?? UNLISTED.get(key))?.(placed));
  const keys = () => [...IMPLICIT.keys()].filter((key) => implicit(key) !== undefined);
  return new FieldsBy(
    (key) => implicit(key) ?? written?.get(key),
    () => [...new Set([...keys(), ...(item.fields ?? []).map(([key]) => key)])],
    `${path}\n${String(item.line).padStart(6, "0")}`,
  );
}

function isFullyDone(item: Item, all: Item[]): boolean {
  const isOpen = item.status !== undefined && !isDone(item);
  return !isOpen && (item.children ?? []).every((child) => isFullyDone(all[child] as Item, all));
}
