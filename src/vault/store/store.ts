/** A file or folder, spelled as it is stored. */
export interface Entry {
  kind: "file" | "folder";
  path: string;
}

export type Location =
  /** `path` is spelled as it is stored, with symlinks resolved. */
  | { kind: "file" | "folder"; path: string }
  /** `path` is where it would be created, and ends in the `newNames` that do not exist yet. */
  | { kind: "missing"; path: string; newNames: string[] }
  /** In the way is something out of sight, a symlink to that, a device, or a file where a folder is needed. */
  | { kind: "blocked"; path: string };

export type IsSeen = (path: string, kind: Entry["kind"]) => boolean;

export interface StoredFile {
  bytes: Buffer;
  modified: Date;
}

/** `changed`: another program got there first and nothing was written. `replaced`: it swapped the file meanwhile. */
export type WriteOutcome = "written" | "changed" | "replaced";

export interface Rewrite {
  before: Buffer;
  after: Buffer;
  /** Text that another program has added to the end since `before` is kept, and is no obstacle. */
  allowAppended: boolean;
}

/**
 * The bytes of one vault, on disk or behind Obsidian's plugin. It knows nothing of callers' rules. Paths are cleaned
 * and relative to the vault. It may remember what it has listed, so take a new one for each call.
 */
export interface Store {
  /** Names the vault in the journal, the landmarks and the index's file. */
  root: string;
  /** Otherwise a folder is only part of its files' paths: an empty one is not seen, and none moves in one piece. */
  hasRealFolders: boolean;
  /** How long a change that got no answer may still take effect. */
  lateWriteMs: number;
  /** It lists the vault as the index last saw it. */
  isRemembered?: true;

  /** Forgives case and Unicode form where that leaves one match. */
  locate(path: string, isSeen?: IsSeen): Promise<Location>;
  /** Where a path leads through symlinks, or the path itself if it leads nowhere in the vault. */
  realPathOf(path: string): string;
  /** What is at just this path, which may lie in the trash. Here and in `list`, a symlink counts as a file. */
  kindAt(path: string): Promise<Entry["kind"] | undefined>;
  list(folder: string): Promise<Entry[]>;
  read(path: string): Promise<StoredFile | undefined>;
  /** What a folder is known by after it has been renamed. */
  folderIdentity(folder: string): Promise<string>;
  /** Where the folder has gone that had this identity when it was at `former`. */
  findFolder(identity: string, former: string): Promise<string | undefined>;

  /** Makes the folders on the way too, and never replaces anything. */
  create(path: string, bytes: Buffer): Promise<WriteOutcome>;
  rewrite(path: string, change: Rewrite): Promise<WriteOutcome>;
  /** Only if it still holds just `expected`. */
  remove(path: string, expected: Buffer): Promise<WriteOutcome>;
  createFolder(path: string): Promise<void>;
  removeEmptyFolder(path: string): Promise<void>;
  /** What a file or folder is known by after a move. Absent if there is nothing here that can be moved. */
  moveStamp(path: string): Promise<string | undefined>;
  /** Never replaces anything. With `stamp`, it moves only what still has that. */
  move(from: string, to: string, stamp?: string): Promise<WriteOutcome>;
  /** Removes the copy that a move left at `to`, if it was cut short with the original still at `from`. */
  dropHalfMove(from: string, to: string, stamp: string): Promise<void>;
}
