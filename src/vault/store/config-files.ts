import { existsSync, readdirSync, statSync } from "node:fs";
import { readFile } from "node:fs/promises";
import { join } from "node:path";
import { type ConfigReader, configName, parseConfig } from "../config.js";
import { diskFailure, isMissing } from "./failures.js";
import { CLOCK_GRAIN_MS } from "./read.js";
import { reachRoot } from "./real-paths.js";

const USUAL_CONFIG_FOLDER = ".obsidian";

/** Reads settings as they are at each call, so a change made in Obsidian applies at once. */
export function configReader(root: string): ConfigReader {
  const parsed = new Map<string, { stamp: string; content: unknown }>();
  let folder: { name: string; rootStamp: number } | undefined;
  return async (file) => {
    try {
      // A config folder cannot come or go without changing the vault's own folder.
      const rootStamp = statSync(root).ctimeMs;
      if (folder?.rootStamp !== rootStamp || isFresh(rootStamp)) folder = { name: findConfigFolder(root), rootStamp };
      const path = join(root, file.startsWith("/") ? "" : folder.name, file);
      const stats = statSync(path, { throwIfNoEntry: false });
      if (!stats) return undefined;
      const stamp = `${stats.ino} ${stats.size} ${stats.ctimeMs}`;
      const known = parsed.get(path);
      if (known?.stamp === stamp) return known.content;
      const content = parseConfig(file, await readFile(path));
      if (!isFresh(stats.ctimeMs)) parsed.set(path, { stamp, content });
      return content;
    } catch (error) {
      if (isMissing(error)) return reachRoot(root).then(() => undefined);
      throw diskFailure(error, "read", configName(file));
    }
  };
}

/** The owner may have picked another dot-name for the config folder; nothing in the vault says which. */
function findConfigFolder(root: string): string {
  if (existsSync(join(root, USUAL_CONFIG_FOLDER))) return USUAL_CONFIG_FOLDER;
  const holdsSettings = (name: string) =>
    ["app.json", "core-plugins.json"].some((file) => existsSync(join(root, name, file)));
  const dotNames = readdirSync(root).filter((name) => name.startsWith("."));
  return dotNames.sort().find(holdsSettings) ?? USUAL_CONFIG_FOLDER;
}

/** Two changes within one tick of the file system's clock have the same time, so a recent time proves nothing. */
function isFresh(changedAt: number): boolean {
  return Date.now() - changedAt < CLOCK_GRAIN_MS;
}
