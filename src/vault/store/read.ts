import { constants } from "node:fs";
import { open, readdir, readFile } from "node:fs/promises";
import { join } from "node:path";
import type { ConfigReader } from "../config.js";
import { VaultError } from "../errors.js";
import { diskFailure, isMissing, undefinedIfMissing } from "./failures.js";
import { reachRoot } from "./locate.js";
import { checkNoteSize } from "./note-bytes.js";

/** For a path that was checked a moment ago: a symlink or pipe put there since is neither followed nor waited on. */
export const OPEN_PLAIN_FILE = constants.O_NOFOLLOW | constants.O_NONBLOCK;

export interface StoredFile {
  bytes: Buffer;
  modified: Date;
}

export async function readStoredFile(root: string, path: string): Promise<StoredFile | undefined> {
  try {
    const file = await open(join(root, path), constants.O_RDONLY | OPEN_PLAIN_FILE);
    try {
      const { size, mtime } = await file.stat();
      checkNoteSize(path, size);
      return { bytes: await file.readFile(), modified: mtime };
    } finally {
      await file.close();
    }
  } catch (error) {
    if (!isMissing(error)) throw diskFailure(error, "read", path);
    await reachRoot(root);
    return undefined;
  }
}

/** Reads settings afresh on every call, so a change made in Obsidian applies at once. */
export function configReader(root: string): ConfigReader {
  let folder: string | undefined;
  return async (file) => {
    try {
      folder ??= await findConfigFolder(root);
      const bytes = folder && (await readFile(join(root, folder, file)).catch(undefinedIfMissing));
      const text = bytes ? new TextDecoder().decode(bytes) : "";
      return text.trim() ? JSON.parse(text) : undefined;
    } catch (error) {
      if (!(error instanceof SyntaxError)) throw diskFailure(error, "read", `Obsidian's settings file ${file}`);
      const advice = "The owner can repair it by saving those settings again in Obsidian.";
      throw new VaultError("unavailable", `Obsidian's settings file ${file} is not valid JSON. ${advice}`);
    }
  };
}

/** The owner may have picked another dot-name for the config folder; nothing in the vault says which. */
async function findConfigFolder(root: string): Promise<string | undefined> {
  const dotNames = (await readdir(await reachRoot(root))).filter((name) => name.startsWith(".")).sort();
  if (dotNames.includes(".obsidian")) return ".obsidian";
  for (const name of dotNames) {
    const files = await readdir(join(root, name)).catch((): string[] => []);
    if (files.includes("app.json") || files.includes("core-plugins.json")) return name;
  }
  return undefined;
}
