import { VaultError } from "../errors.js";
import { addBlockId, replaceBlock } from "./edit-block.js";
import { replaceCode, withoutRepeatedFence } from "./edit-fence.js";
import { findMatches } from "./edit-find.js";
import { replaceSection, sectionBody } from "./edit-section.js";
import { replaceSlide } from "./edit-slide.js";
import { applySplices, type Splice } from "./edit-splice.js";
import { takeSteps } from "./edit-steps.js";
import { findFence } from "./fences.js";
import type { Span } from "./inline.js";
import { BOM, lineEnding, withLineEnding, withoutBom } from "./lines.js";
import { type ParsedNote, parseNote } from "./parse.js";
import { findBlock, findHeading } from "./sections.js";
import { findSlide, findSlides } from "./slides.js";

export interface Edit {
  find?: string | undefined;
  heading?: string | undefined;
  blockId?: string | undefined;
  /** A fence's number or block id. */
  fence?: string | undefined;
  slide?: number | undefined;
  replace?: string | undefined;
  all?: boolean | undefined;
  useRegex?: boolean | undefined;
  addBlockId?: string | undefined;
}

interface Edited {
  text: string;
  replacements: number;
}

/** Applies the edits in order, each to the result of the last, or throws and applies none. */
export function editText(text: string, edits: Edit[]): Edited {
  if (edits.length === 0) throw new VaultError("invalid_input", "edits is empty. Give at least one edit.");
  const result = { text, replacements: 0 };
  takeSteps(edits, "Edit", (edit, _index, checkTime) => {
    checkArguments(edit);
    const edited = applyEdit(result.text, edit, checkTime);
    result.text = edited.text;
    result.replacements += edited.replacements;
  });
  return result;
}

function checkArguments({ find, heading, blockId, fence, slide, replace, all, useRegex, addBlockId }: Edit): void {
  const places = Object.entries({ heading, blockId, fence, slide }).filter(([, value]) => value !== undefined);
  const faults: [boolean, string][] = [
    [find === undefined && places.length === 0, "Say what to edit, with find, heading or blockId."],
    [places.length > 1, `Give a ${places[0]?.[0]} or a ${places[1]?.[0]}, not both.`],
    [fence !== undefined && addBlockId !== undefined, "For addBlockId, give find without fence."],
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
  const { find, fence } = edit;
  const replace = edit.replace === undefined ? undefined : withLineEnding(withoutBom(edit.replace), "\n");
  if (find === undefined) return { text: replaceWhole(parseNote(text), edit, replace as string), replacements: 1 };
  if (fence !== undefined) {
    // The code is searched as it is fetched, without the margin of a quote or list.
    const note = parseNote(text);
    const found = findFence(note, fence);
    const edited = applyEdit(found.code, { ...edit, fence: undefined }, checkTime);
    return { ...edited, text: replaceCode(note, found, edited.text) };
  }

  const matches = findMatches(text, scopesOf(text, edit), { ...edit, find, replace }, checkTime);
  const edited = replace === undefined ? text : applySplices(text, matches);
  const replacements = replace === undefined ? 0 : matches.length;
  if (edit.addBlockId === undefined) return { text: edited, replacements };
  const { start, end, content } = matches[0] as Splice;
  const newEnd = replace === undefined ? end : start + withLineEnding(content, lineEnding(text)).length;
  return { text: addBlockId(parseNote(edited), { start, end: newEnd }, edit.addBlockId), replacements };
}

function replaceWhole(note: ParsedNote, { heading, blockId, fence, slide }: Edit, replace: string): string {
  if (heading !== undefined) return replaceSection(note, findHeading(note, heading), replace);
  if (blockId !== undefined) return replaceBlock(note, findBlock(note, blockId), replace);
  if (slide !== undefined) return replaceSlide(note, slide, replace);
  const found = findFence(note, fence as string);
  return replaceCode(note, found, withoutRepeatedFence(replace, found));
}

/** Where to look, each wider than the last. A heading's own words match only if nothing under it does. */
function scopesOf(text: string, { heading, blockId, slide }: Edit): Span[] {
  if (slide !== undefined) return [findSlide(findSlides(parseNote(text)), slide)];
  if (blockId !== undefined) return [findBlock(parseNote(text), blockId)];
  if (heading === undefined) return [{ start: text.startsWith(BOM) ? 1 : 0, end: text.length }];
  const note = parseNote(text);
  const section = findHeading(note, heading);
  return [sectionBody(note, section), section];
}
