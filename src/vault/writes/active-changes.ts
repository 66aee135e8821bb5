import { addedActiveText } from "../active-text/added.js";
import { whyCanvasIsActive } from "../active-text/canvas.js";
import type { ConfigReader } from "../config.js";
import { isCanvasPath } from "../paths.js";
import { isNoteChange } from "./change.js";
import type { Draft } from "./draft.js";

/**
 * Why a draft could make Obsidian run code or send text away, and what to write instead; or `undefined` if it is
 * inert. The result is judged, not the request, since harmless pieces can add up to something that is not.
 */
export async function whyActive(draft: Draft): Promise<string | undefined> {
  const { readConfig, isTemplate } = draft.access;
  for (const { kind, path, owned, after } of draft.outcome().changes.filter(isNoteChange)) {
    if (await isTemplate(path))
      return `${path} is a template, which Obsidian copies into other notes. Write it elsewhere.`;
    // Templates and queries put a note's name into text, as `<% tp.file.title %>` does, and Tasks runs {{…}} there.
    if (kind === "create" && (/\{\{|`/.test(path) || (await addedActiveText("", path, readConfig)))) {
      return "The note's path could be read as code or an embed. Choose one without <%, {{, backticks or HTML.";
    }
    const reason = await (isCanvasPath(path) ? whyCanvasIsActive : whyNoteIsActive)(path, owned, after, readConfig);
    if (reason) return reason;
  }
  return undefined;
}

async function whyNoteIsActive(path: string, before: string, after: string, readConfig: ConfigReader) {
  const found = await addedActiveText(before, after, readConfig);
  return found && `Line ${found.line + 1} of ${path}: ${found.advice}`;
}
