import type { ConfigReader } from "../config.js";
import { foldName } from "../paths.js";

/** Obsidian's "Excluded files". Settings that cannot be read exclude nothing, since they only sway the order. */
export async function readIgnoreFilters(readConfig: ConfigReader): Promise<string[]> {
  const settings = (await readConfig("app.json").catch(() => undefined)) as { userIgnoreFilters?: unknown } | undefined;
  return [settings?.userIgnoreFilters]
    .flat()
    .filter((filter) => typeof filter === "string")
    .map((filter) => filter.trim())
    .filter((filter) => filter !== "");
}

/** Each filter is the start of a path or a `/regex/`, in any case. */
export function ignoredBy(filters: string[]): (path: string) => boolean {
  const tests = filters.map((filter): ((path: string) => boolean) => {
    if (!/^\/.+\/$/s.test(filter)) return (path) => foldName(path).startsWith(foldName(filter));
    try {
      const regex = new RegExp(filter.slice(1, -1), "i");
      return (path) => regex.test(path);
    } catch {
      return () => false;
    }
  });
  return (path) => tests.some((test) => test(path));
}
