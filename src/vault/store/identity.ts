import { statSync } from "node:fs";
import { readdir } from "node:fs/promises";
import { join } from "node:path";
import { isDotPath, joinPath } from "../paths.js";

/** Tells a folder from another that has taken its name, such as the bare mount point of its drive. */
export function identityOf(folder: string): string {
  const { dev, ino } = statSync(folder, { bigint: true });
  return `${dev}:${ino}`;
}

/** Without the device, whose number may change from one mount to the next. */
export async function inodeOf(folder: string): Promise<string> {
  return `${statSync(folder, { bigint: true }).ino}`;
}

export async function findByInode(realRoot: string, parent: string, identity: string): Promise<string | undefined> {
  // A folder that we cannot list has nothing that we could serve.
  for (const entry of await readdir(join(realRoot, parent), { withFileTypes: true }).catch(() => [])) {
    if (!entry.isDirectory() || isDotPath(entry.name)) continue;
    const path = joinPath(parent, entry.name);
    if ((await inodeOf(join(realRoot, path)).catch(() => undefined)) === identity) return path;
    const below = await findByInode(realRoot, path, identity);
    if (below) return below;
  }
  return undefined;
}
