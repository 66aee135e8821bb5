import { VaultError } from "../errors.js";
import { addBlockId, replaceBlock } from "./edit-block.js";
import { findMatches } from "./edit-find.js";
import { replaceSection, sectionBody } from "./edit-section.js";
import { applySplices, type Span, type Splice } from "./edit-splice.js";
import { BOM, lineEnding, withLineEnding, withoutBom } from "./lines.js";
import { parseNote } from "./parse.js";
import { findBlock, findHeading } from "./sections.js";

export interface Edit {
  find?: string | undefined;
  heading?: string | undefined;
  blockId?: string | undefined;
  replace?: string | undefined;
  all?: boolean | undefined;
  useRegex?: boolean | undefined;
  addBlockId?: string | undefined;
}

interface Edited {
  text: string;
  replacements: number;
}

const TIME_LIMIT_MS = 3000;

/** Applies the edits in order, each to the result of the last, or throws and applies none. */
export function editText(text: string, edits: Edit[]): Edited {
  if (edits.length === 0) throw new VaultError("invalid_input", "edits is empty. Give at least one edit.");
  const deadline = performance.now() + TIME_LIMIT_MS;
  const checkTime = () => {
    if (performance.now() < deadline) return;
    throw new VaultError("too_large", "The edits take too long on this note. Send fewer or narrower ones at a time.");
  };
  const result = { text, replacements: 0 };
  for (const [index, edit] of edits.entries()) {
    try {
      checkArguments(edit);
      checkTime();
      const edited = applyEdit(result.text, edit, checkTime);
      result.text = edited.text;
      result.replacements += edited.replacements;
    } catch (error) {
      if (!(error instanceof VaultError)) throw error;
      const failed = `Edit ${index + 1} of ${edits.length} failed, so nothing was changed.`;
      const order = index > 0 ? " Each edit sees the text, and the line numbers, that the earlier ones left." : "";
      throw new VaultError(error.code, `${failed} ${error.message}${order}`, { cause: error });
    }
  }
  return result;
}

function checkArguments({ find, heading, blockId, replace, all, useRegex, addBlockId }: Edit): void {
  const faults: [boolean, string][] = [
    [(find ?? heading ?? blockId) === undefined, "Say what to edit, with find, heading or blockId."],
    [heading !== undefined && blockId !== undefined, "Give a heading or a blockId, not both."],
    [find !== undefined && withoutBom(find) === "", "find is empty. Give the text to change, or use append_note."],
    [(replace ?? addBlockId) === undefined, 'Give replace, which may be "" to delete, or addBlockId.'],
    [find === undefined && Boolean(all || useRegex), "all and useRegex apply to find. Give find, or leave them out."],
    [addBlockId !== undefined && Boolean(all), "An id names one block, so leave out all or addBlockId."],
    [
      addBlockId !== undefined && find === undefined,
      "addBlockId needs find, with some of the block's text. A heading, or a block with an id, can be linked as it is.",
    ],
  ];
  const fault = faults.find(([applies]) => applies);
  if (fault) throw new VaultError("invalid_input", fault[1]);
}

function applyEdit(text: string, edit: Edit, checkTime: () => void): Edited {
  const { find, heading, blockId } = edit;
  const replace = edit.replace === undefined ? undefined : withLineEnding(withoutBom(edit.replace), "\n");
  if (find === undefined) {
    const note = parseNote(text);
    const edited =
      heading === undefined
        ? replaceBlock(note, findBlock(note, blockId as string), replace as string)
        : replaceSection(note, findHeading(note, heading), replace as string);
    return { text: edited, replacements: 1 };
  }

  const matches = findMatches(text, scopesOf(text, edit), { ...edit, find, replace }, checkTime);
  const edited = replace === undefined ? text : applySplices(text, matches);
  const replacements = replace === undefined ? 0 : matches.length;
  if (edit.addBlockId === undefined) return { text: edited, replacements };
  const { start, end, content } = matches[0] as Splice;
  const newEnd = replace === undefined ? end : start + withLineEnding(content, lineEnding(text)).length;
  return { text: addBlockId(parseNote(edited), { start, end: newEnd }, edit.addBlockId), replacements };
}

/** Where to look, each wider than the last. A heading's own words match only if nothing under it does. */
function scopesOf(text: string, { heading, blockId }: Edit): Span[] {
  if (blockId !== undefined) return [findBlock(parseNote(text), blockId)];
  if (heading === undefined) return [{ start: text.startsWith(BOM) ? 1 : 0, end: text.length }];
  const note = parseNote(text);
  const section = findHeading(note, heading);
  return [sectionBody(note, section), section];
}
