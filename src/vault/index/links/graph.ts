import { isAtOrUnder, type Sight, sees, seesAll } from "../../area.js";
import { chooseFile, filesMeant, isRelative, nearest } from "../../links/resolve.js";
import { folderOf } from "../../paths.js";
import { byFilePath, type LinkCatalog, type Name, type Target, type VaultFile } from "./catalog.js";

/** Callers differ in what they see, and few call at one time. */
const MAX_GRAPHS = 4;

export type Direction = "in" | "out" | "both";

/** Where a file's links lead, for as long as the file has this version. */
interface Resolved {
  version: number;
  leads: (VaultFile | undefined)[];
  outgoing: VaultFile[];
}

export type LinkGraph = ReturnType<typeof linkGraph>;

/** Gives a caller's graph, up to date. What was resolved for earlier callers who saw the same is kept. */
export function graphKeeper(currentCatalog: () => LinkCatalog): (sight: Sight) => LinkGraph {
  const graphs = new WeakMap<LinkCatalog, Map<string, LinkGraph>>();
  return ({ hidden, readable }) => {
    const catalog = currentCatalog();
    const bySight = graphs.get(catalog) ?? new Map<string, LinkGraph>();
    const key = JSON.stringify([hidden, readable]);
    const graph = bySight.get(key) ?? linkGraph(catalog, { hidden, readable });
    bySight.delete(key);
    graphs.set(catalog, bySight.set(key, graph));
    if (bySight.size > MAX_GRAPHS) bySight.delete(bySight.keys().next().value as string);
    return graph;
  };
}

/** The links of the vault as one caller sees it. Files out of sight take no part, as sources or as targets. */
function linkGraph(catalog: LinkCatalog, sight: Sight) {
  const isUnlimited = seesAll(sight);
  const seen = new WeakMap<VaultFile, boolean>();
  const meanings = new WeakMap<Target, { among: VaultFile[]; meant: VaultFile[] }>();
  const linkers = new WeakMap<Name, { version: number; of: Map<VaultFile | undefined, VaultFile[]> }>();
  const resolved: (Resolved | undefined)[] = [];

  function isSeen(file: VaultFile): boolean {
    if (isUnlimited) return true;
    if (!seen.has(file)) seen.set(file, sees(sight, file.path));
    return seen.get(file) as boolean;
  }

  const ifSeen = (file: VaultFile | undefined) => (file && isSeen(file) ? file : undefined);
  const onlySeen = (files: VaultFile[]) => (isUnlimited ? files : files.filter(isSeen));
  const namesakes = (path: string) => onlySeen(catalog.named(path)?.files ?? []);

  function lead(target: Target, source: VaultFile): VaultFile | undefined {
    if (target.path === "") return source;
    const among = target.name.files;
    if (isRelative(target.path)) return chooseFile(onlySeen(among), target.path, folderOf(source.path));
    let known = meanings.get(target);
    if (known?.among !== among) {
      known = { among, meant: filesMeant(onlySeen(among), target.path, "") };
      meanings.set(target, known);
    }
    return known.meant.length < 2 ? known.meant[0] : nearest(known.meant, folderOf(source.path));
  }

  function resolve(source: VaultFile): Resolved {
    const known = resolved[source.slot];
    if (known?.version === source.version) return known;
    const leads = source.targets.map((target) => lead(target, source));
    const outgoing = [...new Set(leads)].filter((file): file is VaultFile => file !== undefined && file !== source);
    while (resolved.length < source.slot) resolved.push(undefined);
    resolved[source.slot] = { version: source.version, leads, outgoing };
    return resolved[source.slot] as Resolved;
  }

  /** Worked out for all the files of a name together, since each takes a look at every link with that name. */
  function backlinks(file: VaultFile): VaultFile[] {
    const { name } = file;
    if (name.targets.length === 0) return [];
    let known = linkers.get(name);
    if (known?.version !== name.version) {
      known = { version: name.version, of: new Map() };
      for (const target of name.targets) {
        for (const holder of onlySeen(target.holders)) {
          const to = lead(target, holder);
          if (to !== holder && !known.of.get(to)?.push(holder)) known.of.set(to, [holder]);
        }
      }
      for (const [to, sources] of known.of) known.of.set(to, [...new Set(sources)].sort(byFilePath));
      linkers.set(name, known);
    }
    return known.of.get(file) ?? [];
  }

  return {
    slots: catalog.slots,
    /** In order of path. */
    files(within = ""): VaultFile[] {
      const files = onlySeen(catalog.files());
      return within === "" ? files : files.filter(({ path }) => isAtOrUnder(path, within));
    },
    at: (path: string) => ifSeen(catalog.at(path)),
    withId: (id: number) => ifSeen(catalog.withId(id)),
    /** The files whose `linkName` is that of `path`. */
    namesakes,
    /** The files with a link whose `linkName` is that of `path`, wherever it leads. */
    holders: (path: string) => onlySeen(catalog.named(path)?.targets.flatMap(({ holders }) => holders) ?? []),
    /** Where each of the file's `targets` leads. */
    leads: (source: VaultFile) => resolve(source).leads,
    /** The other files that it links to, each once, in order of first link. */
    outgoing: (source: VaultFile) => resolve(source).outgoing,
    /** The other files that link to it, each once, in order of path. */
    backlinks,
    /** Which of the `targets` of `source` lead to the file at `path`, or if there is none, name it and lead nowhere. */
    placesOfLinks(source: VaultFile, path: string): number[] {
      const [name, file] = [catalog.named(path), ifSeen(catalog.at(path))];
      const places: number[] = [];
      source.targets.forEach((target, at) => {
        if (target.name === name && lead(target, source) === file) places.push(at);
      });
      return places;
    },
    /** Where a link would lead from the file at `source`. */
    follow(linkPath: string, source: string): string | undefined {
      return linkPath === "" ? source : chooseFile(namesakes(linkPath), linkPath, folderOf(source))?.path;
    },
  };
}
