import { expect, test } from "vitest";
import { auditLines, connected, type Json } from "../support/caller.js";
import { setClock } from "../support/clock.js";

const SETTINGS = ".obsidian/plugins/obsidian-tasks-plugin/data.json";
const NOTES = {
  "Home/Jobs.md": [
    "# Jobs",
    "- [ ] Prune #garden/trees ⏫ 📅 2031-02-20",
    "- [/] Paint the gate 📅 2031-03-05",
    "- [x] Sow beans #garden 📅 2031-01-01 ✅ 2031-02-26",
    "- [-] Dig a pond",
    "```",
    "- [ ] in code",
    "```",
    "%%",
    "- [ ] in a comment",
    "%%",
    "",
  ].join("\n"),
  "Work.md": "- [ ] Send report 🔁 every week 📅 2031-03-06\n- [ ] Read 🔺 ⏳ 2031-03-05\n",
};

async function withTasks(files: Record<string, string> = NOTES) {
  setClock("2031-03-05T12:00Z");
  const session = await connected(files);
  const tasks = async (input: object = {}): Promise<Json[]> => (await session.ok("task_query", input)).data.tasks;
  const texts = async (input: object = {}) => (await tasks(input)).map((task) => task.text.split(" ")[0]);
  return { ...session, tasks, texts };
}

test("task_query filters and sorts", async () => {
  const { texts } = await withTasks();
  const cases: [object, string[]][] = [
    [{}, ["Prune", "Read", "Paint", "Send"]],
    [{ status: "in-progress" }, ["Paint"]],
    [{ status: "cancelled" }, ["Dig"]],
    [{ status: "all", tags: ["#Garden"], sort: "path" }, ["Prune", "Sow"]],
    [{ tags: ["gard"] }, []],
    [{ dateRange: "overdue" }, ["Prune"]],
    [{ dateRange: "today" }, ["Paint"]],
    [{ dateRange: "today", dateField: "happens" }, ["Read", "Paint"]],
    [{ dateRange: "..today" }, ["Prune", "Paint"]],
    [{ dateRange: "upcoming" }, ["Send"]],
    [{ status: "completed", dateRange: "last-week" }, ["Sow"]],
    [{ folder: "home", sort: "urgency" }, ["Prune", "Paint"]],
    [{ folder: "Work", sort: "priority" }, ["Read", "Send"]],
    [{ priority: "high" }, ["Prune"]],
    [{ text: "GATE paint" }, ["Paint"]],
  ];
  for (const [input, expected] of cases) expect(await texts(input), JSON.stringify(input)).toEqual(expected);
});

test("task_query gives a list, a table or counts, and pages", async () => {
  const { ok, refused } = await withTasks();
  const { data } = await ok("task_query", { limit: 1 });
  expect(data.tasks).toEqual([
    {
      taskRef: expect.stringMatching(/^Home\/Jobs\.md#/),
      filePath: "Home/Jobs.md",
      lineNumber: 2,
      text: "Prune #garden/trees",
      status: "incomplete",
      priority: "high",
      dueDate: "2031-02-20",
      tags: ["#garden/trees"],
      heading: "Jobs",
    },
  ]);
  const rest = (await ok("task_query", { cursor: data.nextCursor })).data;
  expect([rest.tasks.length, rest.total, rest.nextCursor]).toEqual([3, 4, undefined]);
  expect((await ok("task_query", { format: "table", priority: "high" })).data.table.split("\n")[2]).toBe(
    `| Prune #garden/trees | incomplete | high | 2031-02-20 |  | ${data.tasks[0].taskRef} |`,
  );
  expect((await ok("task_query", { format: "summary", status: "all" })).data).toMatchObject({
    total: 6,
    summary: { byStatus: { incomplete: 3, "in-progress": 1, completed: 1, cancelled: 1 }, overdue: 1 },
  });
  expect(await refused("invalid_input", "task_query", { dateRange: "03/04" })).toContain("03/04");
});

test("a change to the Tasks settings applies at once", async () => {
  const { vault, tasks, ok } = await withTasks({ "A.md": "- [ ] #task One  [due:: 2031-04-01]\n- [ ] Two\n" });
  expect((await tasks()).map((task) => task.dueDate)).toEqual([undefined, undefined]);
  vault.write(SETTINGS, JSON.stringify({ globalFilter: "#task", taskFormat: "dataview" }));
  expect(await tasks()).toMatchObject([{ text: "#task One", dueDate: "2031-04-01" }]);
  await ok("create_task", { filePath: "A", text: "Three", dueDate: "tomorrow" });
  expect(vault.read("A.md").split("\n")[2]).toBe("- [ ] #task Three  [due:: 2031-03-06]");
  expect(await tasks({ dateRange: "tomorrow" })).toMatchObject([{ text: "#task Three" }]);
});

test("create_task adds one or several, to today's note by default", async () => {
  const { ok, refused, vault, tasks } = await withTasks({});
  const one = await ok("create_task", { text: "Buy twine", dueDate: "friday", priority: "high", tags: ["shop"] });
  const list = [
    { text: "A", priority: null },
    { text: "B", dueDate: "2031-05-01" },
  ];
  const several = await ok("create_task", { tasks: list, dueDate: "2031-04-01" });
  expect(vault.read("2031-03-05.md")).toBe(
    "- [ ] Buy twine #shop ⏫ 📅 2031-03-07\n- [ ] A 📅 2031-04-01\n- [ ] B 📅 2031-05-01\n",
  );
  expect([one.taskLineNumber, several.taskLineNumber]).toEqual([1, 2]);
  expect((await tasks()).map((task) => task.taskRef)).toEqual([one.data.taskRef, ...several.data.taskRefs]);
  await refused("invalid_input", "create_task", {});
  await refused("invalid_input", "create_task", { text: "A", tasks: list });
  await refused("not_found", "create_task", { text: "A", filePath: "Missing" });
});

test("completing a recurring task adds the next one, after its line has moved", async () => {
  const { ok, refused, vault, tasks } = await withTasks();
  const [{ taskRef }] = await tasks({ text: "report" });
  vault.write("Work.md", `# Work\n${NOTES["Work.md"]}`);
  const { data, taskLineNumber } = await ok("update_task", { taskRef, filePath: "work", status: "completed" });
  expect(vault.read("Work.md")).toBe(
    "# Work\n- [ ] Send report 🔁 every week 📅 2031-03-13\n" +
      "- [x] Send report 🔁 every week 📅 2031-03-06 ✅ 2031-03-05\n- [ ] Read 🔺 ⏳ 2031-03-05\n",
  );
  expect([taskLineNumber, data.nextTask]).toEqual([3, (await tasks({ text: "report" }))[0]]);
  await refused("conflict", "update_task", { taskRef, status: "completed" });
});

test("taskRefs in several notes are one write, made whole or not at all", async () => {
  const { ok, refused, vault, tasks, stateDir } = await withTasks({ "A.md": "- [ ] a\n", "B.md": "- [ ] b\n" });
  const taskRefs = (await tasks()).map((task) => task.taskRef);
  vault.write("B.md", "- [ ] b, reworded\n");
  await refused("conflict", "update_task", { taskRefs, dueDate: "2031-04-01" });
  expect(vault.read("A.md")).toBe("- [ ] a\n");
  vault.write("B.md", "- [ ] b\n");
  const { data } = await ok("update_task", { taskRefs, dueDate: "2031-04-01" });
  expect([vault.read("A.md"), vault.read("B.md")]).toEqual(["- [ ] a 📅 2031-04-01\n", "- [ ] b 📅 2031-04-01\n"]);
  expect(data.taskRefs).toEqual((await tasks()).map((task) => task.taskRef));
  expect(auditLines(stateDir)).toMatchObject([{ status: "error" }, { status: "ok", paths: ["A.md", "B.md"] }]);
});

test("update_task finds a task by its words, clears a field, and refuses what is unclear", async () => {
  const { ok, refused, vault, tasks } = await withTasks();
  await ok("update_task", { filePath: "Work", taskText: "read", scheduledDate: "none", priority: "none" });
  expect(vault.read("Work.md")).toMatch(/\n- \[ \] Read\n$/);
  const [{ taskRef }] = await tasks({ text: "report" });
  expect(await refused("invalid_input", "update_task", { taskRef })).toContain("Nothing to change");
  await refused("invalid_input", "update_task", { taskRef, filePath: "Home/Jobs", status: "completed" });
  await refused("invalid_input", "update_task", { taskText: "read", status: "completed" });
  await refused("invalid_input", "update_task", { taskRef, newText: "x 🏁 delete", status: "completed" });
  await refused("ambiguous", "update_task", { filePath: "Work", taskText: "re", status: "completed" });
  expect(vault.read("Work.md")).not.toContain("[x]");
});

test("a new task may have a status, and go first", async () => {
  const { ok, refused, vault } = await withTasks({ "A.md": "---\nk: 1\n---\n- [ ] a\n\n## B\n- [ ] b\n" });
  await ok("create_task", { filePath: "A", text: "top", status: "in-progress", mode: "prepend" });
  const tasks = [{ text: "c" }, { text: "d ✅ 2031-03-01" }];
  await ok("create_task", { filePath: "A", section: "B", tasks, status: "completed", mode: "prepend" });
  await refused("invalid_input", "create_task", { filePath: "A", text: "- [x] e", status: "cancelled" });
  await refused("invalid_input", "create_task", { filePath: "A", text: "e", status: "asleep" });
  expect(vault.read("A.md")).toBe(
    "---\nk: 1\n---\n- [/] top\n- [ ] a\n\n## B\n- [x] c ✅ 2031-03-05\n- [x] d ✅ 2031-03-01\n- [ ] b\n",
  );
});

test("a task may have been done on another day, and then recurs from that one", async () => {
  const { ok, refused, vault } = await withTasks({ "A.md": "- [ ] Mow 🔁 every week when done 📅 2031-02-01\n" });
  const update = (input: object) => ok("update_task", { filePath: "A", taskText: "Mow", ...input });
  await refused("invalid_input", "update_task", { filePath: "A", taskText: "Mow", doneDate: "monday" });
  await update({ status: "completed", doneDate: "monday" });
  await update({ status: "cancelled", newText: "Mow ❌ 2031-03-04" });
  await update({ taskText: "✅", doneDate: "2031-03-02" });
  expect(vault.read("A.md")).toBe(
    "- [-] Mow 🔁 every week when done 📅 2031-03-10 ❌ 2031-03-04\n" +
      "- [x] Mow 🔁 every week when done 📅 2031-02-01 ✅ 2031-03-02\n",
  );
});

test("a write of tasks shows the lines that it left", async () => {
  const { ok } = await withTasks({ "A.md": "" });
  const { data } = await ok("create_task", {
    filePath: "A",
    tasks: [{ text: "Mow", dueDate: "friday" }, { text: "Rake" }],
  });
  expect(data.lines).toEqual(["- [ ] Mow 📅 2031-03-07", "- [ ] Rake"]);
  const moved = await ok("update_task", { taskRefs: data.taskRefs, dueDate: "in 4 days" });
  expect(moved.data.lines).toEqual(["- [ ] Mow 📅 2031-03-09", "- [ ] Rake 📅 2031-03-09"]);
});

test("shiftDays moves each task from its own dates, or none if one has no date", async () => {
  const text = "- [ ] Mow 🛫 2031-02-27 📅 2031-03-01\n- [ ] Rake ⏳ 2031-12-30\n- [ ] Rest\n";
  const { ok, refused, tasks, vault } = await withTasks({ "A.md": text });
  const taskRefs = (await tasks()).map((task) => task.taskRef);
  expect(await refused("invalid_input", "update_task", { taskRefs, shiftDays: 7 })).toContain('"Rest" has no date');
  await ok("update_task", { taskRefs: taskRefs.slice(0, 2), shiftDays: 7 });
  expect(vault.read("A.md")).toBe("- [ ] Mow 🛫 2031-03-06 📅 2031-03-08\n- [ ] Rake ⏳ 2032-01-06\n- [ ] Rest\n");
});
