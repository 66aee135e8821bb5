import { VaultError } from "../errors.js";
import { applySplices } from "../note/edit-splice.js";
import { timeLimit } from "../note/edit-steps.js";
import { canonicalKey, type InlineField, inlineFields } from "../note/fields.js";
import { insertText } from "../note/insert.js";
import { isBlank, lineEnd, lineStart, lineText } from "../note/lines.js";
import { type ParsedNote, parseNote } from "../note/parse.js";
import { startOfFields } from "../tasks/line.js";
import { cutSpans } from "./cut.js";

export interface FieldEdit {
  key: string;
  value?: string;
  /** `set`, the default, changes the field, or adds it if there is none. */
  op?: "set" | "add" | "remove";
  syntax?: InlineField["syntax"];
  /** From 1, in the note as it was before any of the edits. */
  lineNumber?: number;
  insertAt?: "start" | "end";
}

const MAX_LINES_NAMED = 20;

const invalid = (message: string) => new VaultError("invalid_input", message);
const isRemoval = ({ op }: FieldEdit) => op === "remove";

/** Changes, adds and removes Dataview's inline fields. `absent` are the keys of removals that found nothing. */
export function editFields(text: string, edits: FieldEdit[]): { text: string; absent: string[] } {
  edits.forEach(checkEdit);
  // From the bottom up, so that no edit moves a line that a later one names.
  const upwards = edits.toSorted(
    (a, b) => (b.lineNumber ?? 0) - (a.lineNumber ?? 0) || Number(isRemoval(a)) - Number(isRemoval(b)),
  );
  const absent: string[] = [];
  let result = text;
  const checkTime = timeLimit("The fields take too long on this note. Send fewer at a time.");
  for (const edit of upwards) {
    checkTime();
    const before = result;
    result = editField(parseNote(before), { ...edit, key: edit.key.trim(), value: edit.value?.trim() });
    if (isRemoval(edit) && result === before) absent.push(edit.key);
  }
  return { text: result, absent };
}

function checkEdit(edit: FieldEdit): void {
  const { key, value, syntax, insertAt, lineNumber } = edit;
  if (/[\r\n]/.test(key + value))
    throw invalid("An inline field is one line. Put longer text in a property, with set.");
  if (lineNumber !== undefined && insertAt) throw invalid("Give a field lineNumber or insertAt, not both.");
  if (isRemoval(edit) && (value || syntax || insertAt))
    throw invalid("To remove a field, give only its key, and perhaps lineNumber.");
  if (!isRemoval(edit) && value === undefined) throw invalid(`The field ${key} needs a value, or the op remove.`);
}

function editField(note: ParsedNote, edit: FieldEdit): string {
  const { key, value = "", op = "set", lineNumber } = edit;
  const [first, last] = [note.bodyLine + 1, note.lineStarts.length];
  if (lineNumber !== undefined && (lineNumber < first || lineNumber > last)) {
    throw invalid(`The note's text is on lines ${first} to ${last}, so it has no line ${lineNumber} for a field.`);
  }
  const all = inlineFields(note);
  const isMeant = (field: InlineField) =>
    (field.key === key || (field.canonicalKey !== "" && field.canonicalKey === canonicalKey(key))) &&
    (lineNumber === undefined || field.line === lineNumber - 1);
  const meant = op === "add" ? [] : all.filter(isMeant);
  if (op === "remove") return cutSpans(note, meant);
  if (meant.length > 1) {
    const lines = [...new Set(meant.map(({ line }) => line + 1))].slice(0, MAX_LINES_NAMED);
    const advice = lines.length > 1 ? "Give lineNumber." : "Change it with edit_note.";
    throw new VaultError(
      "ambiguous",
      `The field ${key} occurs ${meant.length} times, on line ${lines.join(", ")}. ${advice}`,
    );
  }
  const [field] = meant;
  const text = field ? withValue(note, field, value) : withField(note, edit);
  const expected = [...all.filter((other) => other !== field), { key: field?.key ?? key, value }];
  if (digest(inlineFields(parseNote(text))) === digest(expected)) return text;
  throw invalid(
    `Written there, ${key} would not be read back as given, or would hide another field. Brackets have to balance, ` +
      "code holds no fields, and a full-line field has its line to itself. Try another syntax or line.",
  );
}

const digest = (fields: Pick<InlineField, "key" | "value">[]) =>
  fields
    .map(({ key, value }) => `${key}::${value}`)
    .sort()
    .join("\n");

function withValue({ text }: ParsedNote, { valueStart, valueEnd }: InlineField, value: string): string {
  const gap = value !== "" && valueStart === valueEnd && text[valueStart - 1] === ":" ? " " : "";
  return applySplices(text, [{ start: valueStart, end: valueEnd, content: gap + value }]);
}

function withField(note: ParsedNote, { key, value, syntax, lineNumber, insertAt }: FieldEdit): string {
  const line = lineNumber === undefined ? undefined : lineNumber - 1;
  const joinsText = line !== undefined && !isBlank(lineText(note, line));
  const bare = `${key}:: ${value}`.trimEnd();
  const form = syntax ?? (joinsText ? "bracket" : "full-line");
  const field = { "full-line": bare, bracket: `[${bare}]`, paren: `(${bare})` }[form];
  const insert = (at: number, content: string) => applySplices(note.text, [{ start: at, end: at, content }]);
  if (line !== undefined) {
    if (form === "full-line" || !joinsText) return insert(lineEnd(note, line), `\n${field}`);
    return insert(lineStart(note, line) + endOfWords(note, line), ` ${field}`);
  }
  // Full-line fields are kept together, as people write them.
  const neighbour = inlineFields(note).findLast(
    (other) => other.syntax === "full-line" && other.start === lineStart(note, other.line),
  );
  if (neighbour && !insertAt) return insert(lineEnd(note, neighbour.line), `\n${field}`);
  return insertText(note, field, { mode: insertAt === "start" ? "prepend" : "append" }).text;
}

/** Before what only counts at the end of a line: a block id, a task's dates, or the last bar of a table. */
function endOfWords(note: ParsedNote, line: number): number {
  const words = lineText(note, line)
    .trimEnd()
    .replace(/(?: \^[A-Za-z0-9-]+|(?<!\\)\|)$/, "")
    .trimEnd();
  const isTask = note.listItems.some((item) => item.line === line && item.checkbox !== undefined);
  return isTask ? startOfFields(words) : words.length;
}
