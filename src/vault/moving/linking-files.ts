import { setImmediate as letOthersIn } from "node:timers/promises";
import type { Access, Note } from "../access.js";
import { VaultError } from "../errors.js";
import { findLinks, type Link } from "../note/links.js";
import { findCanvasLinks } from "../note/links-canvas.js";
import { parseNote } from "../note/parse.js";
import { isCanvasPath } from "../paths.js";

/** How many files are read before other requests get a turn. */
const READ_AT_ONCE = 50;

/** A note or canvas as the store has it now. */
export interface LinkingFile extends Note {
  links: Link[];
}

export function linksIn(path: string, text: string): Link[] {
  return isCanvasPath(path) ? findCanvasLinks(text) : findLinks(parseNote(text));
}

/** Of these notes, those too long for the links in their text to be found. */
export async function tooLongAmong(access: Access, paths: string[]): Promise<string[]> {
  const found: string[] = [];
  for await (const { path, text } of readTexts(access, paths)) if (!parseNote(text).isOutlined) found.push(path);
  return found;
}

export async function* readLinkingFiles(access: Access, paths: string[]): AsyncGenerator<LinkingFile> {
  for await (const file of readTexts(access, paths)) yield { ...file, links: linksIn(file.path, file.text) };
}

/** The index only says where to look. What cannot be read as text is passed over, and is among the index's gaps. */
async function* readTexts(access: Access, paths: string[]): AsyncGenerator<Note> {
  for (const [at, path] of paths.entries()) {
    if (at % READ_AT_ONCE === READ_AT_ONCE - 1) await letOthersIn();
    const file = await access.textFileIfAny(path).catch((error) => {
      if (error instanceof VaultError && ["invalid_input", "too_large"].includes(error.code)) return undefined;
      throw error;
    });
    if (file?.path === path) yield file;
  }
}
