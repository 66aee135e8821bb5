import { realpathSync, statSync } from "node:fs";
import { isAbsolute, join, relative, sep } from "node:path";
import { errorCode } from "../../base/errors.js";
import { VaultError } from "../errors.js";
import { isDotPath } from "../paths.js";
import { isMissing } from "./failures.js";
import type { IsSeen, Location } from "./store.js";

/** The vault's folder with symlinks resolved. */
export async function reachRoot(root: string): Promise<string> {
  try {
    return realpathSync.native(root);
  } catch (error) {
    const reason = `The vault's folder cannot be reached (${errorCode(error)}).`;
    throw new VaultError("unavailable", `${reason} Try later, or tell the owner.`, { cause: error });
  }
}

export function realPathOf(realRoot: string, path: string): string {
  try {
    return inspect(realRoot, path, () => true)?.path ?? path;
  } catch {
    // What cannot be looked into cannot be written through either.
    return path;
  }
}

/** Synchronous, as the system answers these from memory in less time than a trip to the thread pool takes. */
export function inspect(realRoot: string, path: string, isSeen: IsSeen): Location | undefined {
  let real: string;
  try {
    real = realpathSync.native(join(realRoot, path));
  } catch (error) {
    if (isMissing(error) || errorCode(error) === "ELOOP") return undefined;
    throw error;
  }
  const inside = relative(realRoot, real).split(sep).join("/");
  // A path outside the root starts with "..", so the dot rule covers it, except on another Windows drive.
  if (isDotPath(inside) || isAbsolute(inside) || !isSeen(inside, "folder")) return { kind: "blocked", path };
  const stats = statSync(real, { throwIfNoEntry: false });
  if (!stats) return undefined;
  if (stats.isDirectory()) return { kind: "folder", path: inside };
  return stats.isFile() && isSeen(inside, "file") ? { kind: "file", path: inside } : { kind: "blocked", path };
}
