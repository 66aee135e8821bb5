import type { ConfigReader } from "../config.js";
import { lineAt, splitLines, withLineEnding, withoutBom } from "../note/lines.js";
import { activeCode } from "./code.js";
import { type DataviewSettings, DEFAULT_DATAVIEW_SETTINGS, loadDataviewSettings } from "./dataview-settings.js";
import { activeHtml } from "./html.js";
import { remoteImages, scriptLinks } from "./images.js";
import { ADVICE, type Finding } from "./kinds.js";
import { activeProperties, frontmatterOf, withoutYamlEscapes } from "./properties.js";
import { startScan, TooTangled } from "./scan.js";
import { templaterCommands } from "./templater.js";

export interface ActiveText {
  kind: string;
  /** From 0, in the new text. */
  line: number;
  advice: string;
}

/** Dataview's prefixes can be anything, so its settings matter wherever there may be code. */
const MAY_HOLD_CODE = /[`\t]|~~~| {4}|<code/i;
const MAY_BE_ACTIVE = /[<&]|!\[|\][(:]/;

/**
 * Text that Obsidian or a common plugin would run, or load from the network, which `after` has and `before` lacks.
 * Whole notes are compared, so it does not matter how the text came together. What may be active counts as active.
 */
export async function addedActiveText(
  before: string,
  after: string,
  readConfig: ConfigReader,
): Promise<ActiveText | undefined> {
  const text = normalize(after);
  const frontmatter = frontmatterOf(text);
  const mayHoldCode = MAY_HOLD_CODE.test(text) || frontmatter.includes("\\");
  const isPlain = !mayHoldCode && !MAY_BE_ACTIVE.test(text);
  const settings = mayHoldCode ? await loadDataviewSettings(readConfig) : DEFAULT_DATAVIEW_SETTINGS;

  let known: Set<string> | undefined;
  for (const finding of isPlain ? activeProperties(frontmatter) : findActiveText(text, settings)) {
    known ??= new Set(Array.from(findActiveText(normalize(before), settings), identity));
    if (known.has(identity(finding))) continue;
    return { kind: finding.kind, line: lineAt(splitLines(text), finding.offset), advice: ADVICE[finding.kind] };
  }
  return undefined;
}

function normalize(note: string): string {
  return withLineEnding(withoutBom(note), "\n");
}

function identity({ kind, source }: Finding): string {
  return `${kind} ${source}`;
}

function* findActiveText(text: string, settings: DataviewSettings): Generator<Finding> {
  const frontmatter = frontmatterOf(text);
  yield* activeProperties(frontmatter);
  yield* activeMarkdown(text, settings);
  // Dataview renders properties as Markdown, once their escapes are resolved.
  const offset = frontmatter.indexOf("\\");
  if (offset < 0) return;
  const resolved = withoutYamlEscapes(frontmatter);
  for (const finding of activeProperties(resolved)) yield { ...finding, offset };
  for (const finding of activeMarkdown(resolved, settings)) yield { ...finding, offset };
}

function* activeMarkdown(text: string, settings: DataviewSettings): Generator<Finding> {
  const scan = startScan(text);
  try {
    yield* templaterCommands(scan);
    yield* activeCode(scan, settings);
    yield* remoteImages(scan);
    yield* scriptLinks(scan);
    yield* activeHtml(scan, settings);
  } catch (error) {
    if (!(error instanceof TooTangled)) throw error;
    yield { kind: "tangled", offset: 0, source: text };
  }
}
