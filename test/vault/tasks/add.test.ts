import { expect, it } from "vitest";
import { addTasks, type TaskDraft } from "../../../src/vault/tasks/add.js";
import { added, context, refusal } from "./support.js";

it("writes every field, the filter and the created date", () => {
  const draft: TaskDraft = {
    text: "Buy twine #Shop",
    dueDate: "2027-02-03",
    scheduledDate: "2027-02-02",
    startDate: "2027-02-01",
    priority: "high",
    recurrence: "weekly",
    tags: ["shop", "#сад/2"],
  };
  expect(added(draft, { globalFilter: "#task", setCreatedDate: true })).toBe(
    "- [ ] #task Buy twine #Shop #сад/2 ⏫ 🔁 every week ➕ 2027-01-15 🛫 2027-02-01 ⏳ 2027-02-02 📅 2027-02-03",
  );
});

it.each([
  ["- [ ] a", "- [ ] a"],
  ["  3. [/] a\n", "- [/] a"],
  ["[ ] a", "- [ ] a"],
  ["* a", "- [ ] a"],
  ["[x](Link.md) $& a", "- [ ] [x](Link.md) $& a"],
  ["a 📅 2027-02-03 #b 🔁 daily ^id", "- [ ] a #b 🔁 every day 📅 2027-02-03 ^id"],
  ["a [due:: 2027-02-03]", "- [ ] a 📅 2027-02-03"],
])("reads the text %j", (text, line) => expect(added({ text, priority: "none" })).toBe(line));

it("translates emoji fields for a Dataview vault", () => {
  expect(added({ text: "a ⏫ 📅 2027-02-03", dueDate: "2027-02-03" }, { taskFormat: "dataview" })).toBe(
    "- [ ] a  [priority:: high]  [due:: 2027-02-03]",
  );
});

it.each<[TaskDraft, RegExp]>([
  [{ text: " " }, /^invalid_input: .* empty/],
  [{ text: "- [ ] 📅 2027-02-03" }, /^invalid_input: .* empty/],
  [{ text: "a\r- [ ] b" }, /^invalid_input: .* one line/],
  [{ text: "a".repeat(10_001) }, /^too_large/],
  [{ text: "a", tags: ["two words"] }, /^invalid_input: "two words" is not a tag/],
  [{ text: "a", tags: ["123"] }, /is not a tag/],
  [{ text: "a", tags: ["top🔺"] }, /is not a tag/],
  [{ text: "a 📅 2027-02-30" }, /"2027-02-30" is not a day/],
  [{ text: "a 📅 2027-02-03", dueDate: "2027-02-04" }, /dueDate is given as 2027-02-03 and as 2027-02-04/],
])("refuses draft %#", (draft, message) => expect(refusal(() => added(draft))).toMatch(message));

it("adds several under a heading and says where they are", () => {
  const text = "\ufeff## Jobs\r\n- [ ] a\r\n\r\n## Notes\r\n";
  expect(addTasks(text, [{ text: "a" }, { text: "b" }], { ...context(), section: "Jobs" })).toEqual({
    text: "\ufeff## Jobs\r\n- [ ] a\r\n- [ ] a\r\n- [ ] b\r\n\r\n## Notes\r\n",
    added: [
      { line: 2, raw: "- [ ] a", occurrence: 1, twins: 2, heading: "Jobs" },
      { line: 3, raw: "- [ ] b", occurrence: 0, twins: 1, heading: "Jobs" },
    ],
  });
  expect(refusal(() => addTasks(text, [{ text: "a" }], { ...context(), section: "Job" }))).toMatch(/^not_found/);
});

it("lands outside a code block that the note left open", () => {
  expect(addTasks("```\n- [ ] a", [{ text: "a" }], context())).toMatchObject({
    text: "```\n- [ ] a\n```\n\n- [ ] a\n",
    added: [{ line: 4, twins: 1 }],
  });
});
