import { isAtOrUnder } from "../area.js";
import { folderOf, foldName, isDotPath } from "../paths.js";
import { locateOn } from "../store/locate.js";
import type { Entry, IsSeen, Location } from "../store/store.js";

const WITNESSES = 8;
const WINDOWS_SHORT_NAME = /^[^.]{1,6}~\d+(\.[^.]{1,3})?$/;

export type ListFolder = (folder: string) => Promise<Entry[]>;

/** A vault's shape, from listings alone. Each folder is asked for once. */
export function listedFolders(listAfresh: ListFolder) {
  const listings = new Map<string, Promise<Entry[]>>();

  function list(folder: string): Promise<Entry[]> {
    const listing = listings.get(folder) ?? listAfresh(folder);
    listings.set(folder, listing);
    return listing;
  }

  const siblingsOf = async (path: string) => ((await kindAt(folderOf(path))) === "folder" ? list(folderOf(path)) : []);

  async function kindAt(path: string): Promise<Entry["kind"] | undefined> {
    return path === "" ? "folder" : (await siblingsOf(path)).find((entry) => entry.path === path)?.kind;
  }

  async function inspect(path: string, isSeen: IsSeen): Promise<Location | undefined> {
    const kind = await kindAt(path);
    if (kind) return { kind: isSeen(path, kind) ? kind : "blocked", path };
    return mayBeAlias(
      nameOf(path),
      (await siblingsOf(path)).map((entry) => nameOf(entry.path)),
    )
      ? { kind: "blocked", path }
      : undefined;
  }

  function locate(path: string, isSeen: IsSeen = () => true): Promise<Location> {
    const namesIn = async (folder: string) => (await list(folder)).map((entry) => nameOf(entry.path));
    return locateOn({ inspect: (some) => inspect(some, isSeen), namesIn }, path);
  }

  async function* filesUnder(folder: string): AsyncGenerator<string> {
    const entries = await list(folder);
    for (const { kind, path } of entries) if (kind === "file") yield path;
    for (const { kind, path } of entries) if (kind === "folder") yield* filesUnder(path);
  }

  /** The plugin tells of no inodes, so a folder is known by the first few files in it. */
  async function folderIdentity(folder: string): Promise<string> {
    const witnesses: string[] = [];
    for await (const path of filesUnder(folder)) if (witnesses.push(path.slice(folder.length)) === WITNESSES) break;
    return JSON.stringify(witnesses);
  }

  /** It has moved if most of those files have left it, and are together in one other folder. */
  async function findFolder(identity: string, former: string): Promise<string | undefined> {
    const witnesses: string[] = JSON.parse(identity);
    const isMost = (count: number) => count * 2 > witnesses.length;
    const kinds = await Promise.all(witnesses.map((ending) => kindAt(former + ending)));
    const gone = witnesses.filter((_, at) => kinds[at] === undefined);
    if (!isMost(gone.length)) return undefined;
    const counts = new Map<string, number>();
    for await (const path of filesUnder("")) {
      for (const ending of isAtOrUnder(path, former) ? [] : gone.filter((some) => path.endsWith(some))) {
        const folder = path.slice(0, -ending.length);
        counts.set(folder, (counts.get(folder) ?? 0) + 1);
        if (isMost(counts.get(folder) ?? 0)) return folder;
      }
    }
    return undefined;
  }

  return { list, kindAt, locate, folderIdentity, findFolder };
}

const nameOf = (path: string) => path.slice(path.lastIndexOf("/") + 1);

/**
 * The plugin hands paths to a disk that we cannot ask. Windows or macOS may take a name that is not listed for
 * another, such as `OBSIDI~1` for the config folder or `Private.` for a hidden one.
 */
function mayBeAlias(name: string, listed: string[]): boolean {
  const widely = (some: string) =>
    foldName(some.toUpperCase())
      .replace(/\p{Cf}/gu, "")
      .replace(/\s/g, " ")
      .replace(/(?<![. ])[. ]+$/, "");
  const [folded, wide] = [foldName(name), widely(name)];
  if (listed.some((other) => foldName(other) === folded)) return false;
  return (
    WINDOWS_SHORT_NAME.test(name) || wide === "" || isDotPath(wide) || listed.some((other) => widely(other) === wide)
  );
}
