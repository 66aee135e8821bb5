import { VaultError } from "../errors.js";
import { parseFragment } from "../note/edit-section.js";
import { insertText } from "../note/insert.js";
import { parseNote } from "../note/parse.js";
import type { Draft, Saved } from "../writes/draft.js";
import type { Layout } from "./layout.js";
import { LOG_SEED } from "./seeds.js";
import { linkTo, literal, oneLine, quoted } from "./text.js";

export const LOG_OPS = ["ingest", "query", "lint", "note", "decision", "merge"] as const;

interface LogEntry {
  day: string;
  op: (typeof LOG_OPS)[number];
  title: string;
  /** Markdown. */
  body?: string;
  links: string[];
}

/** The log is started if there is none. */
export async function appendToLog(draft: Draft, { places }: Layout, entry: LogEntry): Promise<Saved> {
  const { day, op, title, body = "", links } = entry;
  const parts = [`## [${day}] ${op} | ${literal(title)}`, contained(body), links.map((link) => `- ${link}`).join("\n")];
  const log = await draft.open(places.log, { create: "always" });
  const content = parts.filter(Boolean).join("\n\n");
  return log.save(insertText(parseNote(log.text || LOG_SEED), content, { mode: "append" }).text);
}

/** A caller's reference may name a heading, or a page that is yet to be written, so it is not looked up. */
export function referenceTo(target: string): string {
  const line = oneLine(target);
  if (line === "") throw new VaultError("invalid_input", "A reference is empty. Give a page's path.");
  return /[[\]`<]|%%/.test(line) ? linkTo(line) : `[[${line}]]`;
}

/** A body that could pass for an entry, to Obsidian or to grep, or could swallow the next one, is set as a quote. */
function contained(body: string): string {
  const text = body.trim();
  const { headings, endsUnclosed } = parseFragment(text);
  const isUnsafe = endsUnclosed || headings.some(({ level }) => level <= 2) || /^## \[/m.test(text);
  const inside = isUnsafe ? quoted(text) : text;
  // Obsidian hides everything after a `%%` that has no partner, in a quote too.
  return text.split("%%").length % 2 === 0 ? inside.replace(/(?<=%)%/g, "\\%") : inside;
}
