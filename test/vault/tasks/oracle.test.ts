import { readFileSync } from "node:fs";
import { describe, expect, it } from "vitest";
import { changeTask } from "../../../src/vault/tasks/change.js";
import { readTask } from "../../../src/vault/tasks/facts.js";
import type { TaskFormat } from "../../../src/vault/tasks/fields.js";
import { formatTaskLine, parseTaskLine, type TaskLine } from "../../../src/vault/tasks/line.js";
import { STATE_OF_TYPE, statusOf } from "../../../src/vault/tasks/statuses.js";
import { urgency } from "../../../src/vault/tasks/urgency.js";
import { context, TODAY } from "./support.js";

// The lines are model-written. The results come from the real Tasks plugin (obsidian-tasks-group/obsidian-tasks,
// MIT), run on each line alone with default settings on 2027-01-15 in UTC. `afterComplete` is one toggle.
const records: {
  line: string;
  format: TaskFormat;
  parsed: (Record<string, unknown> & { statusType: keyof typeof STATE_OF_TYPE; urgency: number }) | null;
  afterComplete: string[] | null;
}[] = JSON.parse(readFileSync(new URL("../../fixtures/tasks-oracle.json", import.meta.url), "utf8"));

/** Where the plugin loses text or writes "Invalid date", the line is only ticked and stamped. */
const DEPARTURES = [
  ["a duplicate field", "- [ ] Two due dates 📅 2027-01-20 📅 2027-01-25"],
  ["a date that does not exist", "- [ ] Impossible date 📅 2027-02-30"],
  ["a rule on a date that does not exist", "- [ ] Impossible date repeats 🔁 every day 📅 2027-02-30"],
  ["an unreadable rule", "- [ ] Change filter 🔁 every other week 📅 2027-01-15"],
  ["an unreadable rule", "- [ ] Pay rent 🔁 daily 📅 2027-01-15"],
  ["an exhausted count", "- [ ] Team review 🔁 every day for 1 time 📅 2027-01-15"],
  ["an exhausted until", "- [ ] Pay rent 🔁 every week until January 18, 2027 📅 2027-01-15"],
  ["an unknown completion action", "- [ ] Unknown action 🏁 archive"],
] as const;

function toggle(line: string, taskFormat: TaskFormat): string[] | null {
  const old = parseTaskLine(line, taskFormat);
  if (!old) return null;
  const options = context({ taskFormat });
  const status = statusOf(old.symbol, options.settings).nextStatusSymbol;
  const { task, next, isDeleted } = changeTask(old, false, { status }, options);
  return [next, isDeleted ? undefined : task].flatMap((each?: TaskLine) =>
    each ? formatTaskLine(each, taskFormat) : [],
  );
}

describe("the Tasks plugin's recorded results", () => {
  it.each(records)("reads $line", ({ line, format, parsed }) => {
    const facts = readTask(line, "A.md", context({ taskFormat: format }).settings);
    const task = parseTaskLine(line, format);
    if (!parsed || !facts) return expect([facts, parsed]).toEqual([undefined, null]);
    const action = task?.fields.onCompletion?.[0];
    expect({
      status: facts.symbol,
      statusType: facts.status,
      description: facts.text,
      priority: facts.priority,
      due: facts.dueDate ?? (task?.fields.dueDate ? "Invalid date" : null),
      scheduled: facts.scheduledDate ?? null,
      start: facts.startDate ?? null,
      created: facts.createdDate ?? null,
      done: facts.doneDate ?? null,
      cancelled: facts.cancelledDate ?? null,
      recurrence: facts.recurrence ?? null,
      onCompletion: action === "keep" || action === "delete" ? action : null,
      id: facts.id ?? null,
      dependsOn: facts.dependsOn,
      tags: facts.tags,
      blockLink: task?.blockId ? ` ${task.blockId}` : null,
      urgency: urgency(facts, TODAY),
    }).toEqual({ ...parsed, statusType: STATE_OF_TYPE[parsed.statusType], urgency: expect.closeTo(parsed.urgency, 4) });
  });

  const agreed = records.filter(({ line }) => !DEPARTURES.some(([, departure]) => departure === line));
  it.each(agreed)("toggles $line", ({ line, format, afterComplete }) => {
    expect(toggle(line, format)).toEqual(afterComplete);
  });

  it.each(DEPARTURES)("departs to keep %s: %s", (_, line) => {
    const kept = [`${line.replace("[ ]", "[x]")} ✅ ${TODAY}`];
    expect(toggle(line, "tasksPluginEmoji")).toEqual(kept);
    expect(records.find((record) => record.line === line)?.afterComplete ?? kept).not.toEqual(kept);
  });
});
