import fc from "fast-check";
import { expect, it } from "vitest";
import { parseNote } from "../../../src/vault/note/parse.js";
import { addTasks } from "../../../src/vault/tasks/add.js";
import { findCheckboxes } from "../../../src/vault/tasks/checkboxes.js";
import { readTask } from "../../../src/vault/tasks/facts.js";
import { formatTaskLine, parseTaskLine, type TaskLine } from "../../../src/vault/tasks/line.js";
import { updateTasks } from "../../../src/vault/tasks/update.js";
import { complete, context, targetsIn } from "./support.js";

const RUNS = { seed: 20270115, numRuns: 500 };

const part = fc.constantFrom(
  ..."kale|庭|#tag|#a/b|[[N#h]]|`#c`|$&|^blk|📅|⏫|🔽|🆔 a1|⛔ b2,c3|🏁 keep|🏁 shred|➕ 2026-12-01".split("|"),
  ..."📅 2027-01-20|📅 2027-02-30|⏳ 2027-01-31|🛫 2027-01-02|🔁 every month|🔁 daily|🔁 every week or so".split("|"),
  ..."[due:: 2027-01-21]|(priority:: low)|[repeat:: every day]|[repeat:: often]|[mine:: x]".split("|"),
);
const taskLine = fc.array(part, { maxLength: 8 }).map((parts) => `- [ ] do ${parts.join(" ")}`);
const format = fc.constantFrom("tasksPluginEmoji", "dataview");

const block = fc.oneof(
  taskLine,
  taskLine.map((line) => `${line}\n  more\n  - [ ] child`),
  taskLine.map((line) => `\n> ${line}\n>\n> quoted\n`),
  taskLine.map((line) => `- parent\n\t${line}\n\t\t- leaf`),
  fc.constantFrom("", "\nprose", "- [ ] twin", "```\n- [ ] code\n```", "\n%%\n- [ ] hidden\n%%", "## Other"),
);
const note = fc
  .tuple(fc.constantFrom("", "\ufeff"), fc.array(block), fc.array(block), fc.boolean(), fc.constantFrom("\n", "\r\n"))
  .map(([bom, above, below, endsLine, ending]) =>
    `${bom}${["- [ ] first", ...above, "# Done", ...below].join("\n")}${endsLine ? "\n" : ""}`.replaceAll("\n", ending),
  );

const words = (text: string) => (text.match(/[\p{L}\p{N}\p{Extended_Pictographic}]+/gu) ?? []).sort();

it("a rebuilt line reads the same, and rebuilding it again changes nothing", () => {
  const property = fc.property(taskLine, format, (line, taskFormat) => {
    const rebuild = (raw: string) => formatTaskLine(parseTaskLine(raw, taskFormat) as TaskLine, taskFormat);
    const { settings } = context({ taskFormat });
    expect(readTask(rebuild(line), "A.md", settings)).toEqual(readTask(line, "A.md", settings));
    expect(rebuild(rebuild(line))).toBe(rebuild(line));
  });
  fc.assert(property, RUNS);
});

it("completing loses no word", () => {
  const property = fc.property(taskLine, format, (line, taskFormat) => {
    const done = complete(line, { taskFormat, setDoneDate: false }).split("\n").at(-1) ?? "";
    expect(words(done)).toEqual(words(`x ${line}`));
  });
  fc.assert(property, RUNS);
});

it("an update changes no byte outside its line", () => {
  const property = fc.property(note, fc.nat(), (text, pick) => {
    const parsed = parseNote(text);
    const checkboxes = findCheckboxes(parsed);
    const index = pick % checkboxes.length;
    const { line = 0, raw = "" } = checkboxes[index] ?? {};
    const result = updateTasks(text, targetsIn(text).slice(index, index + 1), { status: "completed" }, context());
    const [{ task, next } = {}] = result.updated;
    const start = parsed.lineStarts[line] ?? 0;
    const above = next ? next.raw + (text.includes("\r") ? "\r\n" : "\n") : "";
    expect(result.text).toBe(text.slice(0, start) + above + task?.raw + text.slice(start + raw.length));
    expect(task?.line).toBe(next ? line + 1 : line);
  });
  fc.assert(property, RUNS);
});

it("a move keeps every word and checkbox, and ends under the heading", () => {
  const property = fc.property(note, fc.nat(), (text, pick) => {
    const all = targetsIn(text);
    const targets = all.filter((_, index) => (pick >> index) & 1);
    const result = updateTasks(text, targets, { targetSection: "Done" }, context());
    expect(words(result.text)).toEqual(words(text));
    expect(targetsIn(result.text)).toHaveLength(all.length);
    expect(result.updated.map(({ task }) => task?.heading)).toEqual(targets.map(() => "Done"));
    expect(/(?<!\r)\n/.test(result.text)).toBe(!text.includes("\r"));
  });
  fc.assert(property, RUNS);
});

it("adding keeps the old text as a prefix, and the draft reads back", () => {
  const property = fc.property(note, format, (text, taskFormat) => {
    const options = context({ taskFormat, globalFilter: "#t" });
    const result = addTasks(text, [{ text: "Sow", dueDate: "2027-03-01", tags: ["seed"] }], options);
    expect(result.text.slice(0, text.length)).toBe(text);
    expect(result.added.map(({ raw }) => readTask(raw, "A.md", options.settings))).toMatchObject([
      { text: "#t Sow #seed", dueDate: "2027-03-01", tags: ["#seed"] },
    ]);
  });
  fc.assert(property, RUNS);
});

it.each([" ", " #a", "#", " ^a", "🔁 a", "[due:: ", "(", "⛔ a , ", " 📅 2027-01-01", "`", "[["])(
  "reads a very long line of %j",
  (unit) => {
    const text = `a${unit.repeat(200_000)}.`;
    for (const taskFormat of ["tasksPluginEmoji", "dataview"] as const) {
      expect(complete(`- [ ] ${text}`, { taskFormat, setDoneDate: false }) === `- [x] ${text}`).toBe(true);
    }
  },
);
