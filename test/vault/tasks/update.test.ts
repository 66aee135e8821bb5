import { describe, expect, it } from "vitest";
import { parseTaskRef, taskRef } from "../../../src/vault/tasks/ref.js";
import { type TaskChange, updateTasks } from "../../../src/vault/tasks/update.js";
import { complete, context, refusal, targetsIn, update } from "./support.js";

const DONE = { status: "completed" };

describe("a taskRef", () => {
  it.each(["A.md", "work:C# notes/a#t0123456789.md", " odd\n.md"])("carries the note id %j", (noteId) => {
    expect(parseTaskRef(taskRef(noteId, { raw: "- [ ] a", occurrence: 1, twins: 2 })).noteId).toBe(noteId);
  });

  it.each(["", "A.md", "A.md#t12", "#t0123456789"])("is not %j", (ref) => {
    expect(refusal(() => parseTaskRef(ref))).toMatch(/^invalid_input: .* task_query/);
  });

  it("survives lines moving and fails once the task changed", () => {
    const targets = targetsIn("- [ ] a\n");
    const { text } = updateTasks("```\n- [ ] a\n```\n- [ ] a\n", targets, DONE, context());
    expect(text).toBe("```\n- [ ] a\n```\n- [x] a ✅ 2027-01-15\n");
    expect(refusal(() => updateTasks(text, targets, DONE, context()))).toMatch(/^conflict/);
  });

  it("never moves on to another twin, yet takes several twins at once", () => {
    const text = "- [ ] a\n- [ ] a\n- [ ] a\n";
    const targets = targetsIn(text);
    const once = updateTasks(text, targets.slice(0, 1), DONE, context()).text;
    expect(refusal(() => updateTasks(once, targets.slice(0, 1), DONE, context()))).toMatch(/^conflict/);
    const result = updateTasks(text, [...targets.slice(1), ...targets.slice(2)], { priority: "low" }, context());
    expect(result.text).toBe("- [ ] a\n- [ ] a 🔽\n- [ ] a 🔽\n");
    expect(result.updated.map(({ task }) => task?.line)).toEqual([1, 2, 2]);
  });
});

describe("taskText", () => {
  const text = "- [x] Cafe\u0301\n- [ ] Cafe\u0301\n- [ ] Café run\n- [x] Call\n- [ ] Call the vet\n- [x] Mow lawn\n";
  const find = (taskText: string, note = text, globalFilter = "") =>
    updateTasks(note, [{ taskText }], {}, context({ globalFilter })).updated[0]?.task?.line;

  it.each([
    ["CAFÉ", 1],
    ["the  vet", 4],
    ["cal", 4],
    ["mow", 5],
    ["- [x] Call", 3],
  ])("finds %s", (taskText, line) => expect(find(taskText)).toBe(line));

  it("need not include the global filter", () => {
    expect(find("a", "- [ ] a\n- [ ] #task a b\n- [ ] #task a\n", "#task")).toBe(2);
  });

  it("does not choose between a closed exact match and an open partial one", () => {
    expect(refusal(() => find("call"))).toMatch(/^ambiguous: 2 tasks .*\nA\.md#t\w+ - \[ \] Call the vet\nA\.md#t/);
  });

  it("lists a bounded number of candidates", () => {
    const message = refusal(() => find("b", "- [ ] a\n".repeat(500)));
    expect(message).toMatch(/^not_found: .*(\nA\.md#t\w+-\d+of500 - \[ \] a){10}\nand 490 more/);
  });
});

describe("a change", () => {
  it.each<[string, TaskChange, string]>([
    ["a ⏫ 📅 2027-01-01", { dueDate: null, priority: "none", startDate: "2027-01-02" }, "a 🛫 2027-01-02"],
    ["a 🔁 daily 📅 2027-02-30", { recurrence: null, dueDate: "2027-03-01" }, "a 📅 2027-03-01"],
    ["a #x, #y ⏫ ^id", { newText: "- [ ] b #Y" }, "b #Y #x ⏫ ^id"],
    ["a #x #y", { newText: "b 📅 2027-01-02", removeTags: ["x"] }, "b #y 📅 2027-01-02"],
    ["fix #12 `a #b`", { newText: "fix #13" }, "fix #13"],
    ["#x a #X, b #x/y [[N #x]] ` #x` #x", { removeTags: ["#x"] }, "a, b #x/y [[N #x]] ` #x`"],
    ["a 📅 2027-01-01 #x", { addTags: ["X", "y"] }, "a #x #y 📅 2027-01-01"],
  ])("turns %s with %j", (before, change, after) => expect(update(`- [ ] ${before}`, change)).toBe(`- [ ] ${after}`));

  it("keeps the global filter", () => {
    expect(update("- [ ] #task a", { newText: "b" }, { globalFilter: "#task" })).toBe("- [ ] #task b");
    expect(update("- [ ] a TODO", { newText: "b" }, { globalFilter: "TODO" })).toBe("- [ ] b TODO");
    expect(refusal(() => update("- [ ] #task a", { removeTags: ["task"] }, { globalFilter: "#task" }))).toMatch(
      /^invalid_input: Without #task/,
    );
  });

  it.each(["", "a\nb", "- [x] a", "a ^other"])("refuses the newText %j", (newText) => {
    expect(refusal(() => update("- [ ] a ^id", { newText }))).toMatch(/^invalid_input/);
  });

  it("that changes nothing leaves an untidy line alone", () => {
    const text = "-  [x] a📆2027-01-01 #b 🔁 Every Day ✅ 2027-01-02 ";
    expect(update(text, { ...DONE, dueDate: "2027-01-01", addTags: ["b"], removeTags: ["c"] })).toBe(text);
  });

  it("keeps the BOM, CRLF and a missing final newline", () => {
    expect(complete("\ufeff- [ ] a\r\nb")).toBe("\ufeff- [x] a ✅ 2027-01-15\r\nb");
    expect(complete("b\r\n- [ ] a 🔁 every day")).toBe(
      "b\r\n- [ ] a 🔁 every day\r\n- [x] a 🔁 every day ✅ 2027-01-15",
    );
  });

  it("keeps a block id that is the whole text", () => {
    expect(complete("- [ ] ^id")).toBe("- [x]  ✅ 2027-01-15 ^id");
  });
});

describe("deleting on completion", () => {
  it("removes just the line", () => {
    expect(complete("> - [ ] a 🏁 delete\n>\n> - b\n")).toBe(">\n> - b\n");
    expect(complete("- b\n- [ ] a 🏁 delete")).toBe("- b");
  });

  it("keeps a task that has children, unless a next occurrence takes its place", () => {
    const text = "- [ ] a 🏁 delete\n  - b\n";
    expect(updateTasks(text, targetsIn(text), DONE, context())).toMatchObject({
      text: "- [x] a 🏁 delete ✅ 2027-01-15\n  - b\n",
      updated: [{ notice: "The task was not deleted, because lines are nested under it." }],
    });
    expect(complete("- [ ] a 🔁 every day 🏁 delete 📅 2027-01-15\n  - b\n")).toBe(
      "- [ ] a 🔁 every day 🏁 delete 📅 2027-01-16\n  - b\n",
    );
  });
});

describe("targetSection", () => {
  it.each([
    ["# A\n- [ ] a\n  more\n\n  - b\n- c\n# B\n", "# A\n- c\n# B\n- [ ] a\n  more\n\n  - b\n"],
    ["# B\ntext\n# A\n- p\n\t- [ ] a\n      - b", "# B\ntext\n\n- [ ] a\n  - b\n\n# A\n- p"],
    ["# A\r\n> - [ ] a\r\n>   - b\r\n>\r\n> c\r\n# B", "# A\r\n>\r\n> c\r\n# B\r\n- [ ] a\r\n  - b"],
    ["# B\n- [ ] a\n- b\n", "# B\n- [ ] a\n- b\n"],
  ])("moves the task of %j", (before, after) => expect(update(before, { targetSection: "B" })).toBe(after));

  it("reports final positions for parents, children, new occurrences and tasks that stay", () => {
    const text = "# A\n- [ ] a 🔁 every day\n  - [ ] b\n# B\n- [ ] c\n";
    const result = updateTasks(text, targetsIn(text), { ...DONE, targetSection: "B" }, context({ setDoneDate: false }));
    expect(result.text).toBe("# A\n# B\n- [x] c\n- [ ] a 🔁 every day\n- [x] a 🔁 every day\n  - [x] b\n");
    expect(result.updated.map(({ task, next }) => [task?.line, next?.line])).toEqual([
      [4, 3],
      [5, undefined],
      [2, undefined],
    ]);
  });

  it("must exist", () => expect(refusal(() => update("- [ ] a", { targetSection: "B" }))).toMatch(/^not_found/));
});
