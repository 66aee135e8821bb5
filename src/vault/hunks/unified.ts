import { countLineBreaks, type Hunk } from "./hunk.js";

const NO_FINAL_BREAK = "\n\\ No newline at end of file\n";

/** A unified diff. It applies as a patch unless a line was too long to keep, which shows as `…`. */
export function hunksDiff(hunks: Hunk[], { path, kind }: { path: string; kind: "edit" | "create" | "delete" }): string {
  if (hunks.length === 0 && kind === "edit") return "";
  let diff = `--- ${kind === "create" ? "/dev/null" : fileName(`a/${path}`)}\n`;
  diff += `+++ ${kind === "delete" ? "/dev/null" : fileName(`b/${path}`)}\n`;
  let growth = 0;
  for (const hunk of hunks) {
    const { body, oldLines, newLines } = linesOf(hunk);
    diff += `@@ -${range(hunk.line - growth, oldLines)} +${range(hunk.line, newLines)} @@\n${body}`;
    growth += newLines - oldLines;
  }
  return diff;
}

/** As git writes them: a tab ends a name with spaces, and one that could break the header is quoted. */
function fileName(name: string): string {
  const quoted = JSON.stringify(name);
  if (quoted !== `"${name}"`) return quoted;
  return name.includes(" ") ? `${name}\t` : name;
}

/** An empty range is named by the line before it. */
function range(line: number, count: number): string {
  return `${count === 0 ? line - 1 : line},${count}`;
}

function linesOf(hunk: Hunk): { body: string; oldLines: number; newLines: number } {
  const lines = { body: "", oldLines: 0, newLines: 0 };
  const write = (sign: " " | "-" | "+", text: string) => {
    if (text === "") return;
    const isEnded = text.endsWith("\n");
    const content = isEnded ? text.slice(0, -1) : text;
    lines.body += sign + content.split("\n").join(`\n${sign}`) + (isEnded ? "\n" : NO_FINAL_BREAK);
    const count = countLineBreaks(content) + 1;
    if (sign !== "+") lines.oldLines += count;
    if (sign !== "-") lines.newLines += count;
  };

  // The two versions of the changed lines that have yet to be written.
  let removed = "";
  let added = "";
  const passUnchanged = (text: string, isLast: boolean) => {
    const end = isLast ? text.length : text.lastIndexOf("\n") + 1;
    const isInsideLine = [removed, added].some((version) => version !== "" && !version.endsWith("\n"));
    const start = isInsideLine ? text.indexOf("\n") + 1 || end : 0;
    removed += text.slice(0, start);
    added += text.slice(0, start);
    if (isLast || end > start) {
      write("-", removed);
      write("+", added);
      write(" ", text.slice(start, end));
      removed = "";
      added = "";
    }
    removed += text.slice(end);
    added += text.slice(end);
  };
  for (const [index, change] of hunk.changes.entries()) {
    passUnchanged(index === 0 && hunk.cutAbove ? `…${change.above}` : change.above, false);
    removed += change.removed;
    added += change.added;
  }
  passUnchanged(hunk.cutBelow ? `${hunk.below}…\n` : hunk.below, true);
  return lines;
}
