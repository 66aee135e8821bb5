import { LOADING_CSS } from "./addresses.js";
import type { Finding } from "./kinds.js";

const IMAGE_KEY =
  /(?:banner|cover|image|img|thumb|thumbnail|poster|photo|picture|avatar|icon|logo|background)s?(?:[_ -]?(?:url|src|link|path))?["']?\s*:(?!\/)/gi;
const TASKS_KEY = /TQ_extra_instructions/gi;
const STYLE_KEY = /\bstyle["']?\s*:/g;
/** An alias could stand for anything. */
const REMOTE_VALUE = /(?:https?|ftp|file):|[/\\]{2}|(?:^|[\s[,])\*\S/i;
const SCRIPT_VALUE = /function|\{\{|(?:^|\s)\*\S/i;
const NEXT_KEY = /\n[\p{L}\p{N}_]/gu;
/** The space keeps an escaped line break from looking like the start of the next property. */
const ESCAPED: Record<string, string> = { n: "\n ", r: "\n ", t: "\t" };

/** With its closing line. If that is missing or untidy, where the properties end is in doubt, so all may be one. */
export function frontmatterOf(text: string): string {
  if (!/^---[ \t]*\n/.test(text)) return "";
  const close = /\n---[ \t]*(?:\n|$)/.exec(text);
  return close ? text.slice(0, close.index + close[0].length) : text;
}

/** Read as text, since Obsidian accepts YAML that is past the limits of our parser. YAML 1.2 §5.7. */
export function withoutYamlEscapes(yaml: string): string {
  return yaml.replace(/\\(?:(x[\da-fA-F]{2}|u[\da-fA-F]{4}|U[\da-fA-F]{8})|\n[ \t]*|(.))/g, (_, hex, letter = "") =>
    hex ? String.fromCharCode(Number.parseInt(hex.slice(1), 16)) : (ESCAPED[letter] ?? letter),
  );
}

export function isDeck(yaml: string): boolean {
  return /\bmarp["']?\s*:/.test(yaml);
}

export function* activeProperties(yaml: string): Generator<Finding> {
  yield* entries(yaml, "image-property", IMAGE_KEY, REMOTE_VALUE);
  yield* entries(yaml, "tasks-script", TASKS_KEY, SCRIPT_VALUE);
  if (isDeck(yaml)) yield* entries(yaml, "deck-style", STYLE_KEY, LOADING_CSS);
}

function* entries(yaml: string, kind: Finding["kind"], key: RegExp, activeValue: RegExp): Generator<Finding> {
  let end = 0;
  for (const { index, 0: name } of yaml.matchAll(key)) {
    if (index < end) continue;
    NEXT_KEY.lastIndex = index + name.length;
    end = NEXT_KEY.exec(yaml)?.index ?? yaml.length;
    const source = yaml.slice(index, end).replace(/\n---\s*$/, "");
    if (activeValue.test(source.slice(name.length))) yield { kind, offset: index, source };
  }
}
