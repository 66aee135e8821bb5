import { expect } from "vitest";
import { FILES } from "./vault.js";

/** Part of a call's answer. `files` is all that it changes on disk, where null is a file that goes. */
export type Check = { files?: Record<string, unknown>; [key: string]: unknown };
/** By a row's label, one check for each of its calls. */
export type Checks = Record<string, Check | Check[]>;

type Path = keyof typeof FILES;

export const holding = (text: string) => expect.stringContaining(text);
export const writes = (path: string, text: unknown): Check => ({ files: { [path]: text } });

export function edits(path: Path, old: string, replacement: string): Check {
  if (!FILES[path].includes(old)) throw new Error(`${path} has no ${old}.`);
  return writes(path, FILES[path].replace(old, replacement));
}

export const appends = (path: Path, text: string) => writes(path, FILES[path] + text);
export const moved = (from: Path, to: string) => ({ [from]: null, [to]: FILES[from] });

export const data = (part: object): Check => ({ data: part });
export const items = (...parts: object[]) => data({ items: parts });
export const itemsAt = (...paths: string[]) => items(...paths.map((path) => ({ path })));
export const entries = (...paths: string[]) => data({ entries: paths.map((path) => ({ path })) });
export const hits = (...ids: string[]): Check => ({ results: ids.map((id) => ({ id })) });
export const tasks = (...texts: string[]) => data({ tasks: texts.map((text) => ({ text })) });
export const pages = (...paths: string[]) => data({ rows: paths.map((path) => [`[[${path}]]`]) });
