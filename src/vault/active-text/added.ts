import { withDeadline } from "../../base/deadline.js";
import type { ConfigReader } from "../config.js";
import { lineAt, splitLines, withLineEnding, withoutBom } from "../note/lines.js";
import { activeCode } from "./code.js";
import { type DataviewSettings, DEFAULT_DATAVIEW_SETTINGS, loadDataviewSettings } from "./dataview-settings.js";
import { activeDirectives, activeHtml } from "./html.js";
import { remoteImages, scriptLinks } from "./images.js";
import { ADVICE, type Finding } from "./kinds.js";
import { activeProperties, frontmatterOf, isDeck, withoutYamlEscapes } from "./properties.js";
import { type Scan, startScan, TooTangled } from "./scan.js";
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
/** Ordinary text takes about 0.1 s for each megabyte. */
const TIME_LIMIT_MS = 2000;
const UNJUDGED: ActiveText = { kind: "tangled", line: 0, advice: ADVICE.tangled };
/** Setting a watchdog costs more than examining this much could. */
const SHORT_TEXT = 20_000;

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
  const hasCardBreaks = /kanban|\\/.test(frontmatter) && text.includes("<br>");

  function firstAdded(): ActiveText | undefined {
    let known: Set<string> | undefined;
    for (const finding of isPlain ? activeProperties(frontmatter) : findActiveText(text, settings, hasCardBreaks)) {
      known ??= new Set(Array.from(findActiveText(normalize(before), settings, hasCardBreaks), identity));
      if (known.has(identity(finding))) continue;
      return { kind: finding.kind, line: lineAt(splitLines(text), finding.offset), advice: ADVICE[finding.kind] };
    }
    return undefined;
  }
  if (before.length + text.length < SHORT_TEXT) return firstAdded();
  return withDeadline(TIME_LIMIT_MS, firstAdded, () => UNJUDGED);
}

function normalize(note: string): string {
  return withLineEnding(withoutBom(note), "\n");
}

function identity({ kind, source }: Finding): string {
  return `${kind} ${source}`;
}

function* findActiveText(text: string, settings: DataviewSettings, asCards: boolean): Generator<Finding> {
  const frontmatter = frontmatterOf(text);
  yield* activeProperties(frontmatter);
  yield* activeMarkdown(startScan(text), settings);
  // The Kanban plugin turns each <br> into a line break and renders each card alone, so no code is certain.
  for (const finding of asCards ? activeMarkdown(startScan(text.replaceAll("<br>", "   \n"), false), settings) : []) {
    yield { ...finding, source: `card ${finding.source}` };
  }
  // Dataview renders properties as Markdown, once their escapes are resolved.
  const offset = frontmatter.indexOf("\\");
  if (offset < 0) return;
  const resolved = withoutYamlEscapes(frontmatter);
  for (const finding of activeProperties(resolved)) yield { ...finding, offset };
  for (const finding of activeMarkdown(startScan(resolved), settings)) yield { ...finding, offset };
}

function* activeMarkdown(scan: Scan, settings: DataviewSettings): Generator<Finding> {
  try {
    yield* templaterCommands(scan);
    yield* activeCode(scan, settings);
    yield* remoteImages(scan);
    yield* scriptLinks(scan);
    yield* activeHtml(scan, settings);
    if (isDeck(frontmatterOf(scan.text))) yield* activeDirectives(scan);
  } catch (error) {
    if (!(error instanceof TooTangled)) throw error;
    yield { kind: "tangled", offset: 0, source: scan.text };
  }
}
