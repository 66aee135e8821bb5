import { describe, expect, it } from "vitest";
import { readTask } from "../../../src/vault/tasks/facts.js";
import { DEFAULT_TASK_SETTINGS, describeTaskFormat, loadTaskSettings } from "../../../src/vault/tasks/settings.js";
import { complete, context, refusal, update } from "./support.js";

const load = (data: unknown) =>
  loadTaskSettings(async (file) => (file === "plugins/obsidian-tasks-plugin/data.json" ? data : undefined));

describe("loading", () => {
  it.each([
    undefined,
    null,
    [],
    "text",
    {},
    { taskFormat: 3, globalFilter: null, setDoneDate: "no", statusSettings: 1 },
  ])("takes the defaults from %j", async (data) => expect(await load(data)).toEqual(DEFAULT_TASK_SETTINGS));

  it("describes the format and the filter", async () => {
    expect(describeTaskFormat(DEFAULT_TASK_SETTINGS)).toBe(
      "Tasks use the Tasks plugin's emoji format, with fields last: `- [ ] Water the ferns ⏫ 🔁 every week 📅 2030-01-31`.",
    );
    expect(describeTaskFormat(await load({ taskFormat: "dataview", globalFilter: "#task" }))).toContain(
      '[ ] #task Water the ferns  [priority:: high]  [repeat:: every week]  [due:: 2030-01-31]`. Only checkboxes that contain "#task"',
    );
  });
});

describe("custom statuses", async () => {
  const settings = await load({
    statusSettings: {
      customStatuses: [
        { symbol: "", name: "", nextStatusSymbol: "", type: "TODO" },
        { symbol: "x", name: "Shadowed", nextStatusSymbol: " ", type: "TODO" },
        { symbol: "!", name: "Important", nextStatusSymbol: "D", type: "TODO" },
        { symbol: "D", name: "Dealt with", nextStatusSymbol: "!", type: "DONE" },
        { symbol: "h", name: "On hold", nextStatusSymbol: " ", type: "ON_HOLD" },
        { symbol: "P", name: "Pro", nextStatusSymbol: "P", type: "NON_TASK" },
      ],
    },
  });

  it.each([
    ["x", "completed", "Done"],
    ["h", "incomplete", "On hold"],
    ["P", "non-task", "Pro"],
    ["/", "incomplete", "Unknown"],
  ])("reads [%s] as %s", (symbol, status, statusName) => {
    expect(readTask(`- [${symbol}] a`, "A.md", settings)).toMatchObject({ status, statusName });
  });

  it("follows the task's own chain, also for the next occurrence", () => {
    expect(complete("- [!] a 🔁 every day", settings)).toBe("- [!] a 🔁 every day\n- [D] a 🔁 every day ✅ 2027-01-15");
  });

  it("neither stamps nor recurs between two done statuses", () => {
    const line = "- [x] a 🔁 every day ✅ 2027-01-01";
    expect(update(line, { status: "D" }, settings)).toBe(line.replace("[x]", "[D]"));
  });

  it.each(["h", "[h]", "on HOLD"])("takes %s as a status", (status) => {
    expect(update("- [ ] a", { status }, settings)).toBe("- [h] a");
  });

  it("lists what the vault has when a state has no symbol", () => {
    expect(refusal(() => update("- [ ] a", { status: "cancelled" }, settings))).toMatch(
      /^invalid_input: .* Use incomplete, completed, or .*\[!\] Important/,
    );
  });
});

it("counts only lines with the global filter, which is not a tag", () => {
  const { settings } = context({ globalFilter: "#task" });
  expect(readTask("- [ ] #Task a", "A.md", settings)).toBeUndefined();
  expect(readTask("- [ ] #tasks a", "A.md", settings)?.tags).toEqual(["#tasks"]);
  expect(readTask("- [ ] #task a #b", "A.md", settings)).toMatchObject({ text: "#task a #b", tags: ["#b"] });
});

describe("dates from file names", () => {
  const settings = {
    useFilenameAsScheduledDate: true,
    filenameAsScheduledDateFormat: "MMM DD, YYYY",
    filenameAsDateFolders: ["Café"],
  };

  it.each([
    ["Café/2027-03-04.md", "", "2027-03-04"],
    ["Cafe\u0301/x/log 20270304.md", "", "2027-03-04"],
    ["Café/Mar 05, 2027.md", "", "2027-03-05"],
    ["Café/2027-02-30.md", "", undefined],
    ["Café/2027-03-04/Plan.md", "", undefined],
    ["Cafés/2027-03-04.md", "", undefined],
    ["Café/2027-03-04.md", "🛫 2027-01-01", undefined],
  ])("%s %s", (path, field, day) => {
    expect(readTask(`- [ ] a ${field}`, path, context(settings).settings)?.scheduledDate).toBe(day);
  });
});

it("honours the settings for stamps and new occurrences", () => {
  expect(complete("- [ ] a", { setDoneDate: false })).toBe("- [x] a");
  expect(update("- [ ] a", { status: "cancelled" })).toBe("- [-] a ❌ 2027-01-15");
  expect(update("- [ ] a", { status: "cancelled" }, { setCancelledDate: false })).toBe("- [-] a");
  const settings = { recurrenceOnNextLine: true, setCreatedDate: true, removeScheduledDateOnRecurrence: true };
  expect(complete("- [ ] a 🔁 every month 🛫 2027-01-31 ⏳ 2027-02-02", settings).split("\n")).toEqual([
    "- [x] a 🔁 every month 🛫 2027-01-31 ⏳ 2027-02-02 ✅ 2027-01-15",
    "- [ ] a 🔁 every month ➕ 2027-01-15 🛫 2027-02-28",
  ]);
});
