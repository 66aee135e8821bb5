import { addDays, isValidDay } from "../dates/days.js";
import { VaultError } from "../errors.js";
import type { Fields } from "./fields.js";
import { checkDescription, type FieldChange, mergeFields, splitTaskText, type TaskContext } from "./input.js";
import { parseTaskBody, type TaskLine } from "./line.js";
import { nextFields, ruleOf } from "./recurrence.js";
import type { Status, TaskSettings } from "./settings.js";
import { chooseStatus, statusOf, symbolOfNextOccurrence } from "./statuses.js";
import { checkTags, tagsIn, withoutTags, withTags } from "./tags.js";

export interface TaskChange extends FieldChange {
  /** `incomplete`, `in-progress`, `completed`, `cancelled`, or one of the vault's own symbols or names. */
  status?: string;
  newText?: string;
  /** Moves each of the due, scheduled and start dates that the task has. A date that the change sets wins. */
  shiftDays?: number;
  addTags?: string[];
  removeTags?: string[];
  targetSection?: string;
}

export interface Outcome {
  task: TaskLine;
  next?: TaskLine;
  isDeleted?: boolean;
  notice?: string;
}

/** What one task's line becomes. The status changes last, so a new occurrence has the other changes too. */
export function changeTask(old: TaskLine, hasChildren: boolean, change: TaskChange, context: TaskContext): Outcome {
  const { settings, today } = context;
  const from = statusOf(old.symbol, settings);
  const to = change.status === undefined ? from : chooseStatus(change.status, from, settings);
  if (change.doneDate !== undefined && to.type !== "DONE") {
    throw new VaultError("invalid_input", "doneDate is for a completed task. Give status too, or leave it out.");
  }
  const written = change.newText === undefined ? undefined : readNewText(change.newText, old, to, settings);
  const edited: TaskLine = {
    ...old,
    description: withTags(
      withoutTags(written?.description ?? old.description, checkTags(change.removeTags)),
      checkTags(change.addTags),
    ),
    fields: mergeFields(
      change.shiftDays ? shifted(old, change.shiftDays) : old.fields,
      written?.fields ?? {},
      change,
      context,
    ),
    blockId: old.blockId ?? written?.blockId,
  };
  if (to.symbol === from.symbol) return { task: edited };
  const given = { ...written?.fields, ...(change.doneDate && { doneDate: [change.doneDate] }) };
  const task = withStatus(edited, from, to, given, context);
  if (to.type !== "DONE" || from.type === "DONE") return { task };

  const fields = nextFields(task.fields, settings, today, given.doneDate?.[0]);
  const next = fields && { ...task, fields, symbol: symbolOfNextOccurrence(to, settings), blockId: undefined };
  if (task.fields.recurrence && !next) {
    const reason = ruleOf(task.fields, settings) ? "gives no later day" : "or its date cannot be read";
    return { task, notice: `There is no next occurrence: the task's recurrence ${reason}.` };
  }
  if (task.fields.onCompletion?.[0]?.toLowerCase() !== "delete") return { task, next };
  // A next occurrence takes the deleted line's place. Without one, its children would fall to another parent.
  if (hasChildren && !next) return { task, notice: "The task was not deleted, because lines are nested under it." };
  return { task, next, isDeleted: true };
}

function shifted({ fields, description }: TaskLine, days: number): Fields {
  const moved = (["dueDate", "scheduledDate", "startDate"] as const).flatMap((name) => {
    const [day = "", ...repeats] = fields[name] ?? [];
    return isValidDay(day) ? [[name, [addDays(day, days), ...repeats]]] : [];
  });
  if (moved.length > 0) return { ...fields, ...Object.fromEntries(moved) };
  const task = JSON.stringify(description.slice(0, 60));
  throw new VaultError("invalid_input", `The task ${task} has no date to shift. Give it a dueDate instead.`);
}

/** Entering done or cancelled stamps that date, unless the caller has `given` one, and leaving removes it. */
export function withStatus(task: TaskLine, from: Status, to: Status, given: Fields, context: TaskContext): TaskLine {
  const { settings, today } = context;
  const stamp = (type: Status["type"], isWanted: boolean, name: "doneDate" | "cancelledDate") => {
    if (to.type !== type) return undefined;
    return given[name] ?? (isWanted && from.type !== type ? [today] : task.fields[name]);
  };
  const doneDate = stamp("DONE", settings.setDoneDate, "doneDate");
  const cancelledDate = stamp("CANCELLED", settings.setCancelledDate, "cancelledDate");
  return { ...task, symbol: to.symbol, fields: { ...task.fields, doneDate, cancelledDate } };
}

/** The new text, with the global filter and tags of the old where it leaves them out. */
function readNewText(newText: string, old: TaskLine, status: Status, settings: TaskSettings) {
  const { body, symbol } = splitTaskText(newText);
  if (symbol !== undefined && symbol !== old.symbol && symbol !== status.symbol) {
    throw new VaultError("invalid_input", "newText has another checkbox than the task. Use status to change that.");
  }
  const written = parseTaskBody(body, settings.taskFormat);
  checkDescription(written.description, settings);
  if (old.blockId && written.blockId && written.blockId !== old.blockId) {
    throw new VaultError("invalid_input", `Links may point at the task's block id, ${old.blockId}. Leave it out.`);
  }
  if (written.fields.onCompletion && written.fields.onCompletion[0] !== old.fields.onCompletion?.[0]) {
    // Otherwise a grant that may only add could have any task deleted.
    throw new VaultError("invalid_input", "newText cannot change what happens on completion. Leave that field out.");
  }
  const filter = settings.globalFilter;
  let { description } = written;
  const leadsWithFilter = filter !== "" && old.description.startsWith(`${filter} `);
  if (leadsWithFilter && !description.includes(filter)) description = `${filter} ${description}`;
  description = withTags(description, tagsIn(old.description));
  if (!description.includes(filter)) description = `${description} ${filter.trim()}`;
  return { ...written, description };
}
