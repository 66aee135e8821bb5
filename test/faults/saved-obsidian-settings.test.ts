import { expect, test } from "vitest";
import { connected } from "../support/caller.js";

const DAILY = ".obsidian/daily-notes.json";
const TASKS = ".obsidian/plugins/obsidian-tasks-plugin/data.json";
const NOTES = { "Días/Log/Old.md": "", "Forms/Day.md": "# {{date:dddd}}\n" };
const daily = (more: object = {}) => JSON.stringify({ folder: "Días/Log", template: "Forms/Day", ...more }, null, 2);
const tasks = (more: object = {}) =>
  JSON.stringify({ globalFilter: "#task", taskFormat: "dataview", ...more }, null, 2);
const fromWindows = (text: string) => `\ufeff${text.replaceAll("\n", "\r\n")}\r\n`;
const CALL = { filePath: "@daily:2031-03-01", text: "Sow", dueDate: "2031-03-02" };

test.each<[string, Record<string, string>]>([
  ["a BOM and CRLF", { [DAILY]: fromWindows(daily()), [TASKS]: fromWindows(tasks()) }],
  ["other letter case in paths", { [DAILY]: daily({ folder: "DÍAS/log", template: "forms/day.MD" }) }],
  ["decomposed accents", { [DAILY]: daily().normalize("NFD") }],
  ["spaces and slashes around paths", { [DAILY]: daily({ folder: " /Días/Log/ ", template: "./Forms/Day.md " }) }],
  ["Windows paths", { [DAILY]: daily({ folder: "Días\\Log\\", template: "Forms\\Day" }) }],
  ["blank and unknown values", { [DAILY]: daily({ format: " ", autorun: null }), [TASKS]: tasks({ later: [1] }) }],
])("settings with %s work like clean ones", async (_, saved) => {
  const { ok, vault } = await connected({ ...NOTES, [DAILY]: daily(), [TASKS]: tasks(), ...saved });
  expect((await ok("create_task", CALL)).resultPath).toBe("Días/Log/2031-03-01.md");
  expect(vault.read("Días/Log/2031-03-01.md")).toBe("# Saturday\n- [ ] #task Sow  [due:: 2031-03-02]\n");
});

// Obsidian cannot read these either.
test.each([
  ["a trailing comma", daily().replace("\n}", ",\n}")],
  ["a trailing comment", `${daily()} // mine`],
  ["single quotes", daily().replaceAll('"', "'")],
  ["a merge conflict", `<<<<<<< HEAD\n${daily()}\n=======\n{}\n>>>>>>> phone\n`],
])("settings with %s are refused by name, and no note is misfiled", async (_, text) => {
  const { refused, vault } = await connected({ ...NOTES, [DAILY]: text });
  expect(await refused("unavailable", "create_task", CALL)).toContain("daily-notes.json is not valid JSON");
  expect(vault.has("2031-03-01.md")).toBe(false);
});
