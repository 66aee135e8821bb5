import { existsSync, realpathSync } from "node:fs";
import { basename, dirname, isAbsolute, join, relative, sep } from "node:path";

/** Whether `path` is `folder` or lies in it, whatever symlinks lead to either. */
export function isInside(path: string, folder: string): boolean {
  const way = relative(realLocation(folder), realLocation(path));
  return way.split(sep)[0] !== ".." && !isAbsolute(way);
}

export function isSamePlace(a: string, b: string): boolean {
  return relative(realLocation(a), realLocation(b)) === "";
}

/** With symlinks resolved, as far as the path exists. */
function realLocation(path: string): string {
  if (existsSync(path)) return realpathSync.native(path);
  return dirname(path) === path ? path : join(realLocation(dirname(path)), basename(path));
}
