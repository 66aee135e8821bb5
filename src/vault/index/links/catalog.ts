import type { Database } from "../../../base/database.js";
import { linkName } from "../../links/resolve.js";
import { foldName } from "../../paths.js";
import { factsOf } from "../facts.js";
import { BEFORE_FRAGMENT, type StoredLinks } from "../intake/digest.js";

/** Past this many changed notes, starting again costs less than taking each one's links out. */
const MAX_FOLLOWED = 2000;

/** A note, canvas or other attachment. It stays the same object for as long as its path exists. */
export interface VaultFile {
  readonly path: string;
  readonly folded: string;
  readonly name: Name;
  /** Its place in arrays that hold something for each file. */
  readonly slot: number;
  /** Its row, if it is a note or a canvas. */
  id: number | undefined;
  aliases: string[];
  /** Its links in order, and their 0-based lines. */
  targets: Target[];
  lines: number[];
  /** Goes up when it changes, or a file that one of its links could lead to comes or goes. */
  version: number;
}

/** What a link says. All the links that say the same share one. */
export interface Target {
  readonly key: string;
  readonly path: string;
  readonly fragment: string | undefined;
  readonly name: Name;
  holders: VaultFile[];
}

/** The files that have one `linkName`, and the targets that end in it. */
export interface Name {
  readonly key: string;
  /** Replaced, never changed, so that what was worked out from it can tell that it is out of date. */
  files: VaultFile[];
  targets: Target[];
  /** Goes up when its files change, or the holders of its targets. */
  version: number;
}

type Row = [id: number, path: string, links: StoredLinks, aliases: string[]];

export type LinkCatalog = ReturnType<typeof emptyCatalog>;

/**
 * Gives every file and every link as written, hidden ones too, in memory. It is loaded at the first question about
 * links, and then takes in what any process has committed. Call it in a transaction.
 */
export function catalogKeeper(db: Database): () => LinkCatalog {
  const facts = factsOf(db);
  const selectChanged = db
    .prepare<[{ after: number }], number>(`
      SELECT id FROM notes WHERE change > @after UNION ALL SELECT id FROM removed_notes WHERE change > @after`)
    .pluck();
  const selectRows = db
    .prepare<[number], string>(`
      SELECT format('[%d,%s,%s,%s]', id, json_quote(path), links, aliases)
      FROM notes JOIN links ON note_id = id WHERE change > ?`)
    .pluck();
  const selectAttachments = db.prepare<[], string>("SELECT path FROM other_entries WHERE type = 'attachment'").pluck();
  let catalog = emptyCatalog();
  let known = { change: 0, attachments: 0 };

  return () => {
    const now = { change: facts.get("change"), attachments: facts.get("attachments") };
    if (now.change !== known.change) {
      const changed = known.change > 0 ? selectChanged.all({ after: known.change }) : [];
      if (changed.length > MAX_FOLLOWED) [catalog, known] = [emptyCatalog(), { change: 0, attachments: 0 }];
      catalog.replaceNotes(changed, selectRows.iterate(known.change));
    }
    if (now.attachments !== known.attachments) catalog.replaceAttachments(selectAttachments.all());
    known = now;
    return catalog;
  };
}

function emptyCatalog() {
  const byPath = new Map<string, VaultFile>();
  const byId: (VaultFile | undefined)[] = [];
  const names = new Map<string, Name>();
  const targets = new Map<string, Target>();
  let inOrder: VaultFile[] = [];
  let isInOrder = true;
  let slots = 0;

  function nameOf(path: string): Name {
    const key = linkName(path);
    let name = names.get(key);
    if (!name) {
      name = { key, files: [], targets: [], version: 0 };
      names.set(key, name);
    }
    return name;
  }

  function setFiles(name: Name, files: VaultFile[]): void {
    name.files = files;
    name.version++;
    for (const { holders } of name.targets) for (const holder of holders) holder.version++;
    forgetIfUnused(name);
    isInOrder = false;
  }

  function forgetIfUnused(name: Name): void {
    if (name.files.length + name.targets.length === 0) names.delete(name.key);
  }

  function addFile(path: string): VaultFile {
    const [folded, name] = [foldName(path), nameOf(path)];
    const file = { path, folded, name, slot: slots++, id: undefined, aliases: [], targets: [], lines: [], version: 0 };
    setFiles(name, [...name.files, file]);
    byPath.set(path, file);
    inOrder.push(file);
    return file;
  }

  function removeFile(file: VaultFile): void {
    setFiles(
      file.name,
      file.name.files.filter((other) => other !== file),
    );
    byPath.delete(file.path);
  }

  function hold(file: VaultFile, key: string): Target {
    let target = targets.get(key);
    if (!target) {
      const [path = "", fragment] = key.split(BEFORE_FRAGMENT);
      target = { key, path, fragment, name: nameOf(path), holders: [file] };
      target.name.targets.push(target);
      targets.set(key, target);
    }
    if (target.holders.at(-1) !== file) target.holders.push(file);
    target.name.version++;
    return target;
  }

  function release(file: VaultFile): void {
    const emptied = new Set<Name>();
    for (const target of new Set(file.targets)) {
      target.holders.splice(target.holders.indexOf(file), 1);
      target.name.version++;
      if (target.holders.length > 0) continue;
      targets.delete(target.key);
      emptied.add(target.name);
    }
    for (const name of emptied) {
      name.targets = name.targets.filter(({ holders }) => holders.length > 0);
      forgetIfUnused(name);
    }
  }

  /** An id that is in `changed` and not in `rows` is gone. A path may come back under another id. */
  function replaceNotes(changed: number[], rows: Iterable<string>): void {
    const gone = new Set(changed.flatMap((id) => byId[id] ?? []));
    for (const file of gone) {
      release(file);
      byId[file.id as number] = undefined;
    }
    for (const row of rows) {
      const [id, path, [keys, lines], aliases]: Row = JSON.parse(row);
      const file = byPath.get(path) ?? addFile(path);
      Object.assign(file, { id, aliases, lines, targets: keys.map((key) => hold(file, key)) });
      file.version++;
      while (byId.length < id) byId.push(undefined);
      byId[id] = file;
      gone.delete(file);
    }
    for (const file of gone) removeFile(file);
  }

  function replaceAttachments(paths: string[]): void {
    const present = new Set(paths);
    for (const file of byPath.values()) if (file.id === undefined && !present.delete(file.path)) removeFile(file);
    for (const path of present) addFile(path);
  }

  function files(): VaultFile[] {
    if (!isInOrder) inOrder = inOrder.filter((file) => byPath.get(file.path) === file).sort(byFilePath);
    isInOrder = true;
    return inOrder;
  }

  return {
    replaceNotes,
    replaceAttachments,
    /** In order of path. */
    files,
    /** Above every file's slot. */
    slots: () => slots,
    at: (path: string) => byPath.get(path),
    withId: (id: number) => byId[id],
    named: (path: string) => names.get(linkName(path)),
  };
}

/** A note or a canvas: something that can link to others. */
export function isDocument(file: VaultFile): boolean {
  return file.id !== undefined;
}

export function byFilePath(a: { path: string }, b: { path: string }): number {
  return a.path < b.path ? -1 : Number(a.path > b.path);
}
