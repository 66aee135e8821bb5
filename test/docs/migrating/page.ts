import { readFileSync } from "node:fs";
import { packagePath } from "../../../src/base/package.js";

export interface Call {
  /** A tool, or a method of the protocol such as `resources/read`. */
  name: string;
  json: string;
}

export interface Row {
  /** The first cell, without its backticks. */
  label: string;
  calls: Call[];
}

export const readDoc = (name: string) => readFileSync(packagePath(`docs/${name}.md`), "utf8");

export function callsIn(text: string): Call[] {
  return [...text.matchAll(/`([a-z_/]+) (\{[^`]*\})`/g)].map(([, name = "", json = ""]) => ({ name, json }));
}

/** The rows of the Before and Now tables under a second-level heading of the page. */
export function rowsUnder(heading: string): Row[] {
  const sections = readDoc("migrating").split(/^## /m);
  const blocks = sections.find((section) => section.startsWith(`${heading}\n`))?.split("\n\n") ?? [];
  return blocks
    .filter((block) => block.startsWith("| Before "))
    .flatMap((table) => table.trim().split("\n").slice(2))
    .map((line) => ({ label: (line.split("|")[1] ?? "").replaceAll("`", "").trim(), calls: callsIn(line) }));
}
