import { ok } from "node:assert/strict";
import { existsSync, rmSync } from "node:fs";
import { dirname, join } from "node:path";
import { ROW, repeatWarm, timed, WARM_UP } from "./figures.js";
import { day } from "./made-up.js";
import type { Run } from "./run.js";
import { settle } from "./usage.js";
import { LATEST_NOTE, LOG_NOTE, WORK_FOLDER } from "./vault.js";
import type { Envelope, Vaultgate } from "./vaultgate.js";

/** Call `n` of an action: its arguments, and whether the answer and the disk are right afterwards. */
export type Workload = (n: number) => [input: object, isRight: (answer: Envelope) => boolean | undefined];
type Earlier = (action: string, n: number) => Envelope["data"] | undefined;

/** By section and row; a row begins with its action. Later writes build on earlier ones. */
function workloads({ vault, queries }: Run, earlier: Earlier): Record<string, Record<string, Workload>> {
  const note = (n: number) => `${WORK_FOLDER}/Note ${n}.md`;
  const has = (path: string, text: string) => () => vault.read(path).includes(text);
  return {
    search: {
      search: (n) => [{ query: queries[n] }, ({ results, data }) => results && !data.partial],
    },
    reads: {
      fetch(n) {
        const id = vault.noteFor(n);
        const isRight = ({ text = "", data }: Envelope) =>
          data.truncated ? vault.read(id).includes(text.slice(0, 1000)) : vault.read(id).trim() === text.trim();
        return [{ id }, isRight];
      },
      latest_note: () => [{}, ({ id }) => id === LATEST_NOTE],
      list_notes(n) {
        const folder = dirname(vault.noteFor(n)).replace(/^\.$/, "");
        return [{ folder }, ({ data }) => data.entries?.[0]?.path.startsWith(folder)];
      },
      task_query: () => [{}, ({ data }) => data.tasks?.length === Math.min(50, data.total ?? Number.NaN)],
      "task_query by date"(n) {
        const last = day(((n * 7) % 365) - 182);
        return [
          { dateRange: `..${last}` },
          ({ data }) => data.tasks?.every(({ dueDate }) => dueDate && dueDate <= last),
        ];
      },
    },
    writes: {
      append_note: (n) => [{ filePath: LOG_NOTE, content: logLine(queries, n) }, has(LOG_NOTE, logLine(queries, n))],
      create_note: (n) => [{ filePath: note(n), content: `${queries[n]}\n` }, has(note(n), `${queries[n]}\n`)],
      overwrite_note: (n) => [
        { filePath: note(n), content: `Draft ${n}\n`, revision: earlier("create_note", n)?.revision },
        () => vault.read(note(n)) === `Draft ${n}\n`,
      ],
      edit_note: (n) => [{ filePath: note(n), edits: [{ find: "Draft", replace: "Final" }] }, has(note(n), "Final")],
      undo_write: (n) => [{ writeId: earlier("edit_note", n)?.writeId }, has(note(n), `Draft ${n}\n`)],
      create_task: (n) => [{ filePath: note(n), text: `Task ${n}`, dueDate: day(n) }, has(note(n), "- [ ] ")],
      update_task: (n) => [
        { taskRef: earlier("create_task", n)?.taskRef, status: "completed" },
        has(note(n), "- [x] "),
      ],
      create_daily_note: (n) => [{ date: day(5000 + n) }, (made) => existsSync(join(vault.root, `${made.resultPath}`))],
    },
  };
}

export const logLine = (queries: string[], n: number) => `- ${n}: ${queries[n]}`;

export async function timeActions(run: Run, server: Vaultgate): Promise<void> {
  const { options, figures, vault } = run;
  await settle(server.pid);
  const answers = new Map<string, Envelope[]>();
  const sections = workloads(run, (action, n) => answers.get(action)?.[n]?.data);
  for (const [section, rows] of Object.entries(sections)) {
    if (!options.only.some((chosen) => chosen === section)) continue;
    for (const [row, workload] of Object.entries(rows)) {
      const [action = ""] = row.split(" ");
      const kept: Envelope[] = [];
      answers.set(row, kept);
      for (const [place, [column, call]] of Object.entries(server.routes).entries()) {
        // MCP has the inputs that the peers have. POST reaches the same process, so it needs others.
        const first = place * (WARM_UP + options.rounds);
        async function sample(round: number): Promise<number> {
          const [input, isRight] = workload(first + round);
          const [ms, answer] = await timed(() => call(action, input));
          ok(isRight(answer), `a wrong result for ${JSON.stringify(input)}`);
          kept[first + round] = answer;
          return ms;
        }
        await figures.measure(row, column, () => repeatWarm(options.rounds, sample));
        if (row === "search") figures.set(ROW.answered, column, shareWithHits(kept.slice(first)));
      }
    }
  }
  // These lie outside the work folder, and the next server is to have the same vault.
  for (const { resultPath, data } of answers.get("create_daily_note")?.filter(Boolean) ?? [])
    if (resultPath && data.writeId) rmSync(join(vault.root, resultPath));
}

function shareWithHits(answers: Envelope[]): number[] {
  return answers.length > 0 ? [(100 * answers.filter(({ results }) => results?.length).length) / answers.length] : [];
}
