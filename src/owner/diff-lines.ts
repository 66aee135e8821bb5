import { visible } from "./visible.js";

export interface DiffLine {
  kind: "file" | "hunk" | "added" | "removed" | "context";
  /** With its sign, and safe to show. */
  text: string;
}

const KINDS: Record<string, DiffLine["kind"]> = { "+": "added", "-": "removed" };

/** Follows each hunk's counts, since a removed line of a note can look just like a file's header. */
export function* diffLines(diff: string): Generator<DiffLine> {
  let [before, after] = [0, 0];
  for (const [line] of diff.matchAll(/[^\n]+/g)) {
    const text = visible(line.replace(/\r$/, ""));
    const sign = line[0] ?? "";
    if (sign === "\\") yield { kind: "hunk", text };
    else if (before > 0 || after > 0) {
      if (sign !== "+") before--;
      if (sign !== "-") after--;
      yield { kind: KINDS[sign] ?? "context", text };
    } else {
      const header = /^@@ -\d+(?:,(\d+))? \+\d+(?:,(\d+))? @@/.exec(line);
      if (header) [before, after] = [Number(header[1] ?? 1), Number(header[2] ?? 1)];
      // A line about a move is all there is to show of it, so it is not left out like a file's header.
      yield { kind: /^(?:---|\+\+\+) /.test(line) ? "file" : "hunk", text };
    }
  }
}
