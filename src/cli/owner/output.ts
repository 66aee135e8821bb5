import { styleText } from "node:util";
import { type DiffLine, diffLines } from "../../owner/diff-lines.js";
import { UNSEEN, visible } from "../../owner/visible.js";

export const JSON_OPTION = { json: { type: "boolean", default: false } } as const;

const COLOURS = { file: "bold", hunk: "cyan", added: "green", removed: "red", context: undefined } as const;

/** What a command has to say. Lines may hold anything: nothing is printed before it is made safe for a terminal. */
export interface Report {
  data: unknown;
  lines: string[];
  diff?: string;
}

export function print({ data, lines, diff = "" }: Report, { json }: { json: boolean }): void {
  console.log(json ? safeJson(data) : [...lines.map(visible), ...Array.from(diffLines(diff), coloured)].join("\n"));
}

export type Tell = (line: string) => void;

/** Vaults and folders can have any name, so nothing reaches the terminal as it is. */
export const tell: Tell = (line) => console.log(visible(line));

/** Advice goes to standard error, which leaves the output to a script. */
export function advise(line: string): void {
  console.error(visible(line));
}

/** Pads every column but the last. */
export function table(rows: string[][]): string[] {
  const cells = rows.map((row) => row.map(visible));
  const widths = cells[0]?.map((_, at) => cells.reduce((most, row) => Math.max(most, row[at]?.length ?? 0), 0)) ?? [];
  return cells.map((row) =>
    row
      .map((cell, at) => cell.padEnd(widths[at] ?? 0))
      .join("  ")
      .trimEnd(),
  );
}

function coloured({ kind, text }: DiffLine): string {
  const colour = COLOURS[kind];
  return colour && process.stdout.isTTY && process.stdout.hasColors() ? styleText(colour, text) : text;
}

/** JSON.stringify leaves C1 and direction controls as they are. Escaped, they still parse to the same text. */
function safeJson(data: unknown): string {
  const escaped = (unit: string) => `\\u${unit.charCodeAt(0).toString(16).padStart(4, "0")}`;
  return JSON.stringify(data, null, 2).replace(UNSEEN, (found) =>
    found === "\n" ? found : found.split("").map(escaped).join(""),
  );
}
