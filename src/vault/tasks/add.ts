import { VaultError } from "../errors.js";
import { insertText } from "../note/insert.js";
import { parseNote } from "../note/parse.js";
import type { InsertMode } from "../note/placement.js";
import { withStatus } from "./change.js";
import { type Checkbox, findCheckboxes } from "./checkboxes.js";
import { checkDescription, mergeFields, splitTaskText, type TaskContext } from "./input.js";
import { formatTaskLine, parseTaskBody } from "./line.js";
import { chooseStatus, statusOf } from "./statuses.js";
import { checkTags, withTags } from "./tags.js";
import type { Priority } from "./urgency.js";

export interface TaskDraft {
  text: string;
  /** As in a `TaskChange`. */
  status?: string;
  dueDate?: string;
  scheduledDate?: string;
  startDate?: string;
  priority?: Priority;
  recurrence?: string;
  tags?: string[];
}

export interface TaskPlace {
  section?: string;
  mode?: InsertMode;
}

/** Adds tasks at the end or start of the note, or of one of its sections. */
export function addTasks(
  text: string,
  drafts: TaskDraft[],
  options: TaskContext & TaskPlace,
): { text: string; added: Checkbox[] } {
  if (drafts.length === 0) throw new VaultError("invalid_input", "There is no task to add. Give at least one.");
  const lines = drafts.map((draft) => draftLine(draft, options));
  const note = parseNote(text);
  const inserted = insertText(note, lines.join("\n"), { mode: options.mode ?? "append", heading: options.section });
  const checkboxes = findCheckboxes(parseNote(inserted.text));
  const added = checkboxes.filter(({ line, raw }) => raw === lines[line - inserted.line]);
  if (added.length < lines.length || checkboxes.length < findCheckboxes(note).length + lines.length) {
    throw new VaultError(
      "invalid_input",
      "In that place the new lines would not be read as tasks, so nothing was added. Choose another section or note.",
    );
  }
  return { text: inserted.text, added };
}

function draftLine(draft: TaskDraft, context: TaskContext): string {
  const { taskFormat, globalFilter, setCreatedDate } = context.settings;
  const { body, symbol = " " } = splitTaskText(draft.text);
  const native = parseTaskBody(body, taskFormat);
  // Fields in the other format would be plain text in this vault, so they are translated.
  const foreign = parseTaskBody(native.description, taskFormat === "dataview" ? "tasksPluginEmoji" : "dataview");
  const inText = { ...foreign.fields };
  for (const name of Object.keys(native.fields) as (keyof typeof inText)[]) {
    inText[name] = [...(inText[name] ?? []), ...(native.fields[name] ?? [])];
  }
  checkDescription(foreign.description, context.settings);
  const tagged = withTags(foreign.description, checkTags(draft.tags));
  const task = {
    indent: "",
    marker: "-",
    symbol,
    description: tagged.includes(globalFilter) ? tagged : `${globalFilter} ${tagged}`,
    fields: mergeFields(setCreatedDate ? { createdDate: [context.today] } : {}, inText, draft, context),
    blockId: native.blockId ?? foreign.blockId,
    hardBreak: "",
  };
  if (draft.status === undefined) return formatTaskLine(task, taskFormat);
  const status = chooseStatus(draft.status, statusOf(symbol, context.settings), context.settings);
  if (symbol !== " " && symbol !== status.symbol) {
    throw new VaultError(
      "invalid_input",
      "The text has another checkbox than status asks for. Leave the checkbox out.",
    );
  }
  const stamped = withStatus(task, statusOf(" ", context.settings), status, task.fields, context);
  return formatTaskLine(stamped, taskFormat);
}
