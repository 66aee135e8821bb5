import { normalized } from "../../base/unicode.js";
import { VaultError } from "../errors.js";
import type { Checkbox } from "./checkboxes.js";
import { readTask } from "./facts.js";
import { type ParsedTaskRef, taskKey, taskRef } from "./ref.js";
import type { TaskSettings } from "./settings.js";

export type TaskTarget = { ref: ParsedTaskRef } | { taskText: string };

interface Place {
  noteId: string;
  path: string;
  settings: TaskSettings;
}

interface Candidate {
  checkbox: Checkbox;
  text: string;
  isOpen: boolean;
}

const MOST_LISTED = 10;
const LONGEST_LISTED = 120;

/** The one task that each target names. */
export function findTargets(checkboxes: Checkbox[], targets: TaskTarget[], place: Place): Checkbox[] {
  const candidate = (checkbox: Checkbox): Candidate[] => {
    const facts = readTask(checkbox.raw, place.path, place.settings);
    if (!facts) return [];
    return [{ checkbox, text: facts.text, isOpen: facts.status === "incomplete" || facts.status === "in-progress" }];
  };
  let byKey: Map<string, Checkbox> | undefined;
  return targets.map((target) => {
    if ("taskText" in target) return findByText(checkboxes.flatMap(candidate), target.taskText, place);
    byKey ??= new Map(checkboxes.map((checkbox) => [taskKey(checkbox), checkbox]));
    const checkbox = byKey.get(target.ref.key);
    if (checkbox && candidate(checkbox).length > 0) return checkbox;
    throw new VaultError(
      "conflict",
      `The task ${target.ref.noteId}#${target.ref.key} has changed or gone since it was read, so nothing was ` +
        "changed. Get its current taskRef from task_query.",
    );
  });
}

function fold(text: string): string {
  return normalized(text, "NFKC").toLowerCase().replace(/\s+/g, " ").trim();
}

function findByText(tasks: Candidate[], taskText: string, { noteId, settings }: Place): Checkbox {
  const wanted = fold(taskText);
  if (wanted === "") throw new VaultError("invalid_input", "taskText is empty. Give some of the task's words.");
  const filter = fold(settings.globalFilter);
  const withoutFilter = (text: string) => fold(text.replace(filter, ""));
  const isExact = ({ text, checkbox }: Candidate) =>
    withoutFilter(fold(text)) === withoutFilter(wanted) || fold(checkbox.raw) === wanted;
  const exact = tasks.filter(isExact);
  const partial = tasks.filter(
    ({ text, checkbox }) => fold(text).includes(wanted) || fold(checkbox.raw).includes(wanted),
  );
  const open = (candidates: Candidate[]) => candidates.filter(({ isOpen }) => isOpen);
  const quoted = JSON.stringify(taskText.slice(0, LONGEST_LISTED));

  // With "Call" done and "Call the vet" open, either may be meant, and a repeated call must not close the second.
  const unsure = exact.length > 0 && open(partial).length > 0 ? [...open(partial), ...exact] : [];
  const matches = [open(exact), unsure, exact, open(partial), partial].find((found) => found.length > 0) ?? [];
  const [match, another] = matches;
  if (match && !another) return match.checkbox;
  if (match) {
    throw new VaultError(
      "ambiguous",
      `${matches.length} tasks match ${quoted}. Pass the taskRef of the one you mean:${list(matches, noteId)}`,
    );
  }
  const hint = filter && ` Only checkboxes that contain ${JSON.stringify(settings.globalFilter)} are tasks.`;
  const all = [...open(tasks), ...tasks.filter(({ isOpen }) => !isOpen)];
  const others = all.length > 0 ? `Its tasks:${list(all, noteId)}` : "It has no tasks; look with task_query.";
  throw new VaultError("not_found", `No task in ${noteId} matches ${quoted}.${hint} ${others}`);
}

function list(candidates: Candidate[], noteId: string): string {
  const lines = candidates
    .slice(0, MOST_LISTED)
    .map(({ checkbox }) => `\n${taskRef(noteId, checkbox)} ${checkbox.raw.trim().slice(0, LONGEST_LISTED)}`);
  const unlisted = candidates.length - lines.length;
  return lines.join("") + (unlisted > 0 ? `\nand ${unlisted} more; narrow them down with task_query.` : "");
}
