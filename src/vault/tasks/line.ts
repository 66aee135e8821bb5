import { type Fields, lastField, type TaskFormat, writeFields } from "./fields.js";
import { readRule } from "./rule.js";

/** What follows the checkbox. */
export interface TaskBody {
  description: string;
  fields: Fields;
  /** With its caret. */
  blockId?: string;
}

export interface TaskLine extends TaskBody {
  /** Whitespace and the `>` of quotes. */
  indent: string;
  marker: string;
  symbol: string;
  /** Two or more trailing spaces, which Markdown shows as a line break. */
  hardBreak: string;
}

const HEAD = /^([\s>]*)([-*+]|\d+[.)]) +\[(.)\] */u;
const BLOCK_ID = /(?:^| )(\^[a-zA-Z0-9-]+)$/;

// The plugin's idea of a tag, which is wider than Obsidian's.
const TAG = '(?<!\\S)#[^ !@#$%^&*(),.?":{}|<>]+';
const EVERY_TAG = new RegExp(TAG, "g");
const LAST_TAG = new RegExp(`${TAG}$`);

/** Keeps the work on one line linear. The plugin gives up too, after about twenty rounds. */
const MOST_TRAILING_PARTS = 64;

export function parseTaskLine(raw: string, format: TaskFormat): TaskLine | undefined {
  const match = HEAD.exec(raw);
  if (!match) return undefined;
  const [head, indent = "", marker = "", symbol = ""] = match;
  const body = raw.slice(head.length);
  const hardBreak = body.endsWith("  ") ? body.slice(body.trimEnd().length) : "";
  return { indent, marker, symbol, hardBreak, ...parseTaskBody(body, format) };
}

/** Peels fields, and the tags among them, off the end until it meets anything else. */
export function parseTaskBody(body: string, format: TaskFormat): TaskBody {
  let rest = body.trim();
  const blockId = BLOCK_ID.exec(rest)?.[1];
  if (blockId) rest = rest.slice(0, -blockId.length).trimEnd();
  const fields: Fields = {};
  let tags = "";
  for (let part = 0; part < MOST_TRAILING_PARTS; part++) {
    const field = lastField(rest, format);
    const start = field?.start ?? rest.search(LAST_TAG);
    if (start < 0) break;
    if (field) fields[field.name] = [field.value, ...(fields[field.name] ?? [])];
    else tags = ` ${rest.slice(start)}${tags}`;
    rest = rest.slice(0, start).trimEnd();
  }
  return { description: (rest + tags).trimStart(), fields, blockId };
}

/** Where the fields at the end of a line begin, in either format. Other text after them would hide them. */
export function startOfFields(line: string): number {
  let [rest, start] = [line, line.length];
  for (let part = 0; part < MOST_TRAILING_PARTS; part++) {
    const field = lastField(rest, "tasksPluginEmoji") ?? lastField(rest, "dataview");
    const cut = field?.start ?? rest.search(LAST_TAG);
    if (cut < 0) break;
    rest = rest.slice(0, cut).trimEnd();
    if (field) start = rest.length;
  }
  return start;
}

/** The line as the plugin would write it, except that text which the plugin would drop stays. */
export function formatTaskLine(task: TaskLine, format: TaskFormat): string {
  const { dependsOn, recurrence, onCompletion } = task.fields;
  const tidied: Fields = {
    ...task.fields,
    dependsOn: dependsOn?.map((ids) => ids.replaceAll(" ", "")),
    onCompletion: onCompletion?.map((action) => (/^(?:keep|delete)$/i.test(action) ? action.toLowerCase() : action)),
    recurrence: recurrence?.map((written) => {
      const rule = readRule(written);
      return rule?.isWhole ? rule.text : written;
    }),
  };
  const body = task.description + writeFields(tidied, format) + (task.blockId ? ` ${task.blockId}` : "");
  return `${task.indent}${task.marker} [${task.symbol}] ${body}${task.hardBreak}`;
}

/** The tags that the plugin reports for a description, each with its `#`. */
export function pluginTags(description: string): string[] {
  return description.match(EVERY_TAG)?.map((tag) => tag.trimEnd()) ?? [];
}

/** The plugin looks for the global filter anywhere after the checkbox, as plain text. */
export function passesFilter(raw: string, globalFilter: string): boolean {
  return globalFilter === "" || raw.replace(HEAD, "").includes(globalFilter);
}
