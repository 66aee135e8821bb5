import { setTimeout as sleep } from "node:timers/promises";
import { VaultError } from "../errors.js";
import { folderOf, isDotPath, joinPath } from "../paths.js";
import type { Entry } from "../store/store.js";
import { greet } from "./check.js";
import { encodePath, fromJson, type PluginAnswer, type PluginClient } from "./client.js";
import { unexpectedAnswer } from "./faults.js";

/** Going through every note takes Obsidian a while, above all just after it has started. */
const SEARCH_PATIENCE = 6;
const LISTING_WAITS_MS = [0, 25, 50, 100, 200, 400, 800];
/** From 3.6, the plugin takes these in the path of a new file for a part of a note. */
const RESERVED_NAMES = ["heading", "block", "frontmatter"];

export interface FileFacts {
  modified: number;
  created: number;
  size: number;
}

/** Obsidian answers, but failed at this one file. */
export class FileRefusedError extends VaultError {}

export type PluginFiles = ReturnType<typeof pluginFiles>;

/** The plugin's routes for files, as far as versions 3 to 5 agree on them. */
export function pluginFiles(client: PluginClient) {
  const route = (path: string) => `/vault/${encodePath(path)}`;
  /** Later versions answer with a file or a listing, whichever is there, and only this tells them apart. */
  const isFile = ({ status, headers }: PluginAnswer) => status === 200 && "content-disposition" in headers;

  function foundFile(answer: PluginAnswer, path: string): boolean {
    if (answer.status === 200 || answer.status === 404) return isFile(answer);
    throw refusal(answer, "read", path);
  }

  /** What Obsidian shows in a folder: no dot-names, and no folder without a file in it. Sorted by path. */
  async function list(folder: string): Promise<Entry[]> {
    const answer = await client.send("GET", route(folder && `${folder}/`));
    if (answer.status === 404 || isFile(answer)) return [];
    const entries = fromJson(answer, ({ files }: { files: string[] }) =>
      files.map(
        (name): Entry => ({
          kind: name.endsWith("/") ? "folder" : "file",
          path: joinPath(folder, name.replace(/\/$/, "")),
        }),
      ),
    );
    return entries.filter(({ path }) => !isDotPath(path)).sort((a, b) => (a.path < b.path ? -1 : 1));
  }

  /** Reads the disk itself, so it also finds what Obsidian does not list. */
  async function read(path: string, maxBytes: number): Promise<Buffer | undefined> {
    const answer = await client.send("GET", route(path), { maxBytes });
    if (!foundFile(answer, path)) return undefined;
    if (answer.bytes) return answer.bytes;
    throw new VaultError("too_large", `${path} is past the limit of ${maxBytes / 2 ** 20} MB for one file.`);
  }

  const has = async (path: string) => foundFile(await client.send("HEAD", route(path)), path);

  /** Absent for a file that Obsidian has not looked at yet. */
  async function factsOf(path: string): Promise<FileFacts | undefined> {
    const answer = await client.send("GET", route(path), { headers: { accept: "application/vnd.olrapi.note+json" } });
    return isFile(answer) ? fromJson(answer, ({ stat }: { stat: Stat }) => asFacts(stat)) : undefined;
  }

  /** Of every Markdown note, in one request that carries none of their text. */
  async function factsOfNotes(): Promise<Map<string, FileFacts>> {
    const answer = await client.send("POST", "/search/", {
      headers: { "content-type": "application/vnd.olrapi.jsonlogic+json" },
      body: JSON.stringify({ var: "stat" }),
      patience: SEARCH_PATIENCE,
    });
    return fromJson(
      answer,
      (found: { filename: string; result: Stat }[]) =>
        new Map(
          found.filter(({ filename }) => !isDotPath(filename)).map((note) => [note.filename, asFacts(note.result)]),
        ),
    );
  }

  /** Text goes through Obsidian, which updates an open editor at once. Other types of content change the bytes. */
  async function put(path: string, bytes: Buffer, as: "text" | "bytes"): Promise<void> {
    const headers = { "content-type": as === "text" ? "text/markdown; charset=utf-8" : "application/octet-stream" };
    const answer = await client.send("PUT", route(path), { headers, body: bytes });
    if (answer.status === 204) return;
    const reserved = answer.status === 404 && path.split("/").find((name) => RESERVED_NAMES.includes(name));
    if (!reserved) throw refusal(answer, "write", path);
    throw new VaultError(
      "invalid_input",
      `Obsidian's plugin cannot create a file under "${reserved}". Use another name.`,
    );
  }

  /** For good, in every version. The owner's trash setting could mean a place that undo cannot reach. */
  async function erase(path: string): Promise<void> {
    const answer = await client.send("DELETE", `${route(path)}?permanent=true`);
    if (answer.status !== 204 && answer.status !== 404) throw refusal(answer, "remove", path);
  }

  const isListed = async (path: string) => (await list(folderOf(path))).some((entry) => entry.path === path);

  /** Obsidian takes a moment to notice what was done behind its back. Tells whether it has. */
  async function comesToList(path: string, listed: boolean): Promise<boolean> {
    for (const ms of LISTING_WAITS_MS) {
      if (ms > 0) await sleep(ms);
      if ((await isListed(path)) === listed) return true;
    }
    return false;
  }

  return {
    checkVersion: () => greet(client),
    list,
    read,
    has,
    factsOf,
    factsOfNotes,
    put,
    erase,
    isListed,
    comesToList,
  };
}

type Stat = { mtime: number; ctime: number; size: number };

function asFacts({ mtime, ctime, size }: Stat): FileFacts {
  return { modified: Number(mtime) || 0, created: Number(ctime) || 0, size: Number(size) || 0 };
}

/** The plugin's own message is left out, as it may hold a host path. */
function refusal({ status }: PluginAnswer, verb: string, path: string): VaultError {
  if (status < 400) return unexpectedAnswer(status);
  return new FileRefusedError(
    "unavailable",
    `Obsidian could not ${verb} ${path} (HTTP ${status}). Try later, or tell the owner.`,
  );
}
