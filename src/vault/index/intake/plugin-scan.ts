import { VaultError } from "../../errors.js";
import { isCanvasPath, isDotPath } from "../../paths.js";
import { type FileFacts, FileRefusedError, type PluginFiles } from "../../plugin/files.js";
import { listedFolders } from "../../plugin/folders.js";
import { MAX_NOTE_BYTES } from "../../store/note-bytes.js";
import type { Entry } from "../../store/store.js";
import { contentOf, fileType, hasText, type Scanner, type Survey, type Version } from "./scanner.js";

/** How many files are held in memory at a time. */
const BATCH = 50;
/** A walk asks for every folder, so while no note comes or goes, it rests this many times as long as it took. */
const WALK_REST = 100;
/** The plugin tells an attachment's times only along with all its bytes. SQLite stores NaN as null. */
const UNKNOWN: FileFacts = { modified: Number.NaN, created: 0, size: 0 };

const stampOf = ({ size, modified, created }: FileFacts) => `${size} ${modified} ${created}`;

export function pluginScanner(files: PluginFiles): Scanner {
  /** What the latest survey saw. A stamp has to be older than the text it goes with, or a change could be missed. */
  let surveyed = new Map<string, FileFacts>();
  let lastWalk = { names: "", restUntil: 0 };
  let queue: Promise<unknown> = Promise.resolve();

  async function walk(folder: string): Promise<Entry[]> {
    const entries = await files.list(folder);
    const below = entries.filter(({ kind }) => kind === "folder").map(({ path }) => walk(path));
    return entries.concat(...(await Promise.all(below)));
  }

  async function stampEntry({ kind, path }: Entry): Promise<string | undefined> {
    if (kind === "folder" || !hasText(path)) return kind;
    const facts = isCanvasPath(path) ? await files.factsOf(path) : surveyed.get(path);
    return facts && stampOf(facts);
  }

  async function surveyOf(entries: Entry[]): Promise<Survey> {
    const stamps = new Map(
      await Promise.all(entries.map(async (entry) => [entry.path, await stampEntry(entry)] as const)),
    );
    return { paths: stamps.keys(), stampAt: (path) => stamps.get(path), unlisted: [] };
  }

  async function survey(path: string, isThorough: boolean): Promise<Survey> {
    if (path !== "") {
      const kind = await listedFolders(files.list).kindAt(path);
      return surveyOf(kind ? [{ kind, path }, ...(kind === "folder" ? await walk(path) : [])] : []);
    }
    surveyed = await files.factsOfNotes();
    const notes = [...surveyed.keys()];
    const names = notes.join("\n");
    if (!isThorough && names === lastWalk.names && Date.now() < lastWalk.restUntil) {
      return { ...(await surveyOf(notes.map((note) => ({ kind: "file", path: note })))), isOfNotes: true };
    }
    const started = Date.now();
    const found = await surveyOf(await walk(""));
    lastWalk = { names, restUntil: Date.now() + WALK_REST * (Date.now() - started) };
    return found;
  }

  async function typesAt(paths: string[]) {
    const { kindAt } = listedFolders(files.list);
    // These have just been written, so what the survey saw of them is past.
    for (const path of paths) surveyed.delete(path);
    if (paths.length > BATCH) surveyed = await files.factsOfNotes();
    const kinds = await Promise.all(paths.map(kindAt));
    return paths.map((path, at) => (kinds[at] === "file" ? fileType(path) : kinds[at]));
  }

  async function versionOf(path: string, kind: Entry["kind"] | undefined): Promise<Version | undefined> {
    if (!kind || isDotPath(path)) return undefined;
    const type = kind === "folder" ? kind : fileType(path);
    if (kind === "folder" || !hasText(path)) return { path, type, ...UNKNOWN, stamp: kind };
    const facts = surveyed.get(path) ?? (await files.factsOf(path));
    const version = { path, type, modified: Date.now(), created: Date.now(), size: 0, ...facts };
    const stamp = facts ? stampOf(facts) : null;
    try {
      const bytes = await files.read(path, MAX_NOTE_BYTES);
      return bytes && { ...version, stamp, content: contentOf(path, bytes) };
    } catch (error) {
      if (error instanceof FileRefusedError) return { ...version, stamp: null };
      // Too large, or not text: it is not worth fetching again until it changes.
      if (error instanceof VaultError && error.code !== "unavailable") return { ...version, stamp };
      throw error;
    }
  }

  const read: Scanner["read"] = async (paths, take) => {
    const { kindAt } = listedFolders(files.list);
    async function readBatch(batch: string[]): Promise<void> {
      const read = async (path: string) => [path, await versionOf(path, await kindAt(path))] as const;
      const versions = new Map(await Promise.all(batch.map(read)));
      await take(batch, (path) => versions.get(path));
    }
    for (let start = 0; start < paths.length; start += BATCH) {
      // One batch at a time, so that text fetched before a write cannot be stored after the text that it wrote.
      const turn = queue.then(() => readBatch(paths.slice(start, start + BATCH)));
      queue = turn.catch(() => {});
      await turn;
    }
  };

  return { survey, typesAt, read };
}
