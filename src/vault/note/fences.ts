import { VaultError } from "../errors.js";
import { lineAt, lineText, withLineEnding } from "./lines.js";
import { tokenize } from "./markdown.js";
import type { LineSpan, ParsedNote } from "./parse.js";
import { findBlock } from "./sections.js";

/** A fenced code block (CommonMark 4.5), at any depth of quotes and lists. `lastLine` is its closing line, if any. */
export interface Fence extends LineSpan {
  /** From 1, among all of the note's fences. */
  number: number;
  /** The first word after the opening marks, or empty. */
  language: string;
  /** Without the margin of the quotes and lists around it. Each line ends with `\n`. */
  code: string;
  /** What stands before the opening marks on their line. */
  prefix: string;
  marks: string;
  isClosed: boolean;
  blockId?: string;
}

export function mayHoldFence(text: string): boolean {
  return text.includes("```") || text.includes("~~~");
}

export function findFences(note: ParsedNote): Fence[] {
  const { blocks } = note;
  const body = withLineEnding(note.text.slice(note.bodyStart), "\n");
  const tokens = mayHoldFence(body) ? tokenize(body.endsWith("\n") ? body : `${body}\n`) : [];
  const fences = (tokens ?? [])
    .filter(({ type }) => type === "fence")
    .map(({ map, content, markup = "", info = "" }, index): Fence => {
      const [line = 0, nextLine = 0] = (map ?? []).map((bodyLine) => note.bodyLine + bodyLine);
      return {
        number: index + 1,
        language: /\S*/.exec(info.trimStart())?.[0] ?? "",
        code: content,
        line,
        lastLine: nextLine - 1,
        prefix: lineText(note, line).slice(0, -(markup + info).length),
        marks: markup,
        isClosed: nextLine - line > content.split("\n").length,
      };
    });
  // An id names a fence if that is the only one in its block.
  let first = 0;
  for (const { id, line, end } of fences.length > 0 ? blocks.toSorted((a, b) => a.line - b.line) : []) {
    while ((fences[first]?.line ?? line) < line) first++;
    const [only, another] = fences.slice(first, first + 2).filter((fence) => fence.line <= lineAt(note, end));
    if (only && !another) only.blockId = id;
  }
  return fences;
}

export function isInLanguage(fence: Fence, language: string | undefined): boolean {
  return language === undefined || fence.language.toLowerCase() === language.trim().toLowerCase();
}

/** `name` is a fence's number, or the id of the block that holds it. */
export function findFence(note: ParsedNote, name: string): Fence {
  const fences = findFences(note);
  if (fences.length === 0) throw new VaultError("not_found", "The note has no fenced code blocks.");
  const advice = `Give a number from 1 to ${fences.length}; fetch with the view fences lists them.`;
  if (/^\s*\d+\s*$/.test(name)) {
    const fence = fences[Number(name) - 1];
    if (fence) return fence;
    throw new VaultError("not_found", `The note has no fence ${name.trim()}. ${advice}`);
  }
  const quoted = JSON.stringify(name.slice(0, 100));
  if (note.blocks.length === 0) throw new VaultError("not_found", `The note has no block ${quoted}. ${advice}`);
  const block = findBlock(note, name);
  const [only, another] = fences.filter(({ line }) => line >= block.line && line <= lineAt(note, block.end));
  if (only && !another) return only;
  const count = only ? "several fences" : "no fence";
  throw new VaultError(only ? "ambiguous" : "not_found", `The block ${quoted} holds ${count}. ${advice}`);
}
